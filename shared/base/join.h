// Joins a range into a string.
#pragma once

#include <format>
#include <ranges>
#include <string>
#include <string_view>

namespace race2048 {

// Formats each item with "{}" and inserts `separator` between items.
std::string join_strings(std::ranges::input_range auto&& items, std::string_view separator) {
  return items | std::views::transform([](const auto& item) { return std::format("{}", item); }) |
         std::views::join_with(separator) | std::ranges::to<std::string>();
}

}  // namespace race2048
