#include "server/server.h"

#include <format>
#include <ranges>

#include "server/browser_ports.h"
#include "server/data_lock.h"
#include "server/net/discovery_responder.h"
#include "server/net/listener.h"
#include "server/store/engine/sqlite.h"
#include "server/store/engine/worker.h"
#include "server/store/spool/spool_recovery.h"
#include "server/web/http_server.h"
#include "shared/net/io_thread.h"
#include "shared/os/files.h"
#include "shared/os/log.h"
#include "shared/os/process.h"
#include "shared/wire/invite.h"
#include "shared/wire/names.h"
#include "shared/wire/text.h"

namespace race2048::server {
namespace {

// Browser storage is per port, so the fallback order is fixed across restarts. Port 0 is tried
// twice, because the kernel may pick one that browsers refuse.
constexpr std::array<uint16_t, 7> kFallbackWebPorts{2050, 2051, 2052, 2053, 2054, 0, 0};
static_assert(std::ranges::none_of(kFallbackWebPorts, is_blocked_by_browsers));

Result<std::string> choose_server_name(const std::string& configured_name) {
  if (!configured_name.empty())
    return normalise_name(configured_name, limits::kMaxServerNameLength);
  auto machine = normalise_name(get_printable_prefix(get_hostname(), limits::kMaxServerNameLength),
                                limits::kMaxServerNameLength);
  return machine ? machine : std::string("Race 2048");
}

Address get_local_address(const Tcp::endpoint& local_endpoint) {
  Address address{.port = local_endpoint.port()};
  if (!local_endpoint.address().is_unspecified())
    address.host = local_endpoint.address().to_string();
  return address;
}

std::string generate_host_token() {
  Bytes<16> bytes;
  fill_random_bytes(bytes);
  return to_hex(to_string(bytes));
}

// Refuses a file that has been moved to PostgreSQL, where the server keeps the file's id.
Result<std::unique_ptr<Database>> open_default_database(const std::filesystem::path& data_dir) {
  auto database = open_sqlite(data_dir / kDatabaseFile);
  const auto postgres_id = read_small_file(data_dir / kServerIdFile);
  if (!database || !postgres_id || from_hex(*postgres_id) != (*database)->get_server_id())
    return database;
  return Failure{std::format(
      "{} has been moved to PostgreSQL. Start race2048-server with --database first, or delete {} "
      "to go back to that file.",
      kDatabaseFile, (data_dir / kServerIdFile).string())};
}

class RunningServer final : public Server {
 public:
  RunningServer(ServerConfig config, std::shared_ptr<DataLock> lock, std::unique_ptr<Store> store,
                Spool spool, std::vector<SavedRoom> rooms,
                std::shared_ptr<const RaceBatch> unsaved_batch)
      : config_(std::move(config)),
        lock_(std::move(lock)),
        driver_(thread_.get_io_context(), make_environment(store->get_server_id())),
        worker_(std::move(store), make_worker_handlers(), std::move(spool)) {
    thread_.post_and_wait(
        [&] { driver_.get_hub().restore_unsaved_batch(std::move(unsaved_batch)); });
    thread_.post_and_wait([&] {
      driver_.get_hub().restore_rooms(std::move(rooms), driver_.read_hub_clock());
      if (config_.resume_rooms_on_start) driver_.get_hub().resume_rooms(driver_.read_hub_clock());
      driver_.process_timers();
    });
  }

  ~RunningServer() override {
    if (stopped_) return;
    if (const Status saved = stop(); !saved) log_warning(saved.error().message);
  }

  Status stop() override {
    stopped_ = true;
    thread_.post_and_wait([this] {
      driver_.get_hub().stop(driver_.read_hub_clock());
      thread_.get_io_context().stop();
    });
    thread_.stop();
    bot_thread_.reset();
    return worker_.stop();
  }

  Result<Address> listen(const std::string& bind_address, uint16_t port) override {
    if (const Status valid = check_ip_address(bind_address); !valid) return Failure{valid.error()};
    const asio::ip::address address = asio::ip::make_address(bind_address);
    auto result = thread_.post_and_wait([&] { return add_listener({address, port}); });
    if (result) lock_->publish_owner({*result, host_token_});
    return result;
  }

