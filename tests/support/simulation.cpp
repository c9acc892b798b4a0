#include "tests/support/simulation.h"

#include <gtest/gtest.h>

#include "server/store/background_work.h"
#include "tests/support/databases.h"

namespace race2048 {

class Simulation::SimulatedPeer final : public server::Peer {
 public:
  SimulatedPeer(Simulation& simulation, SimulatedClient& client)
      : simulation_(simulation), client_(client), connection_(client.connection) {}

  ~SimulatedPeer() override {
    flush();
    connection_->server_open = false;
    send_to_client([&client = client_] { client.on_connection_lost(); });
  }

  void queue_frame(server::Frame& frame) override { unsent_ += frame.get_native_bytes(); }

  void flush() override {
    if (unsent_.empty()) return;
    ++client_.write_count;
    send_to_client(
        [&client = client_, bytes = std::exchange(unsent_, {})] { client.receive_bytes(bytes); });
  }

  void pause_reading() override { connection_->paused = true; }

  void resume_reading() override {
    connection_->paused = false;
    simulation_.schedule_task(
        simulation_.get_time(), [&simulation = simulation_, connection = connection_] {
          simulation.run_on_server(
              [&simulation, connection] { simulation.deliver_unread_messages(*connection); });
        });
  }

 private:
  void send_to_client(std::function<void()> task) {
    simulation_.schedule_delivery(connection_, &SimulatedConnection::last_downstream_arrival,
                                  [connection = connection_, task = std::move(task)] {
                                    if (connection->client_open) task();
                                  });
  }

