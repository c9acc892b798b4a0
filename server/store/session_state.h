// What queries keep in memory between calls. Only the store's thread uses it.
#pragma once

#include <cstdint>
#include <deque>
#include <string>

namespace race2048::server {

// A replay file that a client is fetching piece by piece: `head`, the stored log, then `tail`.
struct ReplayDownload {
  std::string race_id;
  int64_t race = 0;
  std::string head;
  size_t log_size = 0;
  std::string tail;
  size_t next_offset = 0;
  size_t buffer_offset = 0;
  std::string buffer;  // Part of the file, from `buffer_offset`.
};

struct SessionState {
  std::deque<ReplayDownload> downloads;  // The most recently used first.
  bool is_journal_recovered = false;
  bool are_skeletons_refreshed = false;
  bool has_background_work = true;  // See background_work.h.
};

}  // namespace race2048::server
