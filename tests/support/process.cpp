#include "tests/support/process.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "shared/os/wait.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

constexpr Millis kOutputTimeout{60000};

std::string get_descriptor_path(const FileDescriptor& file) {
  return "/proc/self/fd/" + std::to_string(file.get());
}

}  // namespace

Command operator+(Command first, const Command& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Process::Process(Command command, const std::string& input)
    : name_(testing::PrintToString(command)), error_(memfd_create("stderr", MFD_CLOEXEC)) {
  const FileDescriptor in(memfd_create("stdin", MFD_CLOEXEC));
  write_file(get_descriptor_path(in), input);
  std::array<int, 2> pipe_fds{};
  if (pipe2(pipe_fds.data(), O_CLOEXEC) != 0) throw std::runtime_error("pipe2() failed");
  out_ = FileDescriptor(pipe_fds[0]);
  const FileDescriptor child_out(pipe_fds[1]);
  std::vector<char*> argv;
  for (std::string& argument : command) argv.push_back(argument.data());
  argv.push_back(nullptr);

  id_ = fork();
  if (id_ < 0) throw std::runtime_error("fork() failed");
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // Kills the child if the test process dies.
  dup2(in.get(), STDIN_FILENO);
  dup2(child_out.get(), STDOUT_FILENO);
  dup2(error_.get(), STDERR_FILENO);
  execvp(argv[0], argv.data());
  _exit(127);
}

Process::~Process() {
  try {
    if (id_ > 0) stop();
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
  }
}

std::string Process::wait_for_line(const std::string& substring) {
  while (true) {
    const size_t end = unread_.find('\n');
    if (end == std::string::npos) {
      if (read_output()) continue;
      throw std::runtime_error("No line with \"" + substring + "\". " +
                               read_file(get_descriptor_path(error_)));
    }
    std::string line = unread_.substr(0, end);
    unread_.erase(0, end + 1);
    if (line.contains(substring)) return line;
  }
}

ProcessResult Process::wait() {
  while (read_output()) {
  }
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  ProcessResult exit{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), unread_,
                     read_file(get_descriptor_path(error_))};
  EXPECT_THAT(exit.error,
              testing::Not(testing::ContainsRegex("Sanitizer|runtime error|Assertion")));
  return exit;
}

ProcessResult Process::stop(int signal) {
  if (id_ > 0) kill(id_, signal);
  return wait();
}

bool Process::read_output() {
  if (!wait_for_descriptor(out_.get(), Readiness::Readable, Clock::now() + kOutputTimeout)) {
    kill(id_, SIGKILL);
    throw std::runtime_error(name_ + " wrote no output within kOutputTimeout. stderr: " +
                             read_file(get_descriptor_path(error_)));
  }
  std::array<char, 4096> bytes{};
  const ssize_t size = read(out_.get(), bytes.data(), bytes.size());
  if (size > 0) unread_.append(bytes.data(), size);
  return size > 0;
}

ProcessResult run_command(const Command& command, const std::string& input) {
  return Process(command, input).wait();
}

std::string run_or_throw(const Command& command) {
  const ProcessResult exit = run_command(command);
  if (exit.exit_code != 0) {
    throw std::runtime_error(testing::PrintToString(command) + " failed: " + exit.error);
  }
  return exit.out;
}

}  // namespace race2048
