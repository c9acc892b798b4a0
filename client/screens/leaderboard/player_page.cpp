#include "client/screens/leaderboard/player_page.h"

#include "client/screens/common/chart.h"
#include "client/screens/common/host_dialogs.h"
#include "client/screens/common/ranking_table.h"
#include "client/screens/common/replay_buttons.h"
#include "shared/base/calendar.h"
#include "shared/base/format.h"
#include "shared/wire/convert.h"
#include "shared/wire/errors.h"

namespace race2048::client {

using ui::Align;
using ui::Rect;

void PlayerScreen::on_update(Seconds /*step*/) {
  constexpr size_t kPrefetchRows = 20;
  const std::optional<pb::PlayerPage>& loaded_page = page_state_->page;
  const bool has_enough_rows =
      loaded_page &&
      (!loaded_page->more() || loaded_page->history().empty() ||
       std::cmp_greater(loaded_page->history_size(), history_.get_visible_end() + kPrefetchRows));
  if (has_enough_rows || page_state_->error || !get_session().is_online() ||
      std::exchange(page_state_->request_pending, true))
    return;

  pb::GetPlayer query;
  query.set_player_id(player_id_);
  if (loaded_page) query.set_before(loaded_page->history().rbegin()->entry().result_id());
  emit_action(make_query(&Session::request_player_page, query,
                         [page_state = page_state_](const pb::Response& response) {
                           page_state->request_pending = false;
                           if (response.error().code() == pb::ERROR_OFFLINE) return;
                           if (response.has_error())
                             page_state->error = translate_error(response.error());
                           std::optional<pb::PlayerPage>& page = page_state->page;
                           const pb::PlayerPage& received_page = response.player_page();
                           if (!page) return static_cast<void>(page = received_page);
                           page->mutable_history()->MergeFrom(received_page.history());
                           page->set_more(received_page.more());
                         }));
}

void PlayerScreen::lay_out_page(const ui::Ui& ui, Rect page) {
  if (const auto& error = page_state_->error) return draw_message(ui, page, get_title(), *error);
  const std::optional<pb::PlayerPage>& loaded_page = page_state_->page;
  if (!loaded_page) return;
  const Rect line = draw_heading(ui, page, loaded_page->player().name(),
                                 loaded_page->player().bot() ? tr("BOT") : "");
  if (get_state().admin_client != nullptr)
    lay_out_host_buttons(ui, line.make_centred(line.w, 42), *loaded_page);

  Rect side = ui.canvas.is_portrait() ? page.cut_top(340, 16)
                                      : page.cut_left(std::max(page.w * 0.36, 350.0), 16);
  draw_stats(ui, side.cut_top(86, 16), *loaded_page);
  Rect panel = ui.draw_panel(side);
  ui.draw_caption(tr("RATING, RACE BY RACE"), panel.cut_top(18, 6));
  if (loaded_page->ratings().empty()) {
    draw_message(ui, panel, tr("No rating yet"),
                 tr("From races between two or more people, on 4×4 Classic."));
  } else {
    Chart::Line ratings{.colour = ui.theme.accent, .bold = true};
    for (const uint32_t rating : loaded_page->ratings())
      ratings.points.push_back(
          {static_cast<double>(ratings.points.size()), static_cast<double>(rating)});
    draw_chart(ui, panel, {.lines = {ratings}, .from_zero = false});
  }
  lay_out_history(ui, ui.draw_panel(page, 16), *loaded_page);
}

void PlayerScreen::lay_out_host_buttons(const ui::Ui& ui, Rect line, const pb::PlayerPage& page) {
  const auto draw_host_button = [&](const ui::Button& button) {
    ui.draw_button(line.cut_right(ui.measure_button_width(button, line.h), 12), button);
  };
  const std::string& name = page.player().name();
  if (page.player().id() != get_session().get_player_id()) {
    draw_host_button({"ban", get_state().admin_client->is_banned(name) ? tr("Unban") : tr("Ban"),
                      [this, name] { open_confirm_dialog(make_ban_dialog(*this, name)); }});
  }
  if (std::cmp_greater_equal(history_.get_selected_index(), page.history_size())) return;
  draw_host_button(
      {"strike", tr("Strike"),
       [this, entry = page.history(static_cast<int>(history_.get_selected_index())).entry()] {
         open_confirm_dialog(make_strike_dialog(
             *this, entry, [page_state = page_state_] { page_state->page.reset(); }));
       }});
}

void PlayerScreen::draw_stats(const ui::Ui& ui, Rect area, const pb::PlayerPage& page) {
  const double width = ui::divide_length(area.w, 3, 12);
  const auto draw_stat = [&](const char* caption, const std::string& value) {
    Rect card = ui.draw_panel(area.cut_left(width, 12), 14);
    ui.draw_caption(caption, card.cut_top(18, 4));
    ui.canvas.draw_text(value, card, ui.get_bold_style(28));
  };
  draw_stat(tr("RATING"), page.ratings().empty() ? "–" : format_score(*page.ratings().rbegin()));
  draw_stat(tr("GAMES"), format_score(page.games()));
  draw_stat(tr("WINS"), format_score(page.wins()));
}

void PlayerScreen::lay_out_history(const ui::Ui& ui, Rect panel, const pb::PlayerPage& page) {
  if (page.history().empty()) return draw_message(ui, panel, tr("No games yet"), "");
  Rect buttons = panel.cut_bottom(40, 8);
  const WallTime now = get_state().wall_time;
  const auto draw_row = [&](size_t index, Rect row, ui::RowState state) {
    const pb::PlayerPage::Game& played = page.history(static_cast<int>(index));
    const pb::Entry& entry = played.entry();
    const pb::Performance& result = entry.performance();
    if (state.selected) ui.canvas.draw_surface(row, ui.theme.card, 8);
    row = row.inset_by(12, 6);
    Rect top = row.cut_top(24);
    if (entry.rating() > 0)
      draw_rating(ui, row.cut_right(100), entry.rating(), entry.rating_change(),
                  ui.get_muted_style(16));
    ui.canvas.draw_text(format_score(result.score()), top.cut_right(100),
                        ui.get_bold_style().with_alignment(Align::Right));
    ui.canvas.draw_text(describe_options(read_options(played.options()).value()), top,
                        ui.get_bold_style());

    std::string detail =
        format_relative_date(WallTime(std::chrono::seconds(entry.played_at())), now);
    if (played.racers() > 1)
      detail += " · " + tr("{0} of {1}", format_ordinal(result.rank()), played.racers());
    if (result.left() || result.time_ms() > 0)
      detail += " · " + (result.left() ? tr("left") : format_tenths(Millis(result.time_ms())));
    ui.canvas.draw_text(detail, row, ui.get_muted_style());
  };
  history_.draw(ui, panel, {"history", static_cast<size_t>(page.history_size()), 56, 0, draw_row});
  const pb::Entry& selected_entry =
      page.history(static_cast<int>(history_.get_selected_index())).entry();
  ui.draw_buttons(buttons, {make_replay_button(*this, ReplayPurpose::Watch,
                                               selected_entry.race_id(), page.player().id()),
                            make_replay_button(*this, ReplayPurpose::Review,
                                               selected_entry.race_id(), page.player().id())});
}

}  // namespace race2048::client
