// A server at full occupancy, whose event loop runs on the calling thread one handler at a time.
// It has kMaxRooms - 1 rooms. The large room has space for one more member and one more spectator.
// The race with id 01 00 ... 00 has a replay of several pieces, and 02 00 ... 00 can be a ghost.
#pragma once

#include <deque>
#include <string>

#include "server/net/hub_driver.h"
#include "server/net/listener.h"
#include "server/store/store.h"
#include "tests/support/temp_dir.h"

namespace race2048::server {

enum class Transport : uint8_t { Native, WebSocket };

struct LoopCost {
  Seconds longest_handler{};
  Seconds all_handlers{};
  Seconds store{};
};

class FullServer {
 public:
  static constexpr int64_t kRankedPlayerCount = 2000;

  struct Connection {
    TcpSocket socket;
    Transport transport = Transport::Native;
    std::string received;  // The first bytes since the last message sent.
  };

  // The clients of the large room, and new clients, use `transport`.
  explicit FullServer(Transport transport);

  Connection open_http_connection();
  Connection connect_client();
  // `json` is a ClientMessage.
  static void send_message(Connection& connection, const std::string& json);
  std::string make_sign_in_message();

  // Runs the loop and the store for `duration`, and then until no handler is ready. Reads the large
  // room's connections and `extra_connection`. Returns the CPU time that the server used.
  LoopCost run_loop(Millis duration, Connection* extra_connection = nullptr);
  // Call between measurements, so that no client times out.
  void send_pings_if_due();

  // The owner is first, and the other racers follow.
  std::deque<Connection>& get_room_connections() { return room_connections_; }
  const Room& get_large_room();
  const Room& get_newest_room();

  // Plays `duration` of the large room's race at once, with every racer at the maximum move rate.
  void fast_forward_race(Millis duration);
  // Gives the newest player a suspended 8x8 practice game of almost kMaxSoloEvents events.
  void store_longest_solo_game();

 private:
  Connection connect_client(Transport transport);
  void add_client(std::deque<Connection>& connections, Transport transport, bool signs_in,
                  const std::string& request_json);
  void run_store_tasks(LoopCost& cost);
  void run_ready_handlers(LoopCost& cost);

  Transport transport_;
  TempDir data_directory_;
  std::unique_ptr<Store> store_;
  asio::io_context io_;
  HubDriver driver_;
  std::deque<std::unique_ptr<StoreTask>> store_queue_;
  std::unique_ptr<Listener> listener_;
  std::deque<Connection> room_connections_;
  std::deque<Connection> other_connections_;
  int player_count_ = 0;
  Instant next_ping_at_;
};

}  // namespace race2048::server
