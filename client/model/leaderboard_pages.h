// A page cache for one leaderboard. Visible pages are fetched, and refetched when it changes.
// Owned through a shared_ptr: a pending request keeps it alive.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "client/model/session.h"

namespace race2048::client {

// Owned through a shared_ptr: a request in flight keeps it alive.
class LeaderboardPages : public std::enable_shared_from_this<LeaderboardPages> {
 public:
  explicit LeaderboardPages(pb::GetLeaderboard query) : query_(std::move(query)) {}

  // Requests the first missing or stale page in [first_row, end_row). Returns when to call again
  // if no message arrives earlier.
  Instant request_rows(Session& session, size_t first_row, size_t end_row, Instant now);

  bool is_loaded() const { return loaded_; }
  const std::optional<std::string>& get_error() const { return error_; }
  // Null until the page that contains `row` has loaded.
  const pb::Entry* find_entry(size_t row) const;
  const std::optional<pb::Entry>& get_own_entry() const { return own_entry_; }
  size_t get_row_count() const { return row_count_; }

 private:
  struct Page {
    pb::Leaderboard rows;
    bool is_current = true;
  };

  void on_response(size_t page, const pb::Response& response);

  pb::GetLeaderboard query_;
  std::map<size_t, Page> pages_;
  std::optional<pb::Entry> own_entry_;
  std::optional<std::string> error_;
  size_t row_count_ = 0;
  uint32_t seen_version_ = 0;
  std::optional<Instant> refreshed_at_;
  bool loaded_ = false;
  bool request_pending_ = false;
};

// Points `query` at the leaderboard for `race_options`, or at Rating if the mode has none.
void select_leaderboard(pb::GetLeaderboard& query, const pb::Options& raced);

}  // namespace race2048::client
