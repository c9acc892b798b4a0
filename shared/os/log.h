// Logging and error reporting on stderr.
#pragma once

#include <functional>
#include <string_view>

namespace race2048 {

// Writes `message` with a timestamp. Thread-safe.
void log_warning(std::string_view message);

// The body of main(). An exception becomes a message and a failing exit status.
int run_program(const char* name, const std::function<int()>& body) noexcept;

// Prints "program: message" and returns a failing exit status.
int report_failure(std::string_view message);

}  // namespace race2048
