#include "shared/replay/event_log.h"

#include <algorithm>
#include <format>
#include <limits>

#include "shared/wire/convert.h"
#include "shared/wire/limits.h"

namespace race2048 {

static_assert(static_cast<int>(Action::Pause) == pb::Action_MAX);

void encode_events(std::span<const Event> events, pb::EventLog& out) {
  RaceTime previous{};
  for (const Event& event : events) {
    out.add_delay_ms((event.time - previous).count());
    out.add_seat(event.seat);
    out.add_action(static_cast<pb::Action>(event.action));
    if (event.action == Action::Fire) out.add_target(event.target);
    previous = event.time;
  }
}

Result<std::vector<Event>> decode_events(const pb::EventLog& log) {
  if (log.seat_size() != log.action_size() || log.delay_ms_size() != log.action_size() ||
      log.target_size() != std::ranges::count(log.action(), pb::ACTION_FIRE)) {
    return Failure{"The event log is cut short."};
  }
  std::vector<Event> events;
  events.reserve(log.action_size());
  uint64_t time_ms = 0;
  int target_index = 0;
  for (int index = 0; index < log.action_size(); ++index) {
    time_ms += log.delay_ms(index);
    const uint32_t target = log.action(index) == pb::ACTION_FIRE ? log.target(target_index++) : 0;
    if (time_ms > RaceTime::max().count() || !pb::Action_IsValid(log.action(index)) ||
        std::max(log.seat(index), target) > std::numeric_limits<Seat>::max()) {
      return Failure{
          std::format("Event {} has an invalid time, action, seat or target.", index + 1)};
    }
    events.push_back({RaceTime(time_ms), static_cast<Seat>(log.seat(index)),
                      static_cast<Action>(log.action(index)), static_cast<Seat>(target)});
  }
  return events;
}

Result<RaceState> replay_events(RaceState state, std::span<const Event> events) {
  for (size_t index = 0; index < events.size(); ++index) {
    if (!apply_event(state, events[index])) {
      return Failure{std::format("Event {} breaks the rules.", index + 1)};
    }
  }
  return state;
}

Result<RaceState> start_race(const pb::RaceHeader& header) {
  const auto options = read_options(header.options());
  const auto seed = to_bytes<Seed>(header.seed());
  const auto seat_count = static_cast<size_t>(header.racers_size());
  if (!options || !seed || seat_count == 0 || seat_count > limits::kMaxRoomPlayers) {
    return Failure{"The race header has invalid options, seed or racer count."};
  }
  SeatSet bots = 0;
  for (int seat = 0; seat < header.racers_size(); ++seat) {
    if (header.racers(seat).bot()) bots |= to_seat_set(static_cast<Seat>(seat));
  }
  return start_race(make_game_config(*options, *seed), seat_count, bots);
}

}  // namespace race2048
