#include "server/store/tables/leaderboards.h"

#include <ranges>

#include "server/store/engine/sql.h"
#include "server/store/tables/daily.h"
#include "server/store/tables/derived/leaderboard_updater.h"
#include "server/store/tables/derived/periods.h"
#include "server/store/tables/derived/rank_index.h"
#include "server/store/tables/entries.h"
#include "server/store/tables/players.h"
#include "shared/wire/leaderboard_keys.h"

namespace race2048::server {

QueryResult<pb::Leaderboard> read_leaderboard(const QueryContext& context,
                                              const LeaderboardQuery& request) {
  Database& database = context.database;
  const bool is_daily = request.list.starts_with(get_mode_info(kDailyChallenge.mode).key);
  if (is_daily) publish_daily_seeds(context);
  const Transaction snapshot(database, Access::Read);
  const PlayerId viewer =
      request.viewer ? *request.viewer : find_player_by_key(database, request.viewer_key);
  const std::string day = is_daily ? select_daily_leaderboard_day(database, viewer, context.now)
                                   : make_day_key(database, context.now);
  RankIndex rank_index(database, request.list, make_period_key(request.period, day));
  pb::Leaderboard page;
  page.set_total(static_cast<uint32_t>(rank_index.count_rows()));
  std::vector<RankIndex::Row> rows = rank_index.read_page(request.offset, request.limit);
  const auto viewer_row = rank_index.find(viewer);
  if (viewer_row) rows.push_back(*viewer_row);

  const auto results =
      rows | std::views::transform(&RankIndex::Row::result) | std::ranges::to<std::vector>();
  std::vector<pb::Entry> entries = read_entries(database, results);
  for (size_t index = 0; index < rows.size(); ++index) {
    const bool is_viewer_row = viewer_row && index + 1 == rows.size();
    const RankIndex::Key key = rows[index].key;
    pb::Entry& entry = *(is_viewer_row ? page.mutable_own() : page.add_entries());
    entry = std::move(entries[index]);
    entry.mutable_performance()->set_rank(is_viewer_row
                                              ? static_cast<uint32_t>(rank_index.get_rank(key))
                                              : request.offset + page.entries_size());
    if (request.list == kRatingLeaderboardKey) entry.set_rating(to_rating_points(key.sort_key));
    if (request.list.ends_with(make_mean_leaderboard_key("")))
      entry.mutable_performance()->set_time_ms(static_cast<uint32_t>(-key.sort_key));
  }
  return page;
}

}  // namespace race2048::server
