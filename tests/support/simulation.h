// The real hub, store and client model, connected by a simulated network, on a fake clock.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <random>

#include "server/hub/hub.h"
#include "server/hub/hub_clock.h"
#include "server/store/engine/sql.h"
#include "server/store/store.h"
#include "tests/support/simulated_client.h"

namespace race2048 {

struct SimulationConfig {
  uint32_t seed = 1;
  Millis max_delay{0};  // Maximum latency of a write or a store request.
  int max_connections_per_address = limits::kMaxConnectionsPerAddress;
};

class Simulation {
 public:
  static constexpr const char* kHostToken = "token";

  explicit Simulation(SimulationConfig config = {});
  ~Simulation();

  Instant get_time() const { return now_; }
  // Behind get_time() once the server has been frozen.
  Instant get_hub_time() { return read_hub_clock(); }
  void run_for(Clock::duration time);
  // Returns false if `predicate` is still false after `limit`.
  bool run_until(const std::function<bool()>& predicate,
                 Millis limit = limits::kMaxRaceDuration * 2);
  void schedule_task(Instant time, std::function<void()> task);

  // Opens a connection without sending Hello.
  SimulatedClient& connect_client(const std::string& address = "10.0.0.1");
  SimulatedClient& connect_with_handshake(const std::string& address = "10.0.0.1");
  SimulatedClient& sign_in_player(const std::string& name, bool bot = false);
  SimulatedClient& enter_room(const std::string& name, const std::string& room = "room",
                              const RaceOptions& options = {});
  // Marks all `racers` ready, and runs until the countdown ends.
  void start_race(const std::vector<SimulatedClient*>& racers);
  // Runs until `client`'s race has ended and is saved.
  const client::RaceOutcome& run_until_saved(SimulatedClient& client);

  enum class ShutdownKind : uint8_t { Stopped, Killed };
  // Shuts the server down, runs for `downtime`, and starts it again.
  void restart_server(ShutdownKind shutdown_kind, Clock::duration downtime);

  enum class FreezeKind : uint8_t { Stall, Suspend };
  // Runs for `duration` while the server handles nothing. Its input is kept for afterwards.
  void freeze_server(FreezeKind kind, Clock::duration duration);

  server::Hub& get_hub() { return *hub_; }
  server::Database& get_database() { return *database_; }
  int64_t count_rows(const std::string& table) {
    return server::query_integer(*database_, "SELECT count(*) FROM " + table);
  }
  static Identity derive_identity(const std::string& name);

  bool resume_rooms_on_start = true;  // Read by start_server().
  bool store_fails = false;
  bool store_stalls = false;
  size_t store_request_count = 0;
  std::string last_store_queue_key;
  std::chrono::seconds wall_clock_offset{};  // Added to 1970-01-01 01:00 + elapsed time.
  std::function<void(const server::Hub&)> after_each_step;

  // Internal: used by SimulatedClient.
  bool open_connection(SimulatedClient& client);
  void send_to_server(const std::shared_ptr<SimulatedConnection>& connection,
                      const pb::ClientMessage& message);
  void close_connection(const std::shared_ptr<SimulatedConnection>& connection);

 private:
  class SimulatedPeer;

  void start_server();
  Instant read_hub_clock();
  // Runs `task` at once, or when the server is no longer frozen.
  void run_on_server(std::function<void()> task);
  WallTime read_wall_clock() const;
  void finish_background_work();
  Millis draw_random_delay();
  // Drops `task` if `connection` is partitioned at delivery time.
  void schedule_delivery(const std::shared_ptr<SimulatedConnection>& connection,
                         Instant SimulatedConnection::* last_arrival, std::function<void()> task);
  void deliver_unread_messages(SimulatedConnection& connection);
  void process_next_store_request();
  void run_task(server::StoreTask& task);
  bool run_next_event(Instant limit);

  SimulationConfig config_;
  std::mt19937 random_;
  Instant now_{std::chrono::hours(1)};
  Instant store_free_at_;
  int server_generation_ = 0;  // Incremented at each server start.
  std::multimap<Instant, std::function<void()>> tasks_;
  std::deque<SimulatedClient> clients_;
  std::deque<std::unique_ptr<server::StoreTask>> store_queue_;
  server::HubClock hub_clock_;
  Clock::duration suspended_time_{};
  bool is_frozen_ = false;
  std::vector<std::function<void()>> frozen_tasks_;
  server::Database* database_ = nullptr;
  std::unique_ptr<server::Store> store_;
  std::unique_ptr<server::Hub> hub_;  // Null while the server is down.
};

}  // namespace race2048
