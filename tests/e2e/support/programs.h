// Commands for the three executables, and network namespaces to run them in.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "client/cli/blocking_client.h"
#include "tests/support/process.h"

namespace race2048 {

Command get_server_command();
Command get_cli_command();
Command get_game_command();

// Runs the CLI with `arguments` and parses its JSON output. Throws if it fails.
nlohmann::json run_cli_json(const Command& arguments, const Command& machine = {});
// Returns the value of `key` in each of `rows`.
std::vector<std::string> get_column(const nlohmann::json& rows, const std::string& key);

// A dedicated server that is listening.
struct DedicatedServer {
  explicit DedicatedServer(const std::filesystem::path& data_dir, const Command& arguments = {},
                           const Command& machine = {});

  Process process;
  Address address;
};

// Returns an in-process client that is signed in as `name`.
std::unique_ptr<client::BlockingClient> connect_as(const std::string& name, const Address& address);

// A bridge for 10.20.`number`.0/24, with no router. The test process has host number 254.
class VirtualLan {
 public:
  explicit VirtualLan(int number);
  ~VirtualLan();

  // Attaches the network namespace `machine`, creating it if needed. Returns its command prefix.
  Command attach_machine(const std::string& machine, int host);

 private:
  std::string subnet_;
  std::string bridge_;
  std::vector<std::string> created_namespaces_;
};

}  // namespace race2048
