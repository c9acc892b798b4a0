#include "tests/e2e/support/programs.h"

#include <nlohmann/json.hpp>

namespace race2048 {

Command get_server_command() { return {RACE2048_BIN_DIR "/race2048-server"}; }
Command get_cli_command() { return {RACE2048_BIN_DIR "/race2048-cli"}; }
Command get_game_command() { return {RACE2048_BIN_DIR "/race2048"}; }

nlohmann::json run_cli_json(const Command& arguments, const Command& machine) {
  return nlohmann::json::parse(
      run_or_throw(machine + get_cli_command() + arguments + Command{"--format", "json"}));
}

std::vector<std::string> get_column(const nlohmann::json& rows, const std::string& key) {
  std::vector<std::string> fields;
  for (const nlohmann::json& row : rows) {
    fields.push_back(row.at(key).is_string() ? row.at(key).get<std::string>() : row.at(key).dump());
  }
  return fields;
}

DedicatedServer::DedicatedServer(const std::filesystem::path& data_dir, const Command& arguments,
                                 const Command& machine)
    : process(machine + get_server_command() + Command{"--data-dir", data_dir} + arguments) {
  const std::string line = process.wait_for_line("from this machine");
  address = *parse_address(line.substr(line.rfind(' ')));
}

std::unique_ptr<client::BlockingClient> connect_as(const std::string& name,
                                                   const Address& address) {
  auto blocking_client = std::make_unique<client::BlockingClient>(address);
  const auto signed_in = blocking_client->send_request([&](const auto& callback) {
    blocking_client->get_session().sign_in(Identity({}).derive_identity(name), name, false,
                                           callback);
  });
  if (!signed_in) throw std::runtime_error(signed_in.error().message);
  return blocking_client;
}

VirtualLan::VirtualLan(int number)
    : subnet_("10.20." + std::to_string(number) + "."), bridge_("lan" + std::to_string(number)) {
  run_or_throw({"ip", "link", "add", bridge_, "up", "type", "bridge"});
  run_or_throw({"ip", "address", "add", subnet_ + "254/24", "dev", bridge_});
}

VirtualLan::~VirtualLan() {
  for (const std::string& machine : created_namespaces_)
    run_command({"ip", "netns", "delete", machine});
  run_command({"ip", "link", "delete", bridge_});
}

Command VirtualLan::attach_machine(const std::string& machine, int host) {
  if (!std::filesystem::exists("/run/netns/" + machine)) {
    run_or_throw({"ip", "netns", "add", machine});
    created_namespaces_.push_back(machine);
  }
  Command command_prefix{"ip", "netns", "exec", machine};
  const std::string veth_name = bridge_ + "-" + std::to_string(host);
  run_or_throw({"ip", "link", "add", veth_name, "master", bridge_, "up", "type", "veth", "peer",
                "name", bridge_, "netns", machine});
  run_or_throw(command_prefix + Command{"ip", "address", "add",
                                        subnet_ + std::to_string(host) + "/24", "dev", bridge_});
  run_or_throw(command_prefix + Command{"ip", "link", "set", bridge_, "up"});
  run_or_throw(command_prefix + Command{"ip", "link", "set", "lo", "up"});
  return command_prefix;
}

}  // namespace race2048
