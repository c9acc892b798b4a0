// Converts server responses to tables. The column names are JSON keys that programs rely on.
#pragma once

#include <span>

#include "proto/protocol.pb.h"
#include "shared/report/table.h"

namespace race2048 {

Table make_rooms_table(std::span<const pb::RoomSummary> rooms);
Table make_standings_table(const pb::Results& results);
Table make_series_table(const pb::Series& series);
Table make_leaderboard_table(std::span<const pb::Entry> entries, const pb::GetLeaderboard& query);
Table make_history_table(std::span<const pb::PlayerPage::Game> games);
Table make_claims_table(const pb::HostReport& report);
Table make_bans_table(const pb::HostReport& report);

}  // namespace race2048