  Simulation& simulation_;
  SimulatedClient& client_;
  std::shared_ptr<SimulatedConnection> connection_;
  std::string unsent_;
};

Simulation::Simulation(SimulationConfig config) : config_(config), random_(config.seed) {
  auto database = TestDatabase().open();
  database_ = database.get();
  store_ = std::make_unique<server::Store>(std::move(database));
  start_server();
}

Simulation::~Simulation() = default;

void Simulation::run_for(Clock::duration time) {
  const Instant end = now_ + time;
  while (run_next_event(end)) {
  }
  now_ = end;
}

bool Simulation::run_until(const std::function<bool()>& predicate, Millis limit) {
  const Instant end = now_ + limit;
  while (!predicate()) {
    if (!run_next_event(end)) return false;
  }
  return true;
}

void Simulation::schedule_task(Instant time, std::function<void()> task) {
  tasks_.emplace(time, std::move(task));
}

SimulatedClient& Simulation::connect_client(const std::string& address) {
  SimulatedClient& client = clients_.emplace_back(SimulatedClient{*this, address});
  open_connection(client);
  return client;
}

SimulatedClient& Simulation::connect_with_handshake(const std::string& address) {
  SimulatedClient& client = connect_client(address);
  client.session =
      std::make_unique<client::Session>(std::bind_front(&SimulatedClient::send_message, &client));
  EXPECT_TRUE(run_until([&] { return client.session->get_welcome() != nullptr; }));
  client.check_liveness();
  return client;
}

SimulatedClient& Simulation::sign_in_player(const std::string& name, bool bot) {
  SimulatedClient& client = connect_with_handshake();
  const pb::Response response = client.send_request([&](const auto& callback) {
    client.session->sign_in(derive_identity(name), name, bot, callback);
  });
  EXPECT_TRUE(response.has_signed_in()) << response.error().message();
  return client;
}

SimulatedClient& Simulation::enter_room(const std::string& name, const std::string& room,
                                        const RaceOptions& options) {
  SimulatedClient& client = sign_in_player(name);
  const pb::Response response = client.send_request(
      [&](const auto& callback) { client.session->open_room(room, options, callback); });
  EXPECT_FALSE(response.has_error()) << response.error().message();
  return client;
}

void Simulation::start_race(const std::vector<SimulatedClient*>& racers) {
  for (SimulatedClient* racer : racers) racer->session->set_ready(true, {});
  client::Session& first = *racers.front()->session;
  if (racers.size() == 1) first.start_race({});
  ASSERT_TRUE(run_until([&] { return first.is_racing(); }));
  run_for(first.get_race()->get_start_instant() - now_);
}

const client::RaceOutcome& Simulation::run_until_saved(SimulatedClient& client) {
  const bool saved = run_until([&] {
    const client::RaceOutcome* outcome = client.session->get_outcome();
    return outcome != nullptr && outcome->save_state == client::RaceOutcome::SaveState::Saved;
  });
  if (!saved) throw std::runtime_error("run_until_saved: timed out before the race was saved");
  run_for(limits::kMaxLaneUpdateDelay);
  return *client.session->get_outcome();
}

void Simulation::restart_server(ShutdownKind shutdown_kind, Clock::duration downtime) {
  if (shutdown_kind == ShutdownKind::Stopped) hub_->stop(read_hub_clock());
  // A kill can occur after a commit but before the hub receives the store's reply.
  const size_t committed =
      shutdown_kind == ShutdownKind::Stopped ? store_queue_.size() : random_() % 2;
  for (size_t index = 0; index < std::min(committed, store_queue_.size()); ++index)
    run_task(*store_queue_[index]);
  store_queue_.clear();
  hub_.reset();
  run_for(downtime);
  start_server();
}

void Simulation::freeze_server(FreezeKind kind, Clock::duration duration) {
  is_frozen_ = true;
  run_for(duration);
  is_frozen_ = false;
  if (kind == FreezeKind::Suspend) suspended_time_ += duration;
  for (auto& task : std::exchange(frozen_tasks_, {})) schedule_task(now_, std::move(task));
}

Instant Simulation::read_hub_clock() {
  return hub_clock_.advance_to({now_ - suspended_time_, suspended_time_}, *hub_);
}

void Simulation::run_on_server(std::function<void()> task) {
  if (is_frozen_) {
    frozen_tasks_.push_back(std::move(task));
  } else {
    task();
  }
}

Identity Simulation::derive_identity(const std::string& name) {
  return Identity({}).derive_identity(name);
}

bool Simulation::open_connection(SimulatedClient& client) {
  if (!hub_ || is_frozen_) return false;
  client.connection = std::make_shared<SimulatedConnection>();
  client.connected = true;
  client.liveness = client::Liveness(now_);
  client.connection->id = hub_->on_connected(std::make_unique<SimulatedPeer>(*this, client),
                                             client.address, read_hub_clock());
  return true;
}

void Simulation::send_to_server(const std::shared_ptr<SimulatedConnection>& connection,
                                const pb::ClientMessage& message) {
  schedule_delivery(connection, &SimulatedConnection::last_upstream_arrival,
                    [this, connection, message] {
                      connection->unread.push_back(message);
                      run_on_server([this, connection] { deliver_unread_messages(*connection); });
                    });
}

void Simulation::close_connection(const std::shared_ptr<SimulatedConnection>& connection) {
  connection->client_open = false;
  schedule_delivery(connection, &SimulatedConnection::last_upstream_arrival, [this, connection] {
    run_on_server([this, connection] {
      if (connection->server_open) hub_->on_disconnected(connection->id, read_hub_clock());
    });
  });
}

void Simulation::start_server() {
  hub_ = std::make_unique<server::Hub>(server::Environment{
      .server_id = "0123456789abcdef",
      .server_name = "simulated",
      .host_token = kHostToken,
      .max_connections_per_address = config_.max_connections_per_address,
      .fill_random =
          [this](std::span<uint8_t> bytes) { std::ranges::generate(bytes, std::ref(random_)); },
      .submit_task =
          [this](std::unique_ptr<server::StoreTask> task) {
            ++store_request_count;
            last_store_queue_key = task->get_queue_key();
            store_queue_.push_back(std::move(task));
            store_free_at_ = std::max(store_free_at_, now_ + draw_random_delay());
            schedule_task(store_free_at_, [this] { process_next_store_request(); });
          },
      .submit_bot_task =
          [this, generation = ++server_generation_](server::BotMoveTask task) {
            task.compute_move();
            schedule_task(now_ + draw_random_delay(), [this, generation, task] {
              run_on_server([this, generation, task] {
                if (hub_ && generation == server_generation_)
                  hub_->on_bot_move(task, read_hub_clock());
              });
            });
          },
      .get_lan_addresses = [] { return std::vector<std::string>{"10.0.0.254"}; },
      .get_base_urls = [] { return std::vector<std::string>{"http://10.0.0.254:2048"}; },
      .read_wall_clock = [this] { return read_wall_clock(); }});
  hub_->restore_rooms(std::move(*store_->recover_rooms()), read_hub_clock());
  if (resume_rooms_on_start) hub_->resume_rooms(read_hub_clock());
  finish_background_work();
}

WallTime Simulation::read_wall_clock() const {
  return WallTime(std::chrono::floor<std::chrono::seconds>(now_.time_since_epoch())) +
         wall_clock_offset;
}

void Simulation::finish_background_work() {
  while (!store_fails && store_->get_background_work_deadline() != kNever)
    ASSERT_TRUE(store_->run_query(server::run_background_slice, Millis(0), read_wall_clock()));
}

Millis Simulation::draw_random_delay() {
  return Millis(random_() % (config_.max_delay.count() + 1));
}

void Simulation::schedule_delivery(const std::shared_ptr<SimulatedConnection>& connection,
                                   Instant SimulatedConnection::* last_arrival,
                                   std::function<void()> task) {
  Instant& arrival = (*connection).*last_arrival;
  arrival = std::max(arrival, now_ + draw_random_delay());
  schedule_task(arrival, [connection, task = std::move(task)] {
    if (!connection->partitioned) task();
  });
}

void Simulation::deliver_unread_messages(SimulatedConnection& connection) {
  for (; connection.server_open && !connection.paused && !connection.unread.empty();
       connection.unread.pop_front()) {
    hub_->on_message(connection.id, connection.unread.front(), read_hub_clock());
  }
}

void Simulation::process_next_store_request() {
  if (store_queue_.empty()) return;
  if (is_frozen_) return run_on_server([this] { process_next_store_request(); });
  if (store_stalls)
    return schedule_task(now_ + Millis(10), [this] { process_next_store_request(); });
  const std::unique_ptr<server::StoreTask> task = std::move(store_queue_.front());
  store_queue_.pop_front();
  run_task(*task);
  hub_->on_task_finished(*task, read_hub_clock());
}

void Simulation::run_task(server::StoreTask& task) {
  if (store_fails) return;
  const bool succeeded = store_->run_task(task, read_wall_clock());
  finish_background_work();
  if (task.get_race_batch()) {
    EXPECT_TRUE(succeeded);
  }
}

bool Simulation::run_next_event(Instant limit) {
  const Instant task_due = tasks_.empty() ? kNever : tasks_.begin()->first;
  const bool is_running = hub_ && !is_frozen_;
  const Instant hub_due = is_running ? hub_clock_.to_monotonic(hub_->get_next_deadline()) : kNever;
  const Instant due = std::min(task_due, hub_due == kNever ? kNever : hub_due + suspended_time_);
  if (due > limit) return false;
  now_ = std::max(now_, due);
  if (task_due == due) tasks_.extract(tasks_.begin()).mapped()();
  if (!is_running) return true;
  hub_->process_timers(read_hub_clock());
  if (after_each_step) after_each_step(*hub_);
  return true;
}

}  // namespace race2048
