#include "server/rooms/series.h"

#include <algorithm>
#include <functional>

#include "server/rooms/result_classification.h"
#include "shared/wire/limits.h"

namespace race2048::server {

Series::Phase Series::get_phase() const {
  if (length_ == 0) return Phase::Off;
  return table_.played() < length_ ? Phase::Running : Phase::Complete;
}

void Series::set_length(uint32_t length) {
  if (length == length_) return;
  const bool was_running = get_phase() == Phase::Running;
  length_ = length;
  if (!was_running || get_phase() != Phase::Running) table_.Clear();
}

void Series::on_race_started() {
  if (get_phase() != Phase::Running) table_.Clear();
}

void Series::on_race_ended(std::span<const Standing> standings) {
  if (get_phase() == Phase::Off) return;
  auto& scores = *table_.mutable_scores();
  for (pb::Series::Score& score : scores) score.set_gained(0);
  for (const Standing& standing : standings) {
    const auto existing = std::ranges::find_if(scores, [&](const pb::Series::Score& score) {
      return PlayerId{score.player().id()} == standing.player.id;
    });
    pb::Series::Score& score = existing != scores.end() ? *existing : *scores.Add();
    *score.mutable_player() = to_player_message(standing.player);
    score.set_gained(count_series_points(standing, standings));
    score.set_points(score.points() + score.gained());
  }
  std::ranges::stable_sort(
      scores.pointer_begin(), scores.pointer_end(), std::greater(),
      [](const pb::Series::Score* score) { return std::pair(score->points(), score->gained()); });
  while (std::cmp_greater(scores.size(), limits::kMaxSeriesScores)) scores.RemoveLast();
  table_.set_played(table_.played() + 1);
}

}  // namespace race2048::server
