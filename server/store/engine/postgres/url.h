// A postgresql:// address. It may hold a password, so no message ever repeats it.
#pragma once

#include <string>
#include <string_view>

#include "shared/base/result.h"

namespace race2048::server {

struct PostgresUrl {
  std::string connection_string;  // For libpq.
  std::string name;               // Such as "race2048 on db.example.org".
};

Result<PostgresUrl> parse_postgres_url(std::string_view input);

// Truncates each line of `message` where it might contain such a URL or a password.
std::string redact_secrets(const std::string& message);

}  // namespace race2048::server
