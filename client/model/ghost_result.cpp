#include "client/model/ghost_result.h"

#include <algorithm>

#include "client/model/playback.h"
#include "shared/wire/convert.h"
#include "shared/wire/limits.h"

namespace race2048::client {

pb::Performance compute_ghost_result(const std::shared_ptr<const Replay>& replay, uint64_t player) {
  pb::Performance result =
      *std::ranges::find(replay->results.standings(), player,
                         [](const pb::Performance& standing) { return standing.player().id(); });
  Playback playback(replay, player);
  if (playback.get_duration() <= limits::kMaxRaceDuration) return result;
  playback.seek(limits::kMaxRaceDuration);
  const LaneView& lane = playback.get_view().get_lanes().front();
  result.set_score(lane.score);
  result.set_moves(lane.moves);
  write_board(lane.board, *result.mutable_board());
  return result;
}

std::strong_ordering compare_with_ghost(const pb::Performance& own, const pb::Performance& ghost,
                                        ModeKind mode) {
  const auto get_time_key = [](const pb::Performance& performance) {
    return performance.time_ms() - 1;
  };  // 0 (no time) wraps around, and sorts last.
  if (!has_goal(mode) || own.time_ms() + ghost.time_ms() == 0) return own.score() <=> ghost.score();
  return get_time_key(ghost) <=> get_time_key(own);
}

pb::Results add_ghost_to_results(pb::Results results, const std::shared_ptr<const Replay>& replay,
                                 uint64_t player) {
  pb::Performance ghost = compute_ghost_result(replay, player);
  ghost.mutable_player()->set_id(0);
  ghost.mutable_player()->set_name(tr("Ghost of {}", ghost.player().name()));
  pb::Performance& own = *results.mutable_standings(0);
  ghost.mutable_player()->set_colour(own.player().colour() + 1);
  Playback playback(replay, player);
  for (int point = 0; point < own.scores_size(); ++point) {
    playback.seek(Millis(std::min(point * results.step_ms(), results.duration_ms())));
    ghost.add_scores(playback.get_view().get_lanes()[replay->find_seat(player).value_or(0)].score);
  }
  const auto ordering = compare_with_ghost(own, ghost, replay->options.mode);
  own.set_rank(std::is_lt(ordering) ? 2 : 1);
  ghost.set_rank(std::is_gt(ordering) ? 2 : 1);
  *results.add_standings() = ghost;
  if (std::is_lt(ordering)) results.mutable_standings()->SwapElements(0, 1);
  return results;
}

}  // namespace race2048::client
