#include "client/model/bot_player.h"

namespace race2048::client {

void BotPlayer::update(Instant now) {
  if (retry_at_ <= now) retry_at_ = kNever;
  if (session_.get_room() == nullptr || !session_.is_online()) return;
  if (!session_.is_racing()) return request_race(now);
  const RaceView& race = *session_.get_race();
  const auto seat = race.get_own_seat();
  if (!seat) return request_race(now);
  if (now >= get_next_deadline()) make_move(race, *seat, now);
}

Instant BotPlayer::get_next_deadline() const {
  if (!session_.is_racing()) return retry_at_;
  const RaceView& race = *session_.get_race();
  const Instant deadline =
      std::max({next_move_at_, race.get_start_instant(), race.get_next_move_time()});
  return race.can_move(deadline) && !race.is_awaiting_answer() ? deadline : kNever;
}

void BotPlayer::request_race(Instant now) {
  constexpr Millis kRetryDelay{1000};
  if (request_pending_ || retry_at_ != kNever || !session_.has_seat()) return;
  const auto on_response = [this, retry_at = now + kRetryDelay](const pb::Response& response) {
    request_pending_ = false;
    // These are transient: the request is retried. An acting owner's role can end at any moment.
    const pb::ErrorCode code = response.error().code();
    if (code == pb::ERROR_TOO_FAST) {
      retry_at_ = retry_at;
    } else if (response.has_error() && code != pb::ERROR_RACE_RUNNING &&
               code != pb::ERROR_OFFLINE && code != pb::ERROR_NOT_OWNER) {
      error_ = response.error().message();
    }
  };
  // As acting owner it leaves a series to the two-thirds rule, or it would race through a break.
  const bool starts_races =
      session_.is_owner() ||
      (session_.can_start_race() && session_.get_room()->settings().series() == 0 &&
       !session_.get_room()->settings().manual_start());
  const bool has_enough_players = session_.count_other_ready_players() + 1 >= min_ready_players_;
  // A countdown would otherwise start the race without a bot that is waiting for more players.
  if (!starts_races || (!has_enough_players && session_.get_next_race_time() != kNever)) {
    request_pending_ = !session_.is_ready();
    if (request_pending_) session_.set_ready(true, on_response);
  } else {
    request_pending_ = !session_.is_racing() && has_enough_players;
    if (request_pending_) session_.start_race(on_response);
  }
}

void BotPlayer::make_move(const RaceView& race, size_t seat, Instant now) {
  const auto direction = bot_.choose_move(race.get_lanes()[seat].board, race.get_options().rules);
  if (direction) session_.submit_move(*direction, now);
  next_move_at_ = now + bot_.generate_move_delay();
}

}  // namespace race2048::client
