// Mode metadata shared by client and server. The server's classes in rooms/modes apply the rules.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "shared/base/time.h"
#include "shared/base/translate.h"

namespace race2048 {

// In the order of pb::Mode.
enum class ModeKind : uint8_t { Sprint, Timed, Solo, Survival, Knockout, Battle, Daily };

// The option, beyond size and rule set, that a mode lets its players choose.
enum class ModeParameter : uint8_t { None, Goal, Minutes };

struct ModeInfo {
  ModeKind kind;
  std::string_view key;  // Used in CLI options and stored leaderboard keys; must not change.
  const char* title;
  const char* summary;
  ModeParameter parameter = ModeParameter::None;
  bool has_leaderboard = false;  // Results are indexed in leaderboards.
  bool single_player = false;    // Cannot be selected in a room.
  // No countdown, no deadline and no race rate limit. The clock counts only time spent playing.
  bool is_self_paced = false;
  // Leaving or disconnecting suspends the game. It is stored by checkpoints, without its room.
  bool is_resumable = false;
  // Everyone gets the same seed for a day, so it stays secret until that day is over.
  bool has_daily_seed = false;
  // The mode in which a ghost of its results is raced, if that is another mode.
  std::optional<ModeKind> ghost_mode;
  bool last_one_wins = false;  // If false, ranks by finish time, then by score.
  bool runs_to_deadline = false;
  bool has_rounds = false;  // Each round eliminates its lowest scorers.
  Millis idle_timeout{};    // If nonzero, idling this long or getting stuck eliminates a racer.
};

inline constexpr std::array kModes{
    ModeInfo{.kind = ModeKind::Sprint,
             .key = "sprint",
             .title = tr_noop("Sprint"),
             .summary = tr_noop("The first to make the goal tile wins."),
             .parameter = ModeParameter::Goal,
             .has_leaderboard = true},
    ModeInfo{.kind = ModeKind::Timed,
             .key = "timed",
             .title = tr_noop("Timed"),
             .summary = tr_noop("The best score on one board wins."),
             .parameter = ModeParameter::Minutes,
             .has_leaderboard = true,
             .runs_to_deadline = true},
    ModeInfo{.kind = ModeKind::Solo,
             .key = "solo",
             .title = tr_noop("Solo"),
             .summary = "",
             .has_leaderboard = true,
             .single_player = true,
             .is_self_paced = true,
             .is_resumable = true,
             .ghost_mode = ModeKind::Survival},
    ModeInfo{.kind = ModeKind::Survival,
             .key = "survival",
             .title = tr_noop("Survival"),
             .summary = tr_noop("One board each. The highest score wins."),
             .idle_timeout = Millis(30000)},
    ModeInfo{.kind = ModeKind::Knockout,
             .key = "knockout",
             .title = tr_noop("Knockout"),
             .summary = tr_noop("Each round, those who scored least are out."),
             .last_one_wins = true,
             .has_rounds = true},
    ModeInfo{.kind = ModeKind::Battle,
             .key = "battle",
             .title = tr_noop("Battle"),
             .summary = tr_noop("Merge 64 or more to send a rival a stone."),
             .last_one_wins = true,
             .idle_timeout = Millis(10000)},
    ModeInfo{.kind = ModeKind::Daily,
             .key = "daily",
             .title = tr_noop("Daily"),
             .summary = tr_noop("Three minutes on today's tiles."),
             .has_leaderboard = true,
             .single_player = true,
             .has_daily_seed = true,
             .ghost_mode = ModeKind::Timed,
             .runs_to_deadline = true},
};

constexpr const ModeInfo& get_mode_info(ModeKind mode) { return kModes[static_cast<size_t>(mode)]; }

static_assert(std::ranges::all_of(kModes, [](const ModeInfo& mode) {
  return get_mode_info(mode.kind).key == mode.key;
}));

// Racers finish by making the goal tile, and their times rank them.
constexpr bool has_goal(ModeKind mode) {
  return get_mode_info(mode).parameter == ModeParameter::Goal;
}

// The modes that a room can select.
inline constexpr auto kRaceModes = [] {
  std::array<ModeInfo, std::ranges::count(kModes, false, &ModeInfo::single_player)> modes{};
  std::ranges::remove_copy(kModes, modes.begin(), true, &ModeInfo::single_player);
  return modes;
}();

// Knockout: the end time of the zero-based `round`, and the number of racers that it eliminates.
constexpr Millis get_round_end_time(uint32_t round) {
  return Millis(90000) + round * Millis(30000);
}
constexpr size_t get_elimination_count(size_t remaining_count) {
  return std::max<size_t>(1, remaining_count / 4);
}

// A race that the room owner ends before this time is void.
inline constexpr Millis kMinRaceDuration{10000};

// Battle: the race time at which permanent stones start to arrive.
inline constexpr Millis kShowerStartTime{120000};

}  // namespace race2048
