// One simulated player of the load command, and the delays that it sees.
#pragma once

#include <memory>
#include <vector>

#include "client/model/session.h"
#include "client/net/server_connection.h"

namespace race2048::client {

struct LoadMetrics {
  double bytes_sent = 0;
  double bytes_received = 0;
  uint64_t ignored_moves = 0;  // Answered but not applied, such as after a restart.
  std::vector<Seconds> answer_latencies;
  std::vector<Seconds> rival_latencies;
};

class LoadPlayer {
 public:
  LoadPlayer(asio::io_context& io, const Address& server, const Identity& identity,
             std::string name, std::string room, int board_size, LoadMetrics& metrics);
  ~LoadPlayer() { connection_->close(); }

  Session& get_session() { return session_; }
  bool is_seated() const { return seated_; }
  // Rival latency is measured from the due times recorded by the players in `by_seat`.
  void set_rivals(const std::vector<LoadPlayer*>& by_seat);

  // Sends a random move, blocked or not, to be timed from `due`.
  void send_move(Instant due);
  // From now on, each answer is followed by the next move.
  void enable_closed_loop() { closed_loop_ = true; }
  void process_timers(Instant now) { connection_->process_timers(now); }

  size_t get_unanswered_count() const { return moves_.size() - answered_count_; }
  const std::optional<std::string>& get_error() const { return error_; }

 private:
  struct SentMove {
    Instant due;
    bool visible = true;  // False for a blocked move, which is not broadcast.
  };

  struct Rival {
    const LoadPlayer* player;
    size_t seen_moves = 0;
  };

  void on_message(const pb::ServerMessage& message, size_t bytes, Instant now);
  void on_answer(const pb::MoveAnswer& answer, Instant now);
  void on_lane(const pb::Lane& lane, Instant now);

  LoadMetrics& metrics_;
  Identity identity_;
  std::string name_;
  std::string room_;
  int board_size_;
  std::shared_ptr<ServerConnection> connection_;
  Session session_;
  pb::ClientMessage move_;
  std::vector<SentMove> moves_;  // By sequence number, from 1.
  size_t answered_count_ = 0;
  std::vector<Rival> rivals_;
  bool seated_ = false;
  bool closed_loop_ = false;
  std::optional<std::string> error_;
};

}  // namespace race2048::client
