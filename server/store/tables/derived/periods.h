// The keys of a leaderboard's periods.
#pragma once

#include <string>

#include "proto/leaderboard.pb.h"
#include "shared/base/time.h"

namespace race2048::server {

class Database;

// The date of `time` in the database's time zone, such as "2027-01-02".
std::string make_day_key(Database& database, WallTime time);

// The key of the `period` that contains `day`, such as "2027-01-02", "2026-W53" or "all".
std::string make_period_key(pb::Period period, const std::string& day);

}  // namespace race2048::server
