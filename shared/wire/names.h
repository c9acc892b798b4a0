// Names of players, rooms and servers.
#pragma once

#include <string>
#include <string_view>

#include "shared/base/result.h"

namespace race2048 {

// Returns the display form of `input`: NFC, trimmed, with consecutive spaces collapsed.
Result<std::string> normalise_name(std::string_view input, size_t max_length);

// Like normalise_name(), with the length limit of a chat line.
Result<std::string> normalise_chat_line(std::string_view input);

// Equal for normalised names that differ only in case, width, spacing or invisible characters.
std::string make_name_key(std::string_view name);

}  // namespace race2048
