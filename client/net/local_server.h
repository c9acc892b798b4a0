// The server for this profile's data directory: embedded, or the process that holds its lock.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "shared/base/result.h"
#include "shared/wire/address.h"

namespace race2048::server {
class Server;
}

namespace race2048::client {

// The embedded server starts lazily, in open() or start_hosting().
class LocalServer {
 public:
  explicit LocalServer(std::filesystem::path data_dir);
  ~LocalServer();

  // Listens on a free loopback port, unreachable from the LAN.
  Result<Address> open();
  // Like open(), but also listens on the LAN until stopped.
  Result<Address> start_hosting();
  // The address of the embedded server, or else the one in the data directory's lock file. Starts
  // no server.
  std::optional<Address> find_address();

  // Releases the data directory, so that a dedicated server can use it. Does nothing while
  // hosting.
  void close_unless_hosting();
  bool is_hosting() const { return hosting_; }
  bool has_data() const;
  // The number of players signed in to the embedded server.
  size_t get_player_count() const;
  // True while hosting with failing database writes.
  bool is_hosting_with_write_errors() const;
  // The pb::HostCommand token for a connection to `address`. It is empty unless `address` is the
  // one that was last returned, so that no other server receives it.
  std::string get_host_token(const Address& address) const;
  // Stops permanently. Fails if any data could not be saved.
  Status stop();

 private:
  std::filesystem::path data_dir_;
  std::unique_ptr<server::Server> server_;
  std::optional<Address> address_;  // Of `server_`, or else of the lock owner.
  std::string host_token_;
  bool hosting_ = false;
};

}  // namespace race2048::client
