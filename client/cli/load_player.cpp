#include "client/cli/load_player.h"

#include <random>

#include "shared/wire/convert.h"

namespace race2048::client {

LoadPlayer::LoadPlayer(asio::io_context& io, const Address& server, const Identity& identity,
                       std::string name, std::string room, int board_size, LoadMetrics& metrics)
    : metrics_(metrics),
      identity_(identity),
      name_(std::move(name)),
      room_(std::move(room)),
      board_size_(board_size),
      connection_(std::make_shared<ServerConnection>(
          io, server,
          ServerConnection::Handlers{
              std::bind_front(&LoadPlayer::on_message, this),
              [this](const DisconnectReason& reason) { error_ = reason.to_localized_text(); }})),
      session_([this](const pb::ClientMessage& message) { connection_->send(message); }) {
  connection_->connect();
}

void LoadPlayer::set_rivals(const std::vector<LoadPlayer*>& by_seat) {
  for (const LoadPlayer* player : by_seat) rivals_.push_back({player});
  if (const RaceView* race = session_.get_race())
    move_.mutable_move()->set_race(race->get_number());
}

void LoadPlayer::send_move(Instant due) {
  static std::mt19937 directions(2048);
  moves_.push_back({due});
  move_.mutable_move()->set_sequence(static_cast<uint32_t>(moves_.size()));
  move_.mutable_move()->set_direction(to_proto(kDirections[directions() % kDirections.size()]));
  metrics_.bytes_sent += static_cast<double>(connection_->send(move_));
}

void LoadPlayer::on_message(const pb::ServerMessage& message, size_t bytes, Instant now) {
  metrics_.bytes_received += static_cast<double>(bytes);
  if (message.has_answer()) return on_answer(message.answer(), now);
  if (message.has_lane()) return on_lane(message.lane(), now);
  session_.handle_message(message, now);
  if (message.has_response() && message.response().has_error()) {
    connection_->disconnect({message.response().error().message()});
  } else if (message.has_results() && seated_) {
    connection_->disconnect({"The race ended before the measurement did."});
  } else if (message.has_welcome()) {
    session_.sign_in(identity_, name_, true, {});
  } else if (message.response().has_signed_in()) {
    session_.open_room(
        room_, {.mode = ModeKind::Timed, .size = board_size_, .minutes = 5, .no_limits = true},
        [this](const pb::Response& response) { seated_ = !response.has_error(); });
  }
}

void LoadPlayer::on_answer(const pb::MoveAnswer& answer, Instant now) {
  if (get_unanswered_count() == 0 || answer.sequence() != answered_count_ + 1) {
    return connection_->disconnect({"An answer is missing or out of order."});
  }
  SentMove& sent = moves_[answered_count_++];
  sent.visible = answer.outcome() == pb::MOVE_OUTCOME_PLAYED;
  metrics_.answer_latencies.emplace_back(now - sent.due);
  if (answer.has_lane()) {
    // With no limits, a stuck board has restarted by the next move.
    const bool is_stuck = answer.lane().status() == pb::LANE_STATUS_STUCK;
    move_.mutable_move()->set_attempt(answer.lane().attempt() + (is_stuck ? 1 : 0));
  } else {
    ++metrics_.ignored_moves;
  }
  if (closed_loop_) send_move(now);
}

void LoadPlayer::on_lane(const pb::Lane& lane, Instant now) {
  if (lane.seat() >= rivals_.size() || rivals_[lane.seat()].player == this) return;
  Rival& rival = rivals_[lane.seat()];
  const std::vector<SentMove>& moves = rival.player->moves_;
  const size_t revealed = std::min<size_t>(lane.sequence(), moves.size());
  // Timed from the oldest move that this lane reveals.
  while (rival.seen_moves < revealed && !moves[rival.seen_moves].visible) ++rival.seen_moves;
  if (rival.seen_moves >= revealed) return;
  metrics_.rival_latencies.emplace_back(now - moves[rival.seen_moves].due);
  rival.seen_moves = revealed;
}

}  // namespace race2048::client
