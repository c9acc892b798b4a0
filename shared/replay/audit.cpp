#include "shared/replay/audit.h"

#include <algorithm>
#include <utility>

#include "shared/replay/limits.h"

namespace race2048 {
namespace {

bool is_allowed_in_mode(const RaceOptions& options, const Lane& lane, const Event& event) {
  const ModeKind mode = options.mode;
  const bool is_single_attempt = get_mode_info(mode).idle_timeout > Millis(0);
  switch (event.action) {
    case Action::Finish:
      return has_goal(mode) && event.time == lane.last_move_time &&
             lane.game.board.get_highest_tile() >= static_cast<uint64_t>(options.goal);
    case Action::Restart:
      return !is_single_attempt && !get_mode_info(mode).is_self_paced &&
             event.time >= lane.status_time + get_restart_delay(options);
    case Action::Out:
      return is_single_attempt || get_mode_info(mode).has_rounds;
    case Action::Round:
      return get_mode_info(mode).last_one_wins;
    case Action::Fire:
    case Action::Deflect:
    case Action::Land:
    case Action::Shower:
      return mode == ModeKind::Battle;
    default:
      return true;
  }
}

bool exceeds_stone_limit(const RaceState& state, const Event& event) {
  const auto is_over_limit = [](const Lane& lane) {
    return lane.incoming.size() > limits::kMaxIncomingStones;
  };
  if (event.action == Action::Fire) return is_over_limit(state.lanes[event.target]);
  return event.action == Action::Shower && std::ranges::any_of(state.lanes, is_over_limit);
}

}  // namespace

Result<RaceState> audit_events(const RaceOptions& options, RaceState state,
                               std::span<const Event> events) {
  const bool is_rate_limited = !options.no_limits && !get_mode_info(options.mode).is_self_paced;
  const RaceTime max_duration = get_max_duration(options);
  // Each start of the server gives every seat a new burst.
  int64_t burst_seconds = limits::kMoveBurstSeconds;
  for (size_t index = 0; index < events.size(); ++index) {
    const Event& event = events[index];
    if (event.action == Action::Pause) burst_seconds += limits::kMoveBurstSeconds;
    const int64_t max_moves =
        (1000 * burst_seconds + event.time.count()) * limits::kRaceMovesPerSecond / 1000 + 1;
    if (event.seat >= state.lanes.size() || event.time > max_duration ||
        !is_allowed_in_mode(options, state.lanes[event.seat], event) ||
        !apply_event(state, event) ||
        (is_rate_limited && std::cmp_greater(state.lanes[event.seat].move_count, max_moves))) {
      return Failure{tr("Event {} of that replay breaks the rules.", index + 1)};
    }
    if (exceeds_stone_limit(state, event)) {
      return Failure{tr("That replay exceeds the limit of {} incoming stones for one board.",
                        limits::kMaxIncomingStones)};
    }
  }
  return state;
}

RaceTime get_max_duration(const RaceOptions& options) {
  if (get_mode_info(options.mode).is_self_paced) return RaceTime::max();
  return get_mode_info(options.mode).runs_to_deadline ? std::chrono::minutes(options.minutes)
                                                      : limits::kMaxRaceDuration;
}

}  // namespace race2048
