#include "shared/replay/sort_key.h"

#include "shared/wire/convert.h"

namespace race2048 {
namespace {

constexpr int64_t kScoreUpperBound = int64_t{1} << 62;

}  // namespace

static_assert(static_cast<int>(LaneStatus::Out) == pb::LaneStatus_MAX);

int64_t compute_sort_key(ModeKind mode, const Lane& lane) {
  if (lane.status == LaneStatus::Finished) return kScoreUpperBound - lane.status_time.count();
  if (!get_mode_info(mode).last_one_wins) return static_cast<int64_t>(lane.best.score);
  if (lane.status == LaneStatus::Out) return lane.elimination_index;
  return kScoreUpperBound + static_cast<int64_t>(get_mode_info(mode).has_rounds
                                                     ? lane.get_round_score()
                                                     : lane.game.score);
}

std::optional<RaceTime> get_result_time(ModeKind mode, const Lane& lane) {
  if (lane.status == LaneStatus::Finished || lane.status == LaneStatus::Out)
    return lane.status_time;
  if (get_mode_info(mode).runs_to_deadline && lane.best.score > 0) return lane.best_time;
  return std::nullopt;
}

void write_lane_state(const Lane& lane, ModeKind mode, bool include_board, pb::Lane& out) {
  include_board ? write_board(lane.game.board, *out.mutable_board()) : out.clear_board();
  out.set_score(lane.game.score);
  out.set_best_score(lane.best.score);
  out.set_attempt(lane.game.attempt);
  out.set_moves(lane.move_count);
  out.set_last_move(lane.last_move && include_board ? to_proto(*lane.last_move)
                                                    : pb::DIRECTION_UNSPECIFIED);
  out.set_status(static_cast<pb::LaneStatus>(lane.status));
  out.set_status_ms(lane.status_time.count());
  // Protobuf does not serialise fields that are 0.
  out.set_moved_ms(get_mode_info(mode).idle_timeout > Millis(0) ? lane.last_move_time.count() : 0);
  out.set_round_score(get_mode_info(mode).has_rounds ? lane.get_round_score() : 0);
  out.set_incoming(static_cast<uint32_t>(lane.incoming.size()));
  out.set_missiles(lane.missile_count);
  out.set_target(lane.target);
}

}  // namespace race2048
