#include "shared/os/process.h"

#include <pwd.h>
#include <sodium.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <ctime>
#include <format>
#include <fstream>

namespace race2048 {
namespace {

// nohup ignores SIGHUP, and blocking or handling it would undo that.
bool is_sighup_ignored() {
  struct sigaction action{};
  sigaction(SIGHUP, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

sigset_t get_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  if (!is_sighup_ignored()) sigaddset(&signals, SIGHUP);
  return signals;
}

void raise_sigterm(int /*signal*/) { kill(getpid(), SIGTERM); }

}  // namespace

int get_process_id() { return getpid(); }

std::string get_hostname() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::string get_user_name() {
  const passwd* user = getpwuid(getuid());
  return user != nullptr ? user->pw_name : "";
}

bool is_stdout_terminal() { return isatty(STDOUT_FILENO) != 0; }

void fill_random_bytes(std::span<uint8_t> bytes) {
  // Also selects libsodium's fastest code for this processor.
  if (sodium_init() < 0) std::abort();
  randombytes_buf(bytes.data(), bytes.size());
}

void raise_open_file_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

void block_stop_signals() {
  const sigset_t signals = get_stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // Logging to a closed pipe must not terminate the process.
  std::signal(SIGPIPE, SIG_IGN);
}

void wait_for_stop_signal() {
  const sigset_t signals = get_stop_signals();
  int received = 0;
  sigwait(&signals, &received);
}

void forward_sighup_to_sigterm() {
  // The terminal also ends any program that reads this one's log through a pipe.
  std::signal(SIGPIPE, SIG_IGN);
  if (is_sighup_ignored()) return;
  struct sigaction action{};
  action.sa_handler = raise_sigterm;
  action.sa_flags = SA_RESTART;
  sigaction(SIGHUP, &action, nullptr);
}

std::optional<ProcessUsage> get_process_usage(int pid) {
  clockid_t clock = 0;
  timespec cpu{};
  if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &cpu) != 0) {
    return std::nullopt;
  }
  uint64_t total_pages = 0;
  uint64_t resident_pages = 0;
  std::ifstream(std::format("/proc/{}/statm", pid)) >> total_pages >> resident_pages;
  return ProcessUsage{std::chrono::seconds(cpu.tv_sec) + std::chrono::nanoseconds(cpu.tv_nsec),
                      resident_pages * sysconf(_SC_PAGESIZE)};
}

}  // namespace race2048
