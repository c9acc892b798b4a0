#include "client/screens/lobby/member_list.h"

#include "client/screens/common/common_widgets.h"

namespace race2048::client {
namespace {

using Member = pb::Room::Member;

// An inactive player has no seat either, but stays among the players with their points.
bool is_watching(const Member& member) {
  return member.role() != pb::ROLE_PLAYER && !is_inactive_player(member);
}

int get_series_rank(const pb::Room& room, const Member& member) {
  const auto& scores = room.series().scores();
  return static_cast<int>(std::ranges::find(scores, member.player().id(),
                                            [](const auto& score) { return score.player().id(); }) -
                          scores.begin());
}

std::string format_member_score(const pb::Room& room, const Member& member) {
  if (room.settings().series() == 0)
    return member.wins() > 0 ? tr_count("{} win", "{} wins", member.wins()) : "";
  const int rank = get_series_rank(room, member);
  return rank < room.series().scores_size()
             ? tr_count("{} point", "{} points", room.series().scores(rank).points())
             : "";
}

const char* get_member_status_text(const Member& member) {
  if (member.inactive()) return tr("Away");
  if (member.away()) return tr("Reconnecting");
  if (member.role() != pb::ROLE_PLAYER) return tr("Watching");
  return member.ready() ? tr("Ready") : tr("Waiting");
}

}  // namespace

void draw_members(const ui::Ui& ui, ui::ListView& view, ui::Rect panel, const Session& session,
                  const std::function<void(const pb::Player&)>& on_open) {
  const pb::Room& room = *session.get_room();
  const ui::Rect header = panel.cut_top(20, 10);
  std::string caption = tr_count("{} PLAYER", "{} PLAYERS", session.get_player_count());
  if (const int inactive_count = count_inactive_players(room); inactive_count > 0)
    caption += " · " + tr("{} AWAY", inactive_count);
  ui.draw_caption(caption, header);
  if (const uint32_t races = room.settings().series(); races > 0) {
    ui.draw_caption(is_series_complete(room)
                        ? tr("SERIES OVER")
                        : tr("RACE {0} OF {1}", room.series().played() + 1, races),
                    header, ui::Align::Right);
  }

  std::vector<std::pair<std::pair<bool, int>, const Member*>> members;
  for (const Member& member : room.members())
    members.push_back({{is_watching(member), get_series_rank(room, member)}, &member});
  std::ranges::stable_sort(members, {}, [](const auto& entry) { return entry.first; });
  std::vector<pb::Player> players;
  players.reserve(members.size());
  for (const auto& [order, member] : members) players.push_back(member->player());

  const auto draw_row = [&](size_t index, ui::Rect row, ui::RowState) {
    const Member& member = *members[index].second;
    ui.canvas.draw_surface(row, ui.theme.card, 10);
    row = row.inset_by(12, 0);
    const ui::TextStyle state{16, true, member.ready() ? ui.theme.success : ui.theme.muted,
                              ui::Align::Right};
    ui.canvas.draw_text(
        get_member_status_text(member),
        row.cut_right(std::max(58.0, ui.canvas.measure_text(get_member_status_text(member), state)),
                      10),
        state);
    if (const std::string score_text = format_member_score(room, member); !score_text.empty()) {
      ui.canvas.draw_text(
          score_text, row.cut_right(ui.canvas.measure_text(score_text, ui.get_muted_style()), 10),
          ui.get_muted_style());
    }
    draw_player(
        ui, row, member.player(), member.inactive() ? ui.get_muted_style(18) : ui.get_bold_style(),
        is_watching(member) ? Dot::Hidden : Dot::Shown, member.player().id() == room.owner_id());
  };
  const bool compact = static_cast<double>(members.size()) * 54 > panel.h;
  view.draw(ui, panel,
            {"players", members.size(), compact ? 32.0 : 46.0, compact ? 4.0 : 8.0, draw_row,
             [players = std::move(players), on_open](size_t index) { on_open(players[index]); }});
  if (members.size() > 1) return;
  panel.cut_top(46);
  draw_message(ui, panel, tr("Waiting for friends"), tr("They appear here as they join."));
}

}  // namespace race2048::client
