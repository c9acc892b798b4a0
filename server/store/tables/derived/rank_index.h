// One leaderboard in one period: its players in rank order. SQL can only count row by row, so the
// table `rungs` keeps the sizes of buckets of a few hundred rows. A rank or a page scans one
// bucket.
#pragma once

#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/rooms/player.h"
#include "server/store/engine/sql.h"

namespace race2048::server {

// It caches rows and buckets, so it must be their only writer, and must not outlive its
// transaction.
class RankIndex {
 public:
  // Higher is better. Unique within a leaderboard.
  struct Key {
    int64_t sort_key = 0;
    int64_t tie_breaker = 0;

    auto operator<=>(const Key&) const = default;
  };

  struct Row {
    Key key;
    int64_t result = 0;

    bool operator==(const Row&) const = default;
  };

  RankIndex(Database& database, std::string leaderboard, std::string period)
      : database_(database), leaderboard_(std::move(leaderboard)), period_(std::move(period)) {}

  std::optional<Row> find(PlayerId player);
  // `old_row` is what find() returns. An empty `new_row` removes the player. Call flush_rows()
  // before the transaction commits, or other code reads `bests`.
  void replace_row(PlayerId player, const std::optional<Row>& old_row,
                   const std::optional<Row>& new_row);
  // Writes the rows that replace_row() has buffered.
  void flush_rows();

  int64_t count_rows();
  int64_t get_rank(Key key);  // From 1.
  std::vector<Row> read_page(int64_t offset, int64_t limit);

 private:
  // Holds the rows from its floor up to the next bucket's.
  struct Bucket {
    Key min_key;
    int64_t size = 0;
  };

  // The rows whose keys are at least `min_key`.
  struct PrefixCount {
    Key min_key{std::numeric_limits<int64_t>::max(), 0};
    int64_t row_count = 0;
  };

  using BucketSizes = std::map<Key, int64_t, std::greater<>>;  // By `min_key`.

  std::optional<Row> read_row(PlayerId player);
  void read_all_rows();
  BucketSizes& get_bucket_sizes();
  // Counts one more row in `bucket`, and splits it if it is too large.
  void grow_bucket(Bucket bucket);
  Bucket find_bucket(Key key);
  void write_bucket(const Bucket& bucket);

  Database& database_;
  std::string leaderboard_;
  std::string period_;
  std::optional<BucketSizes> bucket_sizes_;  // Once read.
  std::map<PlayerId, std::optional<Row>> cached_rows_;
  std::map<PlayerId, Row> buffered_rows_;
  bool has_read_all_rows_ = false;
};

}  // namespace race2048::server
