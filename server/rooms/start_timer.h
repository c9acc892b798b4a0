// Decides when a room's next race starts without a StartRace request.
#pragma once

#include <span>
#include <vector>

#include "server/rooms/member.h"

namespace race2048::server {

// A race starts once every seated player is ready. In a series it also needs a quorum: two thirds
// of the last race's people, including the inactive. After a race of the series, it starts after
// kMinResultsTime if every seated player is ready, and otherwise after a countdown.
class StartTimer {
 public:
  enum class SeriesProgress : uint8_t { NoSeries, BeforeFirstRace, AfterFirstRace };

  StartTimer() = default;
  explicit StartTimer(std::vector<PlayerId> last_racers) : last_racers_(std::move(last_racers)) {}

  // `last_racers` are the people of that race who are still members.
  void on_race_ended(std::vector<PlayerId> last_racers, Instant now);
  void on_member_removed(PlayerId player) { std::erase(last_racers_, player); }
  const std::vector<PlayerId>& get_last_racers() const { return last_racers_; }

  // Call after `members` change. A countdown keeps its deadline for as long as the quorum holds.
  void update(std::span<const Member> members, SeriesProgress progress, Instant now);
  void cancel() { start_time_ = countdown_deadline_ = kNever; }
  Instant get_start_time() const { return start_time_; }

 private:
  bool counts_for_quorum(const Member& member) const;

  std::vector<PlayerId> last_racers_;
  Instant results_deadline_;
  Instant countdown_deadline_ = kNever;
  Instant start_time_ = kNever;
};

}  // namespace race2048::server
