// Detects visually confusable names with Unicode's confusables data (UTS #39).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace race2048::server {

// Equal for normalised names that may be confusable. False positives are possible.
std::string get_skeleton(std::string_view name);
// Skeletons are comparable only within one version. It is never 0.
int64_t get_skeleton_version();

// Of two with the same get_skeleton(): whether a reader really would, as with "maple" in Latin
// letters and with a Cyrillic "а", but not with "Neil" and "Nell".
bool are_confusable(std::string_view name, std::string_view other);

// Whether one word has letters of two alphabets, which real names do not.
bool has_mixed_scripts(std::string_view name);

}  // namespace race2048::server
