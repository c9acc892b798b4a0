#include "server/store/tables/derived/rank_index.h"

#include <gtest/gtest.h>

#include <random>

#include "tests/support/databases.h"

namespace race2048::server {
namespace {

TEST(RankIndex, RanksAndPagesAsASortedListDoesThroughSplitsTiesAndRemovals) {
  const auto opened = TestDatabase().open();
  Database& database = *opened;
  const Transaction transaction(database, Access::Write);
  execute_sql(database, "INSERT INTO races (id, uid, started_at, header) VALUES (1, ?1, 0, ?1)",
              Blob());
  for (int64_t id = 0; id < 4000; ++id) {
    execute_sql(database, R"(INSERT INTO players (id, public_key, name, name_key, created_at)
                         VALUES (?1, ?2, ?3, ?3, 0))",
                id, Blob{std::to_string(id)}, std::to_string(id));
    execute_sql(database, R"(
        INSERT INTO results (id, race, player, bot, place, score, moves, board, left_early, merit, played_at)
        VALUES (?1, 1, ?1, 0, 0, 0, 0, '', 0, 0, 0))",
                id);
  }
  RankIndex rank_index(database, "list", "all");
  std::mt19937 random(2048);
  std::map<int64_t, RankIndex::Key> model;

  for (int64_t step = 1; step <= 12000; ++step) {
    const auto player = static_cast<int64_t>(random() % 4000);
    const auto player_id = static_cast<PlayerId>(player);
    if (random() % 8 == 0) {
      model.erase(player);
      rank_index.replace_row(player_id, rank_index.find(player_id), std::nullopt);
    } else {
      // Few merits, so that ties span buckets; and they drift, so that buckets empty.
      model[player] = {static_cast<int64_t>(random() % 5) + step / 3000 * 3 - 4, -step};
      rank_index.replace_row(player_id, rank_index.find(player_id),
                             RankIndex::Row{model[player], player});
    }
    if (step % 1000 != 0) continue;

    std::vector<RankIndex::Key> sorted;
    sorted.reserve(model.size());
    for (const auto& [id, key] : model) sorted.push_back(key);
    std::ranges::sort(sorted, std::greater());
    ASSERT_EQ(rank_index.count_rows(), sorted.size());
    for (int64_t offset = 0; offset < std::ssize(sorted) + 100; offset += 97) {
      const std::vector<RankIndex::Row> page = rank_index.read_page(offset, 100);
      ASSERT_EQ(page.size(), std::clamp<int64_t>(std::ssize(sorted) - offset, 0, 100));
      for (size_t index = 0; index < page.size(); ++index)
        ASSERT_EQ(page[index].key, sorted[offset + index]);
      if (page.empty()) continue;
      ASSERT_EQ(rank_index.get_rank(page[0].key), offset + 1);
    }
  }
  EXPECT_GT(query_integer(database, "SELECT count(*) FROM rungs"), 3);
  EXPECT_LT(query_integer(database, "SELECT max(size) FROM rungs"), 1024);
}

}  // namespace
}  // namespace race2048::server
