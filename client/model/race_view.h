// The client's state of one race. The player's own slide is predicted; the spawned tile is not,
// because only the server knows the seed.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "client/model/sent_moves.h"
#include "shared/base/token_bucket.h"
#include "shared/rules/options.h"
#include "shared/rules/slide.h"

namespace race2048::client {

struct LaneView {
  // The move that led to `board`, for animation.
  struct Step {
    Board from;
    Direction direction;
  };

  Board board;
  bool hidden = false;       // If true, `board` is empty.
  std::optional<Step> step;  // nullopt if states were skipped, or the attempt is new.
  uint64_t score = 0;
  uint64_t best_score = 0;
  uint64_t round_score = 0;
  uint32_t attempt = 0;
  uint32_t moves = 0;
  uint32_t place = 0;
  pb::LaneStatus status = pb::LANE_STATUS_PLAYING;
  Millis status_time{};
  Millis moved_time{};
  uint32_t incoming = 0;
  uint32_t missiles = 0;
  size_t target = 0;

  bool is_active() const {
    return status == pb::LANE_STATUS_PLAYING || status == pb::LANE_STATUS_STUCK;
  }
};

enum class InputResult : uint8_t { Sent, Blocked, RateLimited, NotAllowed, Offline };

class RaceView {
 public:
  // `race` has passed is_valid().
  RaceView(const pb::Race& race, uint64_t own_player_id, Instant now);

  bool is_same_race(const pb::Race& race) const;
  // Call on disconnect: moves are rejected until resume().
  void suspend() { suspended_ = true; }
  bool is_suspended() const { return suspended_; }
  void resume(const pb::Race& race, Instant now);
  // Returns the moves that the server has not received, once play has started. The caller sends
  // them.
  std::vector<pb::Move> take_resends(Instant now);
  Instant get_resend_deadline() const;

  uint32_t get_number() const { return number_; }
  const RaceOptions& get_options() const { return options_; }
  const std::vector<pb::Player>& get_racers() const { return racers_; }
  const std::vector<LaneView>& get_lanes() const { return lanes_; }
  // nullopt for a spectator.
  std::optional<size_t> get_own_seat() const { return own_seat_; }
  size_t get_active_count() const { return std::ranges::count_if(lanes_, &LaneView::is_active); }
  // Best first.
  std::vector<size_t> get_seats_by_place() const;

  // When play starts, or starts again after a restart of the server.
  Instant get_start_instant() const { return clock_origin_ + start_time_; }
  Millis get_start_time() const { return start_time_; }
  bool is_interrupted() const { return is_interrupted_; }
  // Less than start() during a countdown.
  Millis get_race_time(Instant now) const {
    return std::chrono::floor<Millis>(now - clock_origin_);
  }
  Millis get_deadline() const { return deadline_; }
  // The round-trip time of the latest move.
  std::optional<Clock::duration> get_latency() const { return latency_; }

  bool verify_seed(std::string_view seed) const;
  bool can_move(Instant now) const;
  bool is_awaiting_answer() const { return sent_moves_.is_awaiting_answer(); }
  Instant get_next_move_time() const { return move_rate_limiter_.get_ready_time(); }

  // On InputResult::Sent, the caller sends `move`. Presses over the rate limit are dropped, not
  // queued.
  InputResult submit_move(Direction direction, Instant now, pb::Move& move);
  InputResult submit_undo(Instant now, pb::Move& move);

  void on_answer(const pb::MoveAnswer& answer, Instant now);
  void on_lane(const pb::Lane& lane);
  void on_deadline(Millis deadline) { deadline_ = deadline; }

 private:
  InputResult register_move(uint32_t attempt, Instant now, pb::Move& move);

  std::string id_;
  uint64_t own_player_id_;
  RaceOptions options_;
  std::string seed_hash_;
  std::vector<pb::Player> racers_;
  std::vector<LaneView> lanes_;
  TokenBucket move_rate_limiter_;

  uint32_t number_ = 0;
  Instant clock_origin_;
  Millis start_time_{};
  Millis deadline_{};
  std::optional<size_t> own_seat_;
  bool suspended_ = false;
  bool is_interrupted_ = false;

  SentMoves sent_moves_;
  Instant sent_at_;
  std::optional<Clock::duration> latency_;
  // The player's lane as last confirmed by the server, while `lanes_` holds a prediction.
  std::optional<LaneView> confirmed_lane_;
};

}  // namespace race2048::client
