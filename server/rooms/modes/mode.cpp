#include "server/rooms/modes/mode.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "server/rooms/modes/battle.h"
#include "server/rooms/modes/knockout.h"
#include "server/rooms/modes/solo.h"
#include "server/rooms/modes/sprint.h"
#include "server/rooms/modes/timed.h"
#include "shared/wire/limits.h"

namespace race2048::server {

RaceTime Mode::get_next_timer(const RaceState& state) const {
  RaceTime next = RaceTime::max();
  for (const Lane& lane : state.lanes) next = std::min(next, get_next_timer(lane));
  return next;
}

void Mode::on_time(RaceContext& context, RaceTime time) const {
  const Action action =
      get_mode_info(options_.mode).idle_timeout == Millis(0) ? Action::Restart : Action::Out;
  // Worst first, so that of seats eliminated at the same time the better one ranks higher.
  for (const Seat seat : std::vector(context.get_order().rbegin(), context.get_order().rend())) {
    if (is_decided(context.get_state())) return;
    if (get_next_timer(context.get_state().lanes[seat]) <= time)
      context.process_event({time, seat, action});
  }
}

RaceTime Mode::get_deadline(const RaceState& /*state*/) const { return limits::kMaxRaceDuration; }

bool Mode::is_decided(const RaceState& state) const {
  const bool ends_with_last_survivor =
      get_mode_info(options_.mode).last_one_wins && state.lanes.size() > 1;
  return state.count_active_lanes() <= (ends_with_last_survivor ? 1U : 0U);
}

RaceTime Mode::get_next_timer(const Lane& lane) const {
  const Millis idle_limit = get_mode_info(options_.mode).idle_timeout;
  const bool restarts = idle_limit == Millis(0);
  if (lane.status == LaneStatus::Stuck) {
    return lane.status_time + (restarts ? get_restart_delay(options_) : Millis(0));
  }
  if (restarts || lane.status != LaneStatus::Playing) return RaceTime::max();
  return lane.last_move_time + idle_limit;
}

std::unique_ptr<Mode> make_mode(const RaceOptions& options) {
  switch (options.mode) {
    case ModeKind::Sprint:
      return std::make_unique<Sprint>(options);
    case ModeKind::Timed:
      return std::make_unique<Timed>(options, std::chrono::minutes(options.minutes));
    case ModeKind::Daily:
      return std::make_unique<Timed>(options, std::chrono::minutes(kDailyChallenge.minutes));
    case ModeKind::Solo:
      return std::make_unique<Solo>(options);
    case ModeKind::Survival:  // Differs from the base class only by its idle limit.
      return std::make_unique<Mode>(options);
    case ModeKind::Knockout:
      return std::make_unique<Knockout>(options);
    case ModeKind::Battle:
      return std::make_unique<Battle>(options);
  }
  std::abort();
}

}  // namespace race2048::server
