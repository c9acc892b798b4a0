#include "server/program/admin_commands.h"

#include <format>
#include <print>

#include "server/data_lock.h"
#include "server/program/databases.h"
#include "server/store/engine/database.h"
#include "server/store/store.h"
#include "server/store/tables/host_actions.h"
#include "shared/net/connection.h"

namespace race2048::server {
namespace {

namespace fs = std::filesystem;

Result<pb::HostReport> send_to_lock_owner(const LockOwner& lock_owner, pb::HostCommand command) {
  Result<pb::HostReport> result =
      Failure{std::format("The server at {} does not answer.", format_address(lock_owner.address))};
  asio::io_context io;
  TcpSocket socket(io);
  IoError error;
  socket.connect({asio::ip::make_address(lock_owner.address.host), lock_owner.address.port}, error);
  if (error) return result;

  const auto connection =
      std::make_shared<Connection>(std::move(socket), limits::kMaxServerFrameBytes);
  const auto on_frame = [&](std::string_view payload) {
    pb::ServerMessage message;
    if (!decode_message(payload, message) || message.has_welcome()) return;
    result = message.response().host();
    if (message.response().has_error()) result = Failure{message.response().error().message()};
    if (message.has_goodbye()) result = Failure{message.goodbye().message()};
    io.stop();
  };
  connection->start({.on_frame = on_frame, .on_fault = [&](Connection::Fault) { io.stop(); }});
  pb::ClientMessage message;
  message.mutable_hello()->set_protocol_version(kProtocolVersion);
  connection->queue_frame(encode_frame(message));
  command.set_token(lock_owner.host_token);
  *message.mutable_request()->mutable_host() = std::move(command);
  connection->queue_frame(encode_frame(message));
  connection->flush();
  io.run_for(limits::kResponseTimeout);
  return result;
}

Result<pb::HostReport> execute_on_database(const ServerSettings& settings,
                                           const pb::HostCommand& command) {
  if (const Status configured = check_database_is_configured(settings); !configured)
    return Failure{configured.error()};
  auto database = open_database(settings);
  if (!database) return Failure{database.error()};
  const auto reply = Store(std::move(*database)).run_query(execute_host_command, command);
  if (!reply) return Failure{reply.error().message()};
  return reply->report;
}

}  // namespace

Result<pb::HostReport> run_host_command(const ServerSettings& settings,
                                        const pb::HostCommand& command) {
  const fs::path& data_dir = settings.config.data_dir;
  if (settings.database.empty() && !has_used_postgres(settings) &&
      !fs::exists(data_dir / kDatabaseFile)) {
    return Failure{std::format("There is no server's data in {}. --data-dir says where it is.",
                               data_dir.string())};
  }
  const auto lock = DataLock::acquire(data_dir, kProgram);
  const std::optional<LockOwner> lock_owner = lock ? std::nullopt : lock.error().lock_owner;
  if (!lock && !lock_owner) return Failure{lock.error().message};
  if (lock_owner && !settings.database.empty() && !has_used_postgres(settings))
    return Failure{lock.error().message + " That server does not use --database."};
  return lock_owner ? send_to_lock_owner(*lock_owner, command)
                    : execute_on_database(settings, command);
}

Result<pb::HostReport> read_full_report(const HostCommandRunner& run_command) {
  pb::HostCommand command;
  auto report = run_command(command);
  while (report && report->more_banned()) {
    command.set_banned_offset(report->banned_size());
    auto page = run_command(command);
    if (!page) return page;
    report->mutable_banned()->MergeFrom(page->banned());
    report->set_more_banned(page->more_banned());
  }
  return report;
}

Status check_health(const ServerSettings& settings) {
  const auto lock_owner = read_last_lock_owner(settings.config.data_dir);
  if (!lock_owner) {
    return Failure{std::format("No server is running on the data directory {}.",
                               settings.config.data_dir.string())};
  }
  const auto report = send_to_lock_owner(*lock_owner, {});
  if (!report) return Failure{report.error()};
  if (report->writes_failing())
    return Failure{"The database cannot be written. The server's log has the cause."};
  std::println("ok");
  return {};
}

}  // namespace race2048::server
