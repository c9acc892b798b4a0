#include "client/model/race_view.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "shared/rules/seed.h"
#include "shared/wire/convert.h"

namespace race2048::client {
namespace {

void update_lane_view(LaneView& view, const pb::Lane& lane) {
  const auto direction = read_direction(lane.last_move());
  if (lane.attempt() != view.attempt || lane.moves() != view.moves) view.step.reset();
  if (lane.attempt() == view.attempt && lane.moves() == view.moves + 1 && direction) {
    view.step = {view.board, *direction};
  }
  view.hidden = lane.board().empty();
  view.board = read_board(lane.board()).value_or(view.board);
  view.round_score = lane.round_score();
  view.moved_time = Millis(lane.moved_ms());
  view.incoming = lane.incoming();
  view.missiles = lane.missiles();
  view.target = lane.target();
  view.score = lane.score();
  view.best_score = lane.best_score();
  view.attempt = lane.attempt();
  view.moves = lane.moves();
  view.place = lane.place();
  view.status = lane.status();
  view.status_time = Millis(lane.status_ms());
}

}  // namespace

RaceView::RaceView(const pb::Race& race, uint64_t own_player_id, Instant now)
    : id_(race.id()),
      own_player_id_(own_player_id),
      options_(read_options(race.options()).value()),
      seed_hash_(race.seed_hash()),
      racers_(race.racers().begin(), race.racers().end()),
      lanes_(racers_.size(), {Board(options_.size)}),
      move_rate_limiter_(
          {static_cast<double>(race.moves_per_second()), static_cast<int>(race.move_burst())}) {
  resume(race, now);
}

bool RaceView::is_same_race(const pb::Race& race) const {
  return race.id() == id_ && race.seed_hash() == seed_hash_ &&
         std::cmp_equal(race.lanes_size(), lanes_.size());
}

void RaceView::resume(const pb::Race& race, Instant now) {
  number_ = race.number();
  clock_origin_ = now - Millis(race.clock_ms());
  start_time_ = Millis(race.start_ms());
  deadline_ = Millis(race.deadline_ms());
  is_interrupted_ = race.interrupted();
  suspended_ = false;
  confirmed_lane_.reset();
  for (size_t seat = 0; seat < lanes_.size(); ++seat) {
    const pb::Lane& lane = race.lanes(static_cast<int>(seat));
    update_lane_view(lanes_[seat], lane);
    lanes_[seat].step.reset();
    if (racers_[seat].id() == own_player_id_ &&
        (own_seat_ || lane.status() != pb::LANE_STATUS_LEFT)) {
      own_seat_ = seat;
      sent_moves_.rewind_to(lane.sequence());
    }
  }
}

std::vector<pb::Move> RaceView::take_resends(Instant now) {
  std::vector<pb::Move> moves;
  for (; now >= get_resend_deadline(); sent_moves_.mark_resent()) {
    moves.emplace_back(*sent_moves_.get_next_resend()).set_race(number_);
    sent_at_ = now;
  }
  return moves;
}

Instant RaceView::get_resend_deadline() const {
  const pb::Move* next = sent_moves_.get_next_resend();
  if (next == nullptr || suspended_ || !own_seat_) return kNever;
  // A server crash may have rolled back a board restart, whose delay must elapse again.
  const LaneView& own = lanes_[*own_seat_];
  const bool must_wait = next->attempt() > own.attempt &&
                         (sent_moves_.has_moves_in_flight() || own.status == pb::LANE_STATUS_STUCK);
  return must_wait ? kNever : get_start_instant();
}

std::vector<size_t> RaceView::get_seats_by_place() const {
  std::vector<size_t> seats(lanes_.size());
  std::ranges::iota(seats, 0);
  std::ranges::stable_sort(seats, {}, [&](size_t seat) { return lanes_[seat].place; });
  return seats;
}

bool RaceView::verify_seed(std::string_view seed) const {
  const auto bytes = to_bytes<Seed>(seed);
  return bytes && to_string(hash_seed(*bytes)) == seed_hash_;
}

bool RaceView::can_move(Instant now) const {
  return own_seat_ && !suspended_ && sent_moves_.get_next_resend() == nullptr &&
         now >= get_start_instant() && get_race_time(now) < deadline_ &&
         lanes_[*own_seat_].status == pb::LANE_STATUS_PLAYING;
}

InputResult RaceView::submit_move(Direction direction, Instant now, pb::Move& move) {
  if (!own_seat_ || !can_move(now)) return InputResult::NotAllowed;
  LaneView& own = lanes_[*own_seat_];
  // With a move pending, the spawned tile is unknown, so this move cannot be predicted.
  const bool predictable = !is_awaiting_answer();
  const SlideResult slide_result = slide_board(own.board, direction);
  if (predictable && !slide_result.moved) return InputResult::Blocked;
  move.set_direction(to_proto(direction));
  const InputResult result = register_move(own.attempt, now, move);

  if (predictable && result == InputResult::Sent) {
    confirmed_lane_ = own;
    own.step = {own.board, direction};
    own.board = slide_result.board;
    own.board.age_stones();
    own.score += slide_result.points;
    own.round_score += slide_result.points;
    ++own.moves;
  }
  return result;
}

InputResult RaceView::submit_undo(Instant now, pb::Move& move) {
  if (!own_seat_ || !make_game_config(options_, {}).allows_undo) return InputResult::NotAllowed;
  const LaneView& own = lanes_[*own_seat_];
  if (own.moves == 0 && !is_awaiting_answer()) return InputResult::Blocked;
  move.set_undo(true);
  return register_move(own.attempt, now, move);
}

InputResult RaceView::register_move(uint32_t attempt, Instant now, pb::Move& move) {
  if (!move_rate_limiter_.try_consume(now)) return InputResult::RateLimited;
  sent_at_ = now;
  move.set_race(number_);
  move.set_attempt(attempt);
  sent_moves_.add(move);
  return InputResult::Sent;
}

void RaceView::on_answer(const pb::MoveAnswer& answer, Instant now) {
  if (!own_seat_ || !sent_moves_.on_answer(answer.sequence())) return;
  if (!is_awaiting_answer()) latency_ = now - sent_at_;
  LaneView& own = lanes_[*own_seat_];
  if (confirmed_lane_) own = *confirmed_lane_;
  confirmed_lane_.reset();
  if (answer.has_lane()) update_lane_view(own, answer.lane());
}

void RaceView::on_lane(const pb::Lane& lane) {
  if (lane.seat() >= lanes_.size()) return;
  update_lane_view(
      lane.seat() == own_seat_ && confirmed_lane_ ? *confirmed_lane_ : lanes_[lane.seat()], lane);
}

}  // namespace race2048::client
