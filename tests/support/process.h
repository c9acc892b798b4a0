// A child process with its standard output on a pipe. Each wait has a 60 s timeout.
#pragma once

#include <csignal>
#include <string>
#include <vector>

#include "shared/os/descriptor.h"

namespace race2048 {

using Command = std::vector<std::string>;

Command operator+(Command first, const Command& second);

struct ProcessResult {
  int exit_code = 0;  // 128 + the signal number if terminated by a signal.
  std::string out;
  std::string error;
};

class Process {
 public:
  explicit Process(Command command, const std::string& input = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Stops the process, and fails the test if stderr contains a sanitizer report.
  ~Process();

  int get_id() const { return id_; }
  // Returns the next output line that contains `substring`. Throws on EOF or timeout.
  std::string wait_for_line(const std::string& substring);
  ProcessResult wait();
  ProcessResult stop(int signal = SIGTERM);

 private:
  bool read_output();

  std::string name_;
  int id_ = 0;
  FileDescriptor out_;
  FileDescriptor error_;
  std::string unread_;
};

ProcessResult run_command(const Command& command, const std::string& input = "");
// Returns the standard output of `command`. Throws if its exit code is nonzero.
std::string run_or_throw(const Command& command);

}  // namespace race2048
