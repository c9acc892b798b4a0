#include "client/model/leaderboard_pages.h"

#include <algorithm>

#include "shared/wire/errors.h"
#include "shared/wire/limits.h"

namespace race2048::client {
namespace {

constexpr Millis kMinRefreshInterval{500};
// Daily and weekly periods roll over without a change notification.
constexpr Millis kMaxRefreshInterval{60000};
constexpr size_t kMaxCachedPages = 50;

}  // namespace

Instant LeaderboardPages::request_rows(Session& session, size_t first_row, size_t end_row,
                                       Instant now) {
  if (request_pending_ || error_ || !session.is_online()) return kNever;
  const Millis interval = seen_version_ != session.get_leaderboard_version() ? kMinRefreshInterval
                                                                             : kMaxRefreshInterval;
  const Instant refresh_at = refreshed_at_ ? *refreshed_at_ + interval : now;
  if (now >= refresh_at) {
    for (auto& [number, page] : pages_) page.is_current = false;
    seen_version_ = session.get_leaderboard_version();
    refreshed_at_ = now;
  }

  const size_t first = first_row / limits::kMaxPageRows;
  const size_t last = std::max(
      first, (std::max<size_t>(std::min(end_row, row_count_), 1) - 1) / limits::kMaxPageRows);
  if (pages_.size() > kMaxCachedPages)
    std::erase_if(pages_,
                  [&](const auto& page) { return page.first < first || page.first > last; });
  for (size_t page = first; page <= last; ++page) {
    if (const auto cached = pages_.find(page); cached != pages_.end() && cached->second.is_current)
      continue;
    request_pending_ = true;
    query_.set_offset(static_cast<uint32_t>(page * limits::kMaxPageRows));
    query_.set_watch(true);
    session.request_leaderboard(
        query_, std::bind_front(&LeaderboardPages::on_response, shared_from_this(), page));
    return kNever;
  }
  return refresh_at;
}

const pb::Entry* LeaderboardPages::find_entry(size_t row) const {
  const auto page = pages_.find(row / limits::kMaxPageRows);
  const auto index = static_cast<int>(row % limits::kMaxPageRows);
  if (page == pages_.end() || index >= page->second.rows.entries_size()) return nullptr;
  return &page->second.rows.entries(index);
}

void LeaderboardPages::on_response(size_t page, const pb::Response& response) {
  request_pending_ = false;
  if (response.error().code() == pb::ERROR_OFFLINE) return;
  loaded_ = true;
  if (response.has_error()) error_ = translate_error(response.error());
  const pb::Leaderboard& rows = response.leaderboard();
  own_entry_ = rows.has_own() ? std::optional(rows.own()) : std::nullopt;
  row_count_ = rows.total();
  pages_[page] = {rows};
}

void select_leaderboard(pb::GetLeaderboard& query, const pb::Options& raced) {
  *query.mutable_options() = raced;
  query.mutable_options()->clear_no_limits();
  query.mutable_options()->clear_practice();
  query.mutable_options()->clear_ghost();
  const bool listed = get_mode_info(static_cast<ModeKind>(raced.mode())).has_leaderboard;
  query.set_measure(listed ? pb::MEASURE_BEST : pb::MEASURE_RATING);
  if (!listed) query.clear_bots();
  if (raced.mode() == pb::MODE_DAILY) query.set_period(pb::PERIOD_TODAY);
}

}  // namespace race2048::client
