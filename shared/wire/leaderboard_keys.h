// Builds the keys that identify leaderboards in the store.
#pragma once

#include <array>
#include <string>

#include "proto/leaderboard.pb.h"
#include "shared/base/result.h"
#include "shared/rules/options.h"

namespace race2048 {

inline constexpr const char* kRatingLeaderboardKey = "rating";

// Each period is contained in the next.
inline constexpr std::array kPeriods{pb::PERIOD_TODAY, pb::PERIOD_WEEK, pb::PERIOD_ALL_TIME};

// Such as "sprint/512/4/classic/people".
std::string make_leaderboard_key(const RaceOptions& options, bool bots);
std::string make_mean_leaderboard_key(const std::string& sprint_key);

// Returns an error if `query` matches no leaderboard.
Result<std::string> make_leaderboard_key(const pb::GetLeaderboard& query);

// Advances `query` past `page`. Returns false at the end of the leaderboard or after `max_rows`.
bool advance_page_offset(pb::GetLeaderboard& query, const pb::Leaderboard& page, uint32_t max_rows);

}  // namespace race2048
