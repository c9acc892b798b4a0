// Process, user and host information, and signal handling.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "shared/base/time.h"

namespace race2048 {

int get_process_id();
std::string get_hostname();
std::string get_user_name();

bool is_stdout_terminal();

void fill_random_bytes(std::span<uint8_t> bytes);

// Each connection uses a file descriptor, and the default soft limit is usually 1,024.
void raise_open_file_limit();

// Call before starting any thread, so that only wait_for_stop_signal() receives the signals.
void block_stop_signals();
void wait_for_stop_signal();

// For a program that handles SIGTERM elsewhere: closing its terminal then stops it in the same way.
// Under nohup, SIGHUP stays ignored.
void forward_sighup_to_sigterm();

struct ProcessUsage {
  Seconds cpu{};  // Of all threads, in user and kernel mode.
  uint64_t resident_bytes = 0;
};

std::optional<ProcessUsage> get_process_usage(int pid);

}  // namespace race2048
