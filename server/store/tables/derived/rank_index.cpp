#include "server/store/tables/derived/rank_index.h"

#include <algorithm>
#include <ranges>

#include "server/store/tables/derived/batch_statement.h"

namespace race2048::server {
namespace {

constexpr int64_t kTargetBucketSize = 512;
// A scan reads about this many rows in the time of one lookup's round trip.
constexpr int64_t kScannedRowsPerLookup = 32;
// With fewer lookups than this, counting the rows and scanning them would save no time.
constexpr int64_t kMinLookupsBeforeScan = 4;
constexpr RankIndex::Key kMinKey{std::numeric_limits<int64_t>::min(), 0};

RankIndex::Key read_key(const Rows& row) { return {row[0].to_integer(), row[1].to_integer()}; }

}  // namespace

std::optional<RankIndex::Row> RankIndex::find(PlayerId player) {
  if (has_read_all_rows_ || cached_rows_.contains(player)) return cached_rows_[player];
  // Once the lookups have cost as much as one scan, the scan replaces all further ones.
  if (const int64_t lookup_count = std::ssize(cached_rows_);
      lookup_count >= kMinLookupsBeforeScan &&
      lookup_count * kScannedRowsPerLookup >= count_rows()) {
    read_all_rows();
    return cached_rows_[player];
  }
  return cached_rows_[player] = read_row(player);
}

void RankIndex::read_all_rows() {
  flush_rows();
  Rows rows = run_query(database_, R"(
      SELECT merit, earliness, result, player FROM bests WHERE list = ? AND period = ?)",
                        leaderboard_, period_);
  while (rows.next_row())
    cached_rows_[rows[3].to_integer<PlayerId>()] = Row{read_key(rows), rows[2].to_integer()};
  has_read_all_rows_ = true;
}

std::optional<RankIndex::Row> RankIndex::read_row(PlayerId player) {
  Rows row = run_query(database_, R"(
      SELECT merit, earliness, result FROM bests WHERE list = ? AND period = ? AND player = ?)",
                       leaderboard_, period_, player);
  if (!row.next_row()) return std::nullopt;
  return Row{read_key(row), row[2].to_integer()};
}

void RankIndex::replace_row(PlayerId player, const std::optional<Row>& old_row,
                            const std::optional<Row>& new_row) {
  cached_rows_[player] = new_row;
  if (new_row) {
    buffered_rows_[player] = *new_row;
  } else {
    buffered_rows_.erase(player);
    execute_sql(database_, "DELETE FROM bests WHERE list = ? AND period = ? AND player = ?",
                leaderboard_, period_, player);
  }
  if (old_row && new_row && find_bucket(old_row->key).min_key == find_bucket(new_row->key).min_key)
    return;
  if (old_row) {
    const Bucket bucket = find_bucket(old_row->key);
    write_bucket({bucket.min_key, bucket.size - 1});
  }
  if (new_row) grow_bucket(find_bucket(new_row->key));
}

void RankIndex::flush_rows() {
  BatchStatement upsert(
      {.prefix = "INSERT INTO bests (list, period, player, merit, earliness, result) VALUES ",
       .row = "(?, ?, ?, ?, ?, ?)",
       .suffix = R"(
      ON CONFLICT (list, period, player) DO UPDATE
      SET merit = excluded.merit, earliness = excluded.earliness, result = excluded.result)"});
  for (const auto& [player, row] : buffered_rows_)
    upsert.add_row(leaderboard_, period_, player, row.key.sort_key, row.key.tie_breaker,
                   row.result);
  upsert.execute_sql(database_);
  buffered_rows_.clear();
}

void RankIndex::grow_bucket(Bucket bucket) {
  for (++bucket.size; bucket.size >= 2 * kTargetBucketSize; bucket.size -= kTargetBucketSize) {
    write_bucket({bucket.min_key, kTargetBucketSize});
    flush_rows();
    Rows split_row = run_query(database_, R"(
        SELECT merit, earliness FROM bests
        WHERE list = ? AND period = ? AND (merit, earliness) >= (?, ?)
        ORDER BY merit, earliness LIMIT 1 OFFSET ?)",
                               leaderboard_, period_, bucket.min_key.sort_key,
                               bucket.min_key.tie_breaker, kTargetBucketSize);
    split_row.next_row();
    bucket.min_key = read_key(split_row);
  }
  write_bucket(bucket);
}

