#include "client/net/local_server.h"

#include "server/server.h"
#include "shared/os/log.h"

namespace race2048::client {

LocalServer::LocalServer(std::filesystem::path data_dir) : data_dir_(std::move(data_dir)) {}

LocalServer::~LocalServer() = default;

Result<Address> LocalServer::open() {
  if (server_ && address_) return *address_;
  auto started = server::Server::start(
      {.program = "race2048", .data_dir = data_dir_, .resume_rooms_on_start = false});
  if (!started) {
    const server::StartFailure& failure = started.error();
    if (!failure.lock_owner) return Failure{failure.message};
    host_token_ = failure.lock_owner->host_token;
    address_ = failure.lock_owner->address;
    return failure.lock_owner->address;
  }
  auto address = (*started)->listen("127.0.0.1", 0);
  if (address) {
    server_ = std::move(*started);
    host_token_ = server_->get_host_token();
    address_ = *address;
  }
  return address;
}

std::optional<Address> LocalServer::find_address() {
  if (server_) return address_;
  const auto lock_owner = server::Server::find_lock_owner(data_dir_);
  if (!lock_owner) return std::nullopt;
  host_token_ = lock_owner->host_token;
  address_ = lock_owner->address;
  return address_;
}

std::string LocalServer::get_host_token(const Address& address) const {
  return address == address_ ? host_token_ : "";
}

void LocalServer::close_unless_hosting() {
  if (hosting_) return;
  server_.reset();
  address_.reset();
}

Status LocalServer::stop() {
  const auto server = std::move(server_);
  return server ? server->stop() : Status();
}

size_t LocalServer::get_player_count() const { return server_ ? server_->get_player_count() : 0; }

bool LocalServer::is_hosting_with_write_errors() const {
  return hosting_ && server_ && server_->has_write_failure();
}

bool LocalServer::has_data() const {
  std::error_code ignored;
  return std::filesystem::exists(data_dir_ / server::kDatabaseFile, ignored);
}

Result<Address> LocalServer::start_hosting() {
  auto address = open();
  if (!server_ || hosting_) return address;

  address = server_->listen("0.0.0.0", kDefaultPort);
  // kDefaultPort is in use, so take any free port. Discovery advertises it.
  if (!address) address = server_->listen("0.0.0.0", 0);
  if (!address) return address;
  address_ = *address;
  hosting_ = true;
  server_->resume_rooms();
  if (const auto web = server_->listen_http(kDefaultWebPort); !web)
    log_warning(web.error().message);
  // Not fatal: players can still enter the address that the lobby shows.
  if (const Status discovery = server_->start_discovery(); !discovery)
    log_warning(discovery.error().message);
  return address;
}

}  // namespace race2048::client
