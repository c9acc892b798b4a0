// The whole server, on threads of its own. Both race2048-server and the game run this.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/result.h"
#include "shared/wire/address.h"

namespace race2048::server {

class Database;

inline constexpr const char* kDatabaseFile = "race2048.db";
inline constexpr const char* kServerIdFile = "server-id";  // Exists if the data is in PostgreSQL.

struct ServerConfig {
  std::string program;  // Reported to processes that find the data directory locked.
  std::filesystem::path data_dir;
  std::string name;  // The machine's, if empty.
  int max_connections_per_address = limits::kMaxConnectionsPerAddress;
  int max_moves_per_second = limits::kUnrestrictedMovesPerSecond;
  std::string public_url;             // The external base URL, if it is not this machine's address.
  std::string trusted_proxy;          // An IP address.
  bool resume_rooms_on_start = true;  // If false, rooms stay paused until resume_rooms().
  // Called once the data directory is locked. The default opens the SQLite file in it.
  std::function<Result<std::unique_ptr<Database>>()> open_database;
  // Called often, on the store's thread: recreates the caller's own files in the data directory.
  std::function<Status(const std::string& server_id)> restore_deleted_files;
};

// The running server that holds a data directory's lock.
struct LockOwner {
  Address address;
  std::string host_token;  // For a pb::HostCommand.
};

struct StartFailure {
  std::string message;
  std::optional<LockOwner> lock_owner;  // Set if a running server holds the lock.
};

Status check_ip_address(const std::string& address);

class Server {
 public:
  // Locks and opens the data directory. Clients cannot connect until listen().
  static Result<std::unique_ptr<Server>, StartFailure> start(const ServerConfig& config);

  // The server that holds the lock of `data_dir`, or held it last. Does not take the lock.
  static std::optional<LockOwner> find_lock_owner(const std::filesystem::path& data_dir);

  // Stops, if need be, and logs a failure to save.
  virtual ~Server() = default;

  // Pauses running races until the next start, notifies the players, and saves. No other method
  // may be called afterwards.
  virtual Status stop() = 0;

  // Adds a listener, and returns the address by which this machine reaches it. Port 0 picks a free
  // one. The newest listener is the one that is advertised.
  virtual Result<Address> listen(const std::string& bind_address, uint16_t port) = 0;
  // After listen().
  virtual Status start_discovery() = 0;
  // Call after listen(). Serves HTTP at the newest listener's address, on a fallback port if
  // `port` is in use, or if browsers refuse it and no proxy is configured.
  virtual Result<Address> listen_http(uint16_t port) = 0;

  virtual const std::string& get_name() const = 0;
  virtual const std::string& get_host_token() const = 0;
  virtual size_t get_player_count() = 0;  // Signed in.
  virtual bool has_write_failure() = 0;
  virtual void resume_rooms() = 0;
  virtual std::vector<std::string> get_lan_addresses() = 0;
  // The base URLs for other machines, most likely to be reachable first.
  virtual std::vector<std::string> get_base_urls() = 0;
};

}  // namespace race2048::server
