// The files of server/web/page, which the build compiles in.
#pragma once

#include <span>
#include <string_view>

namespace race2048::server {

struct Asset {
  std::string_view path;  // From the first slash.
  std::string_view body;
  std::string_view gzipped;
  std::string_view hash;
};

std::span<const Asset> get_page_assets();

}  // namespace race2048::server
