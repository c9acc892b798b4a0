#include "shared/os/log.h"

#include <chrono>
#include <cstdio>
#include <ctime>
#include <format>

#include "shared/os/descriptor.h"

namespace race2048 {
namespace {

const char* program_name = "race2048";

// Not std::print, which throws if stderr is a closed pipe or on a full disk.
void write_to_stderr(std::string_view line) { std::fwrite(line.data(), 1, line.size(), stderr); }

}  // namespace

void log_warning(std::string_view message) {
  const auto now = std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
  // Not std::chrono::current_zone(), which ignores the TZ variable.
  const std::time_t seconds = std::chrono::system_clock::to_time_t(now);
  std::tm local{};
  localtime_r(&seconds, &local);
  write_to_stderr(std::format("[{:%F %T}] [{}] [warning] {}\n",
                              now + std::chrono::seconds(local.tm_gmtoff), program_name, message));
}

int run_program(const char* name, const std::function<int()>& body) noexcept {
  program_name = name;
  try {
    const int status = body();
    if (std::fflush(stdout) == 0) return status;
    return report_failure(make_errno_failure("write to", "standard output").error().message);
  } catch (const std::exception& error) {
    return report_failure(error.what());
  }
}

int report_failure(std::string_view message) {
  write_to_stderr(std::format("{}: {}\n", program_name, message));
  return 1;
}

}  // namespace race2048
