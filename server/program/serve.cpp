#include "server/program/serve.h"

#include <format>
#include <print>

#include "server/browser_ports.h"
#include "server/program/databases.h"
#include "server/store/engine/database.h"
#include "shared/os/log.h"
#include "shared/os/process.h"
#include "shared/report/qr.h"
#include "shared/wire/invite.h"

namespace race2048::server {
namespace {

void print_base_urls(Server& server, const Address& web) {
  const std::vector<std::string> base_urls = server.get_base_urls();
  if (const auto code = base_urls.empty() ? std::nullopt : QrCode::encode_text(base_urls.front()))
    std::print("\n{}\n", code->to_terminal_text(is_stdout_terminal()));
  for (const std::string& base_url : base_urls)
    std::println("To play on a phone or in a browser: {}", base_url);
  std::println("In this machine's browser: {}", make_base_url(web));
}

void print_join_instructions(Server& server, const Address& local,
                             const std::optional<Address>& web, bool discoverable) {
  std::println("Race 2048 server \"{}\" is listening on port {}.", server.get_name(), local.port);
  if (web) print_base_urls(server, *web);
  const std::vector<std::string> addresses = server.get_lan_addresses();
  if (discoverable && !addresses.empty()) {
    std::println("Players on this network will find it on the game's home screen.");
  }
  for (const std::string& address : addresses) {
    std::println("To join from another machine, type this address in the game: {}", address);
  }
  std::println("To join from this machine: {}", format_address(local));
  std::println("Press Ctrl+C to stop.");
  std::fflush(stdout);
}

void warn_if_web_port_differs(uint16_t requested_port, uint16_t port) {
  if (requested_port == 0 || requested_port == port) return;
  log_warning(
      is_blocked_by_browsers(requested_port)
          ? std::format("Browsers refuse port {}, so the web port is {}.", requested_port, port)
          : std::format("Web port {} is taken or not allowed, so browsers use port {}.",
                        requested_port, port));
}

}  // namespace

Status run_server(const ServerSettings& settings) {
  block_stop_signals();
  if (Status configured = check_database_is_configured(settings); !configured) return configured;
  ServerConfig config = settings.config;
  config.open_database = [&] { return open_database(settings); };
  config.restore_deleted_files = std::bind_front(restore_server_id, std::cref(settings));
  const auto server = Server::start(config);
  if (!server) return Failure{server.error().message};
  const auto local = (*server)->listen(settings.bind, static_cast<uint16_t>(settings.port));
  if (!local) return Failure{local.error()};
  if (settings.discovery) {
    if (const Status discovery_status = (*server)->start_discovery(); !discovery_status) {
      return Failure{discovery_status.error().message + " --no-discovery runs without it."};
    }
  }
  std::optional<Address> web;
  if (settings.web) {
    const auto opened = (*server)->listen_http(static_cast<uint16_t>(settings.web_port));
    if (!opened) return Failure{opened.error()};
    warn_if_web_port_differs(static_cast<uint16_t>(settings.web_port), opened->port);
    web = *opened;
  }
  print_join_instructions(**server, *local, web, settings.discovery);
  wait_for_stop_signal();
  return (*server)->stop();
}

}  // namespace race2048::server
