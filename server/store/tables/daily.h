// The daily challenge: one seed a day, and each player's first attempt at it.
#pragma once

#include "server/store/task.h"

namespace race2048::server {

struct DailyRequest {
  PlayerId player{};
  Seed fresh_seed{};  // For a day that has no seed yet.
};

QueryResult<PreparedGame> prepare_daily(const QueryContext& context, const DailyRequest& request);

// Called when `race` opens, so that leaving also uses up the attempt.
void record_daily_attempt(Database& database, int64_t race, PlayerId player, WallTime prepared_at);

// The day whose seed `race` has, or an empty string.
std::string get_daily_challenge_day(Database& database, int64_t race);

// `race` may have been prepared as a first attempt concurrently with one on another server, or
// with the publication of its seed.
bool is_repeat_daily_attempt(Database& database, int64_t race, PlayerId player);

// The day whose Daily leaderboard `viewer` sees as today's. It is the previous day for ten minutes
// after their attempt at that day ended, unless they have started today's.
std::string select_daily_leaderboard_day(Database& database, PlayerId viewer, WallTime now);

// Marks the seeds that nobody can still be playing as published. The mark is permanent, so a clock
// that goes back cannot make a known seed ranked. Call outside a transaction, before reading seeds.
void publish_daily_seeds(const QueryContext& context);

// Empty unless the seed is published.
std::string get_published_daily_seed(Database& database, const std::string& day);

}  // namespace race2048::server