int64_t RankIndex::count_rows() {
  return std::ranges::fold_left(std::views::values(get_bucket_sizes()), int64_t{0}, std::plus());
}

int64_t RankIndex::get_rank(Key key) {
  flush_rows();
  PrefixCount prefix;
  for (const auto& [min_key, size] : get_bucket_sizes()) {
    if (min_key <= key) break;
    prefix = {min_key, prefix.row_count + size};
  }
  return prefix.row_count + query_integer(database_, R"(
      SELECT count(*) FROM bests WHERE list = ? AND period = ?
      AND (merit, earliness) >= (?, ?) AND (merit, earliness) < (?, ?))",
                                          leaderboard_, period_, key.sort_key, key.tie_breaker,
                                          prefix.min_key.sort_key, prefix.min_key.tie_breaker);
}

std::vector<RankIndex::Row> RankIndex::read_page(int64_t offset, int64_t limit) {
  flush_rows();
  PrefixCount prefix;
  for (const auto& [min_key, size] : get_bucket_sizes()) {
    if (prefix.row_count + size > offset) break;
    prefix = {min_key, prefix.row_count + size};
  }
  Rows rows = run_query(database_, R"(
      SELECT merit, earliness, result FROM bests
      WHERE list = ? AND period = ? AND (merit, earliness) < (?, ?)
      ORDER BY merit DESC, earliness DESC LIMIT ? OFFSET ?)",
                        leaderboard_, period_, prefix.min_key.sort_key, prefix.min_key.tie_breaker,
                        limit, offset - prefix.row_count);
  std::vector<Row> found;
  while (rows.next_row()) found.push_back({read_key(rows), rows[2].to_integer()});
  return found;
}

RankIndex::BucketSizes& RankIndex::get_bucket_sizes() {
  if (bucket_sizes_) return *bucket_sizes_;
  BucketSizes sizes;
  for (Rows rows = run_query(
           database_, "SELECT merit, earliness, size FROM rungs WHERE list = ? AND period = ?",
           leaderboard_, period_);
       rows.next_row();) {
    sizes.emplace(read_key(rows), rows[2].to_integer());
  }
  return bucket_sizes_.emplace(std::move(sizes));
}

RankIndex::Bucket RankIndex::find_bucket(Key key) {
  const BucketSizes& sizes = get_bucket_sizes();
  const auto found = sizes.lower_bound(key);
  return found != sizes.end() ? Bucket{found->first, found->second} : Bucket{kMinKey};
}

void RankIndex::write_bucket(const Bucket& bucket) {
  if (bucket.size == 0) {
    get_bucket_sizes().erase(bucket.min_key);
    execute_sql(database_,
                "DELETE FROM rungs WHERE list = ? AND period = ? AND merit = ? AND earliness = ?",
                leaderboard_, period_, bucket.min_key.sort_key, bucket.min_key.tie_breaker);
    return;
  }
  get_bucket_sizes()[bucket.min_key] = bucket.size;
  execute_sql(database_, R"(
      INSERT INTO rungs (list, period, merit, earliness, size) VALUES (?, ?, ?, ?, ?)
      ON CONFLICT (list, period, merit, earliness) DO UPDATE SET size = excluded.size)",
              leaderboard_, period_, bucket.min_key.sort_key, bucket.min_key.tie_breaker,
              bucket.size);
}

}  // namespace race2048::server