  Status start_discovery() override {
    return thread_.post_and_wait([this]() -> Status {
      if (responder_) return {};
      auto responder =
          DiscoveryResponder::open(thread_.get_io_context(), driver_.get_hub(), networks_);
      if (!responder) return Failure{responder.error()};
      responder_ = std::move(*responder);
      return {};
    });
  }

  Result<Address> listen_http(uint16_t port) override {
    return thread_.post_and_wait([&] {
      Result<Address> result = add_web_listener(port);
      for (const uint16_t fallback_port : kFallbackWebPorts) {
        if (!result) result = add_web_listener(fallback_port);
      }
      return result;
    });
  }

  const std::string& get_name() const override { return config_.name; }
  const std::string& get_host_token() const override { return host_token_; }

  void resume_rooms() override {
    thread_.post_and_wait([this] {
      driver_.get_hub().resume_rooms(driver_.read_hub_clock());
      driver_.process_timers();
    });
  }

  bool has_write_failure() override {
    return thread_.post_and_wait([this] { return driver_.get_hub().has_write_failure(); });
  }

  size_t get_player_count() override {
    return thread_.post_and_wait([this] { return driver_.get_hub().get_player_count(); });
  }

  std::vector<std::string> get_lan_addresses() override {
    return thread_.post_and_wait([this] { return list_addresses(); });
  }

  std::vector<std::string> get_base_urls() override {
    return thread_.post_and_wait([this] { return list_base_urls(); });
  }

 private:
  Environment make_environment(const std::string& server_id) {
    return {.server_id = server_id,
            .server_name = config_.name,
            .host_token = host_token_,
            .max_connections_per_address = config_.max_connections_per_address,
            .max_moves_per_second = config_.max_moves_per_second,
            .fill_random = fill_random_bytes,
            .submit_task =
                [this](std::unique_ptr<StoreTask> task) { worker_.submit_task(std::move(task)); },
            .submit_bot_task = [this](const BotMoveTask& task) { submit_bot_task(task); },
            .get_lan_addresses = [this] { return list_addresses(); },
            .get_base_urls = [this] { return list_base_urls(); },
            .read_wall_clock = get_wall_time};
  }

  std::vector<std::string> list_addresses() {
    return networks_.get_lan_addresses() | std::views::transform(format_address) |
           std::ranges::to<std::vector>();
  }

  std::vector<std::string> list_base_urls() {
    if (!web_listener_) return {};
    std::vector<std::string> base_urls;
    if (!config_.public_url.empty()) base_urls.push_back(config_.public_url);
    for (const Address& address : networks_.get_lan_addresses()) {
      if (const auto base_url =
              parse_base_url(make_base_url({address.host, web_listener_->get_endpoint().port()})))
        base_urls.push_back(*base_url);
    }
    return base_urls;
  }

  void submit_bot_task(const BotMoveTask& task) {
    if (!bot_thread_) bot_thread_ = std::make_unique<IoThread>();
    bot_thread_->post([this, task = task]() mutable {
      task.compute_move();
      thread_.post([this, task] {
        driver_.get_hub().on_bot_move(task, driver_.read_hub_clock());
        driver_.process_timers();
      });
    });
  }

  StoreWorker::Handlers make_worker_handlers() {
    return {.on_task_finished = std::bind_front(&RunningServer::post_finished_task, this),
            .on_changes = std::bind_front(&RunningServer::post_store_changes, this),
            .on_failure = std::bind_front(&RunningServer::post_store_failure, this)};
  }

  void post_store_failure(std::string cause) {
    thread_.post([this, cause = std::move(cause)] {
      driver_.get_hub().on_store_failure(cause);
      driver_.process_timers();
    });
  }

  void post_finished_task(std::unique_ptr<StoreTask> task) {
    thread_.post([this, task = std::move(task)] {
      driver_.get_hub().on_task_finished(*task, driver_.read_hub_clock());
      driver_.process_timers();
    });
  }

