// Ranked performances as a table: for results and leaderboards.
#pragma once

#include "client/screens/common/common_widgets.h"

namespace race2048::client {

inline constexpr double kRankingRowHeight = 52;

// Which columns a table has, after the rank and the player.
struct RankingColumns {
  bool colours = false;                // As in a race.
  const char* time = tr_noop("TIME");  // Its heading, or null for none.
  bool score = true;
  bool rating = false;
  bool when = false;
};

struct RankingRow {
  const pb::Performance& performance;
  bool is_own = false;
  std::string played_at;
  uint32_t rating = 0;
  int32_t rating_change = 0;
  bool personal_best = false;
};

// Cuts the heading off the top of `panel`.
void draw_ranking_heading(const ui::Ui& ui, ui::Rect& panel, const RankingColumns& visible_columns);
void draw_ranking_row(const ui::Ui& ui, const ui::Rect& area, const RankingColumns& visible_columns,
                      const RankingRow& row, bool selected);

// Such as "1,562 +18", at the right of `area`; a dash for no rating.
void draw_rating(const ui::Ui& ui, ui::Rect area, uint32_t rating, int32_t change,
                 const ui::TextStyle& style);

}  // namespace race2048::client
