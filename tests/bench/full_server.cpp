#include "tests/bench/full_server.h"

#include <boost/asio/write.hpp>

#include <ctime>
#include <format>

#include "server/server.h"
#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite.h"
#include "server/store/tables/races.h"
#include "server/web/http_server.h"
#include "server/web/json.h"
#include "shared/os/process.h"
#include "shared/wire/identity.h"
#include "shared/wire/text.h"
#include "tests/bench/long_replay.h"
#include "tests/bench/seeded_database.h"
#include "tests/support/boards.h"
#include "tests/support/replay_builder.h"

namespace race2048::server {
namespace {

constexpr int kMaxBenchmarkConnections = limits::kMaxConnections;

Seconds get_thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void store_single_player_race(Store& store, PlayerId player, RaceSnapshot race) {
  const Player racer{player, "player"};
  race.standings = {{racer, 1}};
  const auto batch = std::make_shared<RaceBatch>();
  batch->opened.push_back(
      {.id = race.id, .seed = make_test_seed(1), .options = race.options, .racers = {racer}});
  batch->closed.push_back(std::move(race));
  store.run_query(write_races, batch).value();
}

QueryResult<PlayerId> find_newest_player(const QueryContext& context, const int& /*unused*/) {
  return static_cast<PlayerId>(query_integer(context.database, "SELECT max(id) FROM players"));
}

std::unique_ptr<Store> open_seeded_copy(const TempDir& directory) {
  std::filesystem::copy(get_seeded_data_directory(FullServer::kRankedPlayerCount),
                        directory.get_path());
  store_replay(directory.get_path(), make_replay_file(50000, 8));
  auto store = std::make_unique<Store>(open_sqlite(directory / kDatabaseFile).value());
  store->recover_rooms().value();
  store_single_player_race(*store, PlayerId{1}, {.id = {2}, .log = generate_moves({}, 100)});
  return store;
}

// A distinct name of `length` four-byte characters.
std::string make_longest_name(int number, size_t length) {
  std::u32string name(length, U'\U00020000');
  name.front() += static_cast<char32_t>(number);
  return to_utf8(name);
}

void read_available_bytes(FullServer::Connection& connection) {
  static std::array<char, 1 << 20> buffer;
  for (IoError error; !error;) {
    const size_t size = connection.socket.read_some(asio::buffer(buffer), error);
    if (connection.received.size() < 1000)
      connection.received.append(buffer.data(), std::min<size_t>(size, 1000));
  }
}

}  // namespace

FullServer::FullServer(Transport transport)
    : transport_(transport),
      store_(open_seeded_copy(data_directory_)),
      driver_(io_, {.server_id = store_->get_server_id(),
                    .server_name = "benchmark",
                    .host_token = "abc",
                    .max_connections_per_address = kMaxBenchmarkConnections,
                    .fill_random = fill_random_bytes,
                    .submit_task = [this](auto task) { store_queue_.push_back(std::move(task)); },
                    .submit_bot_task = [](const BotMoveTask&) {},
                    .get_lan_addresses = [] { return std::vector<std::string>(); },
                    .get_base_urls = [] { return std::vector<std::string>(); },
                    .read_wall_clock = get_wall_time}),
      listener_(
          Listener::open(io_, {asio::ip::address_v4::loopback(), 0},
                         make_http_accept_handler(driver_, {"", "", kMaxBenchmarkConnections}))
              .value()) {
  raise_open_file_limit();
  const auto make_open_request = [](int number) {
    return std::format(R"({{"openRoom":{{"name":"{}"}}}})",
                       make_longest_name(number, limits::kMaxRoomNameLength));
  };
  add_client(room_connections_, transport, true, make_open_request(0));
  for (int number = 1; std::cmp_less(number, limits::kMaxRooms - 1); ++number)
    add_client(other_connections_, Transport::Native, true, make_open_request(number));
  for (size_t count = 1; count < limits::kMaxRoomMembers - 1; ++count)
    add_client(room_connections_, transport, true, R"({"joinRoom":{"roomId":1}})");
  for (size_t count = 0; count < limits::kMaxAnonymousSpectators - 1; ++count)
    add_client(room_connections_, transport, false, R"({"watchRoom":{"roomId":1}})");
  run_loop(2 * limits::kJournalInterval);
}

FullServer::Connection FullServer::open_http_connection() {
  Connection connection{TcpSocket(io_)};
  connection.socket.connect(listener_->get_endpoint());
  connection.socket.set_option(Tcp::no_delay(true));
  connection.socket.non_blocking(true);
  return connection;
}

FullServer::Connection FullServer::connect_client() { return connect_client(transport_); }

FullServer::Connection FullServer::connect_client(Transport transport) {
  Connection connection = open_http_connection();
  connection.transport = transport;
  LoopCost ignored;
  if (transport == Transport::WebSocket) {
    asio::write(connection.socket,
                asio::buffer(std::string_view(
                    "GET /ws HTTP/1.1\r\nHost: den\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
                    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
                    "Sec-WebSocket-Version: 13\r\n\r\n")));
    run_ready_handlers(ignored);
  }
  send_message(connection, R"({"hello":{"protocolVersion":2,"travels":true}})");
  run_ready_handlers(ignored);
  read_available_bytes(connection);
  return connection;
}

void FullServer::send_message(Connection& connection, const std::string& json) {
  std::string frame;
  if (connection.transport == Transport::Native) {
    pb::ClientMessage message;
    if (const Status parsed = read_json(json, message); !parsed)
      throw std::invalid_argument(parsed.error().message);
    frame = encode_frame(message);
  } else {
    // A 16-bit length must be at least 126. The mask is zero.
    std::string payload = json;
    payload.resize(std::max<size_t>(json.size(), 126), ' ');
    frame = {'\x81', '\xFE', static_cast<char>(payload.size() >> 8),
             static_cast<char>(payload.size())};
    frame += std::string(4, '\0') + payload;
  }
  connection.received.clear();
  asio::write(connection.socket, asio::buffer(frame));
}

std::string FullServer::make_sign_in_message() {
  ++player_count_;
  return std::format(R"({{"request":{{"signIn":{{"name":"{}","token":"{:042}A="}}}}}})",
                     make_longest_name(player_count_, limits::kMaxPlayerNameLength), player_count_);
}

void FullServer::add_client(std::deque<Connection>& connections, Transport transport, bool signs_in,
                            const std::string& request_json) {
  Connection& connection = connections.emplace_back(connect_client(transport));
  LoopCost ignored;
  if (signs_in) {
    send_message(connection, make_sign_in_message());
    run_ready_handlers(ignored);
  }
  send_message(connection, std::format(R"({{"request":{}}})", request_json));
  run_loop(Millis(0));
  send_pings_if_due();
}

LoopCost FullServer::run_loop(Millis duration, Connection* extra_connection) {
  LoopCost cost;
  const Instant end = Clock::now() + duration;
  do {
    run_ready_handlers(cost);
    for (Connection& connection : room_connections_) read_available_bytes(connection);
    if (extra_connection != nullptr) read_available_bytes(*extra_connection);
  } while (Clock::now() < end);
  return cost;
}

void FullServer::send_pings_if_due() {
  if (Clock::now() < next_ping_at_) return;
  next_ping_at_ = Clock::now() + limits::kAwayTimeout / 2;
  for (auto* connections : {&room_connections_, &other_connections_}) {
    for (Connection& connection : *connections) {
      read_available_bytes(connection);
      send_message(connection, R"({"ping":{}})");
    }
  }
  run_loop(Millis(0));
}

const Room& FullServer::get_large_room() {
  return driver_.get_hub().get_rooms().find(RoomId{1})->room;
}

const Room& FullServer::get_newest_room() {
  return driver_.get_hub().get_rooms().get_all_rooms().rbegin()->second.room;
}

void FullServer::fast_forward_race(Millis duration) {
  Race& race = *get_large_room().get_race();
  const Instant start = race.get_setup().starts_at;
  constexpr Millis kMoveInterval{1000 / limits::kRaceMovesPerSecond};
  for (uint32_t sequence = 1; sequence * kMoveInterval < duration; ++sequence) {
    const Action action = to_move_action(kDirections[sequence % kDirections.size()]);
    for (size_t seat = 0; seat < race.get_setup().racers.size(); ++seat) {
      race.apply_move(static_cast<Seat>(seat),
                      {race.get_state().lanes[seat].game.attempt, sequence, action},
                      start + sequence * kMoveInterval);
    }
  }
  race.resume_clock_at(driver_.read_hub_clock());
  run_loop(Millis(600));  // The recorder writes the journal meanwhile.
}

void FullServer::store_longest_solo_game() {
  RaceSnapshot game{.options = {.mode = ModeKind::Solo, .size = 8, .practice = true},
                    .ended = false,
                    .resume_state = {.sequences = {0}}};
  fill_random_bytes(game.id);
  const Event move = generate_moves(game.options, 1).front();
  while (game.log.size() < limits::kMaxSoloEvents - 100)
    game.log.insert(game.log.end(), {{.action = Action::Undo}, move});
  game.log.erase(game.log.begin());
  store_single_player_race(*store_, store_->run_query(find_newest_player, 0).value(),
                           std::move(game));
}

void FullServer::run_store_tasks(LoopCost& cost) {
  for (auto& task : std::exchange(store_queue_, {})) {
    const Seconds start = get_thread_cpu_time();
    store_->run_task(*task);
    cost.store += get_thread_cpu_time() - start;
    asio::post(io_, [this, task = std::move(task)] {
      driver_.get_hub().on_task_finished(*task, driver_.read_hub_clock());
      driver_.process_timers();
    });
  }
}

void FullServer::run_ready_handlers(LoopCost& cost) {
  while (true) {
    run_store_tasks(cost);
    const Seconds start = get_thread_cpu_time();
    if (io_.poll_one() == 0) return;
    const Seconds time = get_thread_cpu_time() - start;
    cost.longest_handler = std::max(cost.longest_handler, time);
    cost.all_handlers += time;
  }
}

}  // namespace race2048::server