  void post_store_changes(StoreChanges changes) {
    thread_.post([this, changes = std::move(changes)] {
      driver_.get_hub().on_store_changes(changes, driver_.read_hub_clock());
      driver_.process_timers();
    });
  }

  Result<Address> add_listener(const Tcp::endpoint& endpoint) {
    auto listener = Listener::open(thread_.get_io_context(), endpoint,
                                   std::bind_front(&HubDriver::add_native_connection, &driver_));
    if (!listener) return Failure{listener.error()};
    const Tcp::endpoint local_endpoint = (*listener)->get_endpoint();
    listeners_.push_back(std::move(*listener));
    networks_ = ListenerNetworks(local_endpoint);
    return get_local_address(local_endpoint);
  }

  Result<Address> add_web_listener(uint16_t port) {
    auto listener = Listener::open(
        thread_.get_io_context(), {listeners_.back()->get_endpoint().address(), port},
        make_http_accept_handler(driver_, {config_.public_url, config_.trusted_proxy,
                                           config_.max_connections_per_address}));
    if (!listener) return Failure{listener.error()};
    // Behind a proxy, browsers do not connect to this port.
    const bool has_proxy = !config_.public_url.empty() || !config_.trusted_proxy.empty();
    if (const uint16_t bound_port = (*listener)->get_endpoint().port();
        !has_proxy && is_blocked_by_browsers(bound_port))
      return Failure{std::format("Browsers refuse port {}.", bound_port)};
    web_listener_ = std::move(*listener);
    return get_local_address(web_listener_->get_endpoint());
  }

  ServerConfig config_;
  std::string host_token_ = generate_host_token();
  std::shared_ptr<DataLock> lock_;
  IoThread thread_;
  ListenerNetworks networks_{{asio::ip::address_v4::loopback(), 0}};
  HubDriver driver_;
  StoreWorker worker_;
  std::unique_ptr<IoThread> bot_thread_;  // Created on the first server bot move.
  std::vector<std::unique_ptr<Listener>> listeners_;
  std::unique_ptr<Listener> web_listener_;
  std::unique_ptr<DiscoveryResponder> responder_;
  bool stopped_ = false;
};

}  // namespace

std::optional<LockOwner> Server::find_lock_owner(const std::filesystem::path& data_dir) {
  return read_last_lock_owner(data_dir);
}

Status check_ip_address(const std::string& address) {
  IoError error;
  asio::ip::make_address(address, error);
  if (!error) return {};
  return Failure{"This must be an IP address, such as 0.0.0.0, 127.0.0.1 or ::."};
}

Result<std::unique_ptr<Server>, StartFailure> Server::start(const ServerConfig& config) {
  const auto name = choose_server_name(config.name);
  if (!name) return std::unexpected(StartFailure{name.error().message});
  auto lock = DataLock::acquire(config.data_dir, config.program);
  if (!lock) return std::unexpected(lock.error());
  auto database =
      config.open_database ? config.open_database() : open_default_database(config.data_dir);
  if (!database) return std::unexpected(StartFailure{database.error().message});

  const std::string server_id = (*database)->get_server_id();
  const auto renew_lock = [lock = *lock, restore_files = config.restore_deleted_files, server_id] {
    return lock->renew().and_then(
        [&] { return restore_files ? restore_files(server_id) : Status(); });
  };
  auto store = std::make_unique<Store>(std::move(*database), renew_lock);
  Spool spool(config.data_dir / kSpoolFile, server_id, renew_lock);
  auto state = recover_state(*store, spool);
  if (!state) return std::unexpected(StartFailure{state.error().message});
  spool.reserve_space();
  raise_open_file_limit();
  ServerConfig resolved_config = config;
  resolved_config.name = *name;
  if (const auto base_url = parse_base_url(config.public_url))
    resolved_config.public_url = *base_url;
  if (check_ip_address(config.trusted_proxy))
    resolved_config.trusted_proxy = normalize_address(asio::ip::make_address(config.trusted_proxy));
  return std::unique_ptr<Server>(std::make_unique<RunningServer>(
      std::move(resolved_config), std::move(*lock), std::move(store), std::move(spool),
      std::move(state->rooms), std::move(state->unsaved_batch)));
}

}  // namespace race2048::server
