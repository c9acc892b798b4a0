#include "server/rooms/start_timer.h"

#include <algorithm>

#include "shared/wire/limits.h"

namespace race2048::server {

void StartTimer::on_race_ended(std::vector<PlayerId> last_racers, Instant now) {
  last_racers_ = std::move(last_racers);
  results_deadline_ = now + limits::kMinResultsTime;
}

bool StartTimer::counts_for_quorum(const Member& member) const {
  // One who has chosen to watch can never be ready, and counts as having left.
  if (member.role == pb::ROLE_SPECTATOR || member.player.bot) return false;
  return last_racers_.empty() ? member.role == pb::ROLE_PLAYER || member.inactive
                              : std::ranges::contains(last_racers_, member.get_id());
}

void StartTimer::update(std::span<const Member> members, SeriesProgress progress, Instant now) {
  // Server bots are always ready, so at least one other player is required.
  const bool has_enough_racers = std::ranges::count_if(members, &Member::ready) >= 2 &&
                                 std::ranges::any_of(members, [](const Member& member) {
                                   return member.ready && !member.is_server_bot();
                                 });
  if (!has_enough_racers) return cancel();
  const bool is_everyone_ready = std::ranges::all_of(
      members, [](const Member& member) { return member.ready || member.role != pb::ROLE_PLAYER; });
  int counted_member_count = 0;
  int ready_count = 0;
  for (const Member& member : members) {
    if (progress == SeriesProgress::NoSeries || !counts_for_quorum(member)) continue;
    ++counted_member_count;
    ready_count += int{member.ready};
  }
  if (3 * ready_count < 2 * counted_member_count) return cancel();
  if (progress != SeriesProgress::AfterFirstRace) {
    cancel();
    if (is_everyone_ready) start_time_ = now;
    return;
  }
  countdown_deadline_ = counted_member_count == 0
                            ? kNever
                            : std::min(countdown_deadline_, now + limits::kSeriesStartCountdown);
  start_time_ = is_everyone_ready ? results_deadline_ : countdown_deadline_;
}

}  // namespace race2048::server
