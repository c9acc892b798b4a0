// Result types that hold either a value or an error.
#pragma once

#include <expected>
#include <optional>
#include <string>
#include <utility>

#include "shared/base/localized_message.h"

namespace race2048 {

struct Error {
  Error(std::string text) : message(std::move(text)) {}
  Error(const char* text) : message(text) {}
  // For an error that a server sends to players.
  Error(LocalizedMessage source)
      : message(translate_message(source)), localized(std::move(source)) {}

  std::string message;  // A sentence for the user.
  std::optional<LocalizedMessage> localized;
};

template <class T, class E = Error>
using Result = std::expected<T, E>;

// `return {};` reports success.
using Status = Result<void>;

// `return Failure{message};` reports a new error, and `return Failure{result.error()};` passes one
// on.
using Failure = std::unexpected<Error>;

}  // namespace race2048
