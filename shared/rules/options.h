// Race options and their allowed values.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "shared/base/result.h"
#include "shared/base/time.h"
#include "shared/base/translate.h"
#include "shared/rules/game.h"
#include "shared/rules/modes.h"

namespace race2048 {

struct RuleSetInfo {
  RuleSet kind;
  std::string_view key;  // Used in CLI options and stored leaderboard keys; must not change.
  const char* title;
  const char* summary;
};

inline constexpr std::array kRuleSets{
    RuleSetInfo{RuleSet::Classic, "classic", tr_noop("Classic"),
                tr_noop("One new tile per move, mostly a 2.")},
    RuleSetInfo{RuleSet::Wild, "wild", tr_noop("Wild"),
                tr_noop("None, one or two new tiles, half of them 4s.")},
};

constexpr const RuleSetInfo& get_rule_set_info(RuleSet rules) {
  return kRuleSets[static_cast<size_t>(rules)];
}

inline constexpr std::array kTimedMinutes{1, 2, 3, 5};
inline constexpr std::array kSeriesLengths{0, 3, 5, 7, 10};  // Selectable in the lobby.
std::span<const int> get_allowed_goals(int size);
constexpr int get_default_goal(int size) { return size == 3 ? 128 : 512; }

// In the order of pb::Ghost.
enum class Ghost : uint8_t { None, OfPerson, OfBot };

struct RaceOptions {
  ModeKind mode = ModeKind::Sprint;
  RuleSet rules = RuleSet::Classic;
  int size = 4;
  int goal = get_default_goal(4);
  int minutes = 3;
  bool no_limits = false;
  bool practice = false;
  bool hide_boards = false;
  Ghost ghost = Ghost::None;

  bool operator==(const RaceOptions&) const = default;
};

inline constexpr RaceOptions kDailyChallenge{.mode = ModeKind::Daily};

Status validate_options(const RaceOptions& options);

constexpr bool is_ranked(const RaceOptions& options) {
  return !options.no_limits && !options.practice && options.ghost == Ghost::None;
}

// A single-player game runs in its own room.
constexpr bool is_single_player(const RaceOptions& options) {
  return get_mode_info(options.mode).single_player || options.ghost != Ghost::None;
}

// Whether a race between humans affects ratings. Short races do not: random input can win them.
bool is_rated(const RaceOptions& options);

constexpr GameConfig make_game_config(const RaceOptions& options, const Seed& seed) {
  return {options.size, options.rules, seed,
          options.practice && get_mode_info(options.mode).is_self_paced,
          options.ghost == Ghost::OfBot};
}

// The tile that wins a solo game, which may then go on. A 3×3 board cannot hold 2048.
constexpr uint64_t get_winning_tile(int size) { return size == 3 ? 256 : 2048; }

// Returns `options` with the new `size`. Resets the goal if `size` does not allow it.
RaceOptions change_board_size(RaceOptions options, int size);

// The delay between a stuck board and the next attempt. The race clock keeps running.
constexpr Millis get_restart_delay(const RaceOptions& options) {
  return options.no_limits ? Millis(0) : Millis(3000);
}

std::string describe_goal(const RaceOptions& options);     // First to 512
std::string describe_options(const RaceOptions& options);  // First to 512 · 5×5 · Wild

}  // namespace race2048
