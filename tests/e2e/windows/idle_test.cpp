// What the real programs cost while nobody uses them.
#include <boost/asio/read.hpp>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <map>

#include "shared/net/asio.h"
#include "shared/os/process.h"
#include "tests/e2e/support/programs.h"
#include "tests/e2e/windows/window.h"

namespace race2048 {
namespace {

// A loop that polls every 10 ms exceeds this. Pings and discovery stay under half of it.
constexpr int64_t kMaxWakeUpsPerSecond = 60;

struct ThreadActivity {
  int64_t wake_up_count = 0;
  bool is_blocked = false;
};

struct ProcessActivity {
  Seconds cpu_time;
  std::map<std::string, ThreadActivity> threads;  // By thread id.
};

ProcessActivity read_activity(int process_id) {
  ProcessActivity activity{get_process_usage(process_id).value().cpu};
  const std::filesystem::path threads = "/proc/" + std::to_string(process_id) + "/task";
  for (const auto& directory : std::filesystem::directory_iterator(threads)) {
    ThreadActivity& thread = activity.threads[directory.path().filename()];
    std::ifstream status(directory.path() / "status");
    for (std::string key, value; status >> key && std::getline(status >> std::ws, value);) {
      if (key == "State:") thread.is_blocked = value.starts_with('S') || value.starts_with('D');
      if (key == "voluntary_ctxt_switches:") thread.wake_up_count = std::stoll(value);
    }
  }
  return activity;
}

// A thread that spins has no wake-ups to count. It shows by never blocking, and by its CPU time.
void expect_idle(const std::string& name, const ProcessActivity& before, int process_id) {
  int64_t wake_up_count = 0;
  const ProcessActivity after = read_activity(process_id);
  for (const auto& [id, thread] : after.threads) {
    const int64_t new_wake_up_count =
        thread.wake_up_count -
        (before.threads.contains(id) ? before.threads.at(id).wake_up_count : 0);
    EXPECT_TRUE(thread.is_blocked || new_wake_up_count > 0)
        << name << ": thread " << id << " spins or has exited";
    wake_up_count += new_wake_up_count;
  }
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(limits::kHandshakeTimeout);
  EXPECT_LE(wake_up_count, kMaxWakeUpsPerSecond * seconds.count()) << name;
  EXPECT_LT((after.cpu_time - before.cpu_time) / seconds, 0.2) << name;
}

// The idle interval ends with an event: the server closes a connection that sends no Hello.
void wait_for_handshake_timeout(const Address& server) {
  asio::io_context io;
  Tcp::socket socket(io);
  socket.connect({asio::ip::make_address(server.host), server.port});
  std::string goodbye;
  IoError error;
  asio::read(socket, asio::dynamic_buffer(goodbye), error);
  EXPECT_EQ(error, asio::error::eof);
}

TEST(Idle, AServerAWaitingBotAndWindowsBlockAndSeldomWakeUp) {
  const TempDir data;
  const DedicatedServer server(data / "server");
  const std::string address = format_address(server.address);
  const auto open_window = [&](const std::string& name, const Command& arguments) {
    std::filesystem::create_directory(data / name);
    write_file(data / name / "settings.toml", "name = \"" + name + "\"\n");
    return Window(Command{"--data-dir", data / name} + arguments);
  };
  const Window home = open_window("otter", {});
  const Window host = open_window("maple", {"--host"});
  host.wait_for_title("Lobby, 0 of 1");
  const Window guest = open_window("comet", {"--join", address});
  const Process bot(get_cli_command() + Command{"bot", "--name", "heron", "--players", "3",
                                                "--server", address, "--data-dir", data / "bot"});

  // Lets the programs connect, and the windows' opening animations end.
  wait_for_handshake_timeout(server.address);
  const std::map<std::string, int> processes{{"server", server.process.get_id()},
                                             {"bot", bot.get_id()},
                                             {"home window", home.get_process_id()},
                                             {"host window", host.get_process_id()},
                                             {"guest window", guest.get_process_id()}};
  std::map<std::string, ProcessActivity> before;
  for (const auto& [name, id] : processes) before[name] = read_activity(id);
  wait_for_handshake_timeout(server.address);
  for (const auto& [name, id] : processes) expect_idle(name, before[name], id);
  EXPECT_EQ(run_cli_json({"rooms", "--server", address}).at("rooms").size(), 1U)
      << "The bot is not waiting in a room.";
}

}  // namespace
}  // namespace race2048
