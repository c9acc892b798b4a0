// Checks a database's derived data against an independent recount from its results.
#pragma once

#include <string>
#include <vector>

#include "server/store/engine/database.h"

namespace race2048 {

// Adds a test failure unless players' totals, ratings, leaderboards and rank buckets all follow
// from the table `results`. No recomputation may be pending.
void check_derived_data(server::Database& database);

// One line for each row of `sql`, with its first `column_count` columns as integers or, for those
// in `text_columns`, as text.
std::vector<std::string> format_rows(server::Database& database, const std::string& sql,
                                     int column_count, const std::vector<int>& text_columns = {});

// Every figure that players see and that is derived, without the values of ticks.
std::vector<std::string> format_derived_data(server::Database& database);

}  // namespace race2048
