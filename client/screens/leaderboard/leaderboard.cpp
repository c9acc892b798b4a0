#include "client/screens/leaderboard/leaderboard.h"

#include <format>
#include <utility>

#include "client/screens/common/host_dialogs.h"
#include "client/screens/common/ranking_table.h"
#include "client/screens/common/replay_buttons.h"
#include "client/screens/leaderboard/list_filters.h"
#include "client/ui/render/board_view.h"
#include "shared/base/calendar.h"
#include "shared/wire/convert.h"
#include "shared/wire/leaderboard_keys.h"

namespace race2048::client {
namespace {

using ui::Align;
using ui::Rect;

}  // namespace

LeaderboardScreen::LeaderboardScreen(const ScreenContext& context) : Screen(context) {
  reload_pages();
}

void LeaderboardScreen::on_update(Seconds /*step*/) {
  if (get_state().get_connection_error() || !get_connection().is_intent_complete()) return;
  emit_action(action::FetchLeaderboardRows{pages_, list_view_.get_visible_begin(),
                                           list_view_.get_visible_end()});
  const auto& own = pages_->get_own_entry();
  if (own && !std::exchange(found_own_row_, true) &&
      own->performance().rank() <= limits::kMaxPageRows)
    list_view_.select_row(own->performance().rank() - 1);
}

std::string LeaderboardScreen::get_title() const {
  if (!pages_->is_loaded()) return tr("Leaderboard");
  return std::format("{}, {}", tr("Leaderboard"),
                     tr_count("{} player", "{} players", pages_->get_row_count()));
}

void LeaderboardScreen::lay_out_page(const ui::Ui& ui, Rect page) {
  lay_out_heading(ui, page);
  lay_out_list_filters(ui, page, query_, [this] { reload_pages(); });

  auto error = get_state().get_connection_error();
  if (!error) error = pages_->get_error();
  if (error) {
    Rect panel = ui.draw_panel(page).make_centred(page.w, 220);
    const auto retry = [this] {
      if (is_opened_from_home()) emit_action(action::RetryConnection());
      reload_pages();
    };
    ui.draw_button(panel.cut_bottom(52).make_centred(200, 52),
                   {"retry", tr("Try again"), retry, ui::ButtonKind::Primary});
    return draw_message(ui, panel, tr("The leaderboard is out of reach"), *error);
  }
  if (pages_->get_row_count() == 0) {
    const Rect panel = ui.draw_panel(page);
    if (!pages_->is_loaded()) return;
    return draw_message(
        ui, panel, tr("Nobody is on this list yet"),
        query_.measure() == pb::MEASURE_MEAN_OF_FIVE
            ? tr("It takes five races in a row. One that is not finished counts as ten minutes.")
            : tr("Play with these settings, and the top spot is yours."));
  }
  const Rect side = ui.canvas.is_portrait()
                        ? page.cut_bottom(std::min(page.h * 0.42, 400.0), 16)
                        : page.cut_right(std::clamp(page.w * 0.3, 300.0, 400.0), 20);
  lay_out_entries(ui, ui.draw_panel(page));
  const Rect detail = ui.draw_panel(side);
  if (const pb::Entry* entry = pages_->find_entry(list_view_.get_selected_index()))
    lay_out_detail(ui, detail, *entry);
  if (pages_->find_entry(list_view_.get_visible_begin()) == nullptr ||
      pages_->find_entry(list_view_.get_visible_end() - 1) == nullptr)
    ui.canvas.request_redraw(Millis(50));
}

std::string LeaderboardScreen::get_default_control_id() const {
  return get_state().get_connection_error() || pages_->get_error() ? "retry" : "mode";
}

void LeaderboardScreen::on_back() {
  if (is_opened_from_home()) return emit_action(action::ReturnHome());
  emit_action(action::CloseRoute());
}

bool LeaderboardScreen::is_opened_from_home() const {
  const auto& intent = get_state().intent;
  return intent && intent->kind == ConnectIntent::Kind::Leaderboard;
}

void LeaderboardScreen::reload_pages() {
  emit_action(action::ChangeViewState{
      [query = query_](ViewState& view) { view.leaderboard_query = query; }});
  pages_ = std::make_shared<LeaderboardPages>(query_);
  list_view_ = {};
  found_own_row_ = false;
}

void LeaderboardScreen::lay_out_heading(const ui::Ui& ui, Rect& page) {
  Rect line = draw_heading(ui, page, tr("Leaderboard"), "");
  line = line.make_centred(line.w, 40);
  const auto period =
      static_cast<size_t>(std::ranges::find(kPeriods, query_.period()) - kPeriods.begin());
  const auto pick_period = [this](size_t index) {
    query_.set_period(kPeriods[index]);
    reload_pages();
  };
  const auto pick_kind = [this](size_t index) {
    query_.set_bots(index == 1);
    reload_pages();
  };
  const bool portrait = ui.canvas.is_portrait();
  Rect below = portrait ? page.cut_top(40, 12) : Rect();
  Rect& choices = portrait ? below : line;
  const Align side = portrait ? Align::Left : Align::Right;
  ui.draw_choice(choices,
                 {"period", {tr("Today"), tr("This week"), tr("All time")}, period, pick_period},
                 side);
  if (query_.measure() != pb::MEASURE_RATING)
    ui.draw_choice(choices,
                   {"kind", {tr("People"), tr("Bots")}, query_.bots() ? 1U : 0U, pick_kind}, side);

  const ConnectionController* connection = get_state().connection;
  const pb::Welcome* welcome =
      connection != nullptr ? connection->get_session().get_welcome() : nullptr;
  const std::string server = welcome != nullptr      ? welcome->server_name()
                             : connection != nullptr ? format_address(connection->get_address())
                                                     : "";
  if (!is_opened_from_home() || get_state().known_servers.get_leaderboard_servers().size() < 2) {
    line.y += 5.5;  // Onto the heading's baseline.
    ui.canvas.draw_text(server, line, ui.get_muted_style(18));
    return;
  }
  const bool own = connection == nullptr || !connection->get_intent().server;
  const ui::Button next{"server", own ? tr("This computer") : server,
                        [this] { show_next_server(); }, ui::ButtonKind::OnPage, tr("change")};
  ui.draw_button(line.cut_left(std::min(line.w, ui.measure_button_width(next, line.h))), next);
}

void LeaderboardScreen::lay_out_entries(const ui::Ui& ui, Rect panel) {
  RankingColumns columns{.when = true};
  if (query_.measure() == pb::MEASURE_MEAN_OF_FIVE)
    columns = {.time = tr_noop("MEAN"), .score = false, .when = true};
  if (query_.measure() == pb::MEASURE_RATING)
    columns = {.time = nullptr, .score = false, .rating = true, .when = true};
  if (query_.options().mode() == pb::MODE_SOLO) columns.time = nullptr;

  const WallTime now = get_state().wall_time;
  const auto& own = pages_->get_own_entry();
  const auto draw_entry = [&](const pb::Entry& entry, const Rect& area, bool selected) {
    const bool is_own =
        own && entry.performance().player().id() == own->performance().player().id();
    const std::string when =
        format_relative_date(WallTime(std::chrono::seconds(entry.played_at())), now);
    draw_ranking_row(ui, area, columns, {entry.performance(), is_own, when, entry.rating()},
                     selected);
  };
  draw_ranking_heading(ui, panel, columns);

  // If the list scrolls, pin the player's own row below it. Activating that row scrolls to its
  // index.
  if (own && static_cast<double>(pages_->get_row_count()) * kRankingRowHeight > panel.h) {
    const Rect pinned = panel.cut_bottom(kRankingRowHeight, 4);
    const auto jump = [this, row = own->performance().rank() - 1] { list_view_.select_row(row); };
    ui.canvas.fill_rect(pinned, ui.theme.control, 8);
    if (ui.controls.add({"own", pinned, jump}).focused) ui.draw_focus_ring(pinned.inset_by(2), 7);
    draw_entry(*own, pinned, false);
  }
  const auto draw_row = [&](size_t index, const Rect& area, ui::RowState state) {
    if (const pb::Entry* entry = pages_->find_entry(index))
      draw_entry(*entry, area, state.selected);
  };
  list_view_.draw(ui, panel, {"entries", pages_->get_row_count(), kRankingRowHeight, 0, draw_row});
}

void LeaderboardScreen::lay_out_detail(const ui::Ui& ui, Rect panel, const pb::Entry& entry) {
  const pb::Performance& performance = entry.performance();
  Rect buttons = panel.cut_bottom(46, 12);
  if (get_state().admin_client != nullptr && query_.measure() != pb::MEASURE_RATING) {
    const ui::Button strike{
        "strike", tr("Strike"),
        [this, entry] { open_confirm_dialog(make_strike_dialog(*this, entry)); },
        ui::ButtonKind::OnPanel};
    ui.draw_button(buttons.cut_right(ui.measure_button_width(strike, buttons.h), 12), strike);
  }
  ui.draw_button(buttons, {"player", tr("Player page"),
                           bind_action(action::OpenRoute{PlayerRoute{performance.player().id()}}),
                           ui::ButtonKind::OnPanel});

  Rect above = panel.cut_bottom(46, 12);
  // Racing a ghost would take the player out of a room that others are in.
  if (query_.measure() != pb::MEASURE_RATING && !get_session().has_other_members()) {
    ui.draw_button(above.cut_right(above.w * 0.55, 12),
                   make_replay_button(*this, ReplayPurpose::Ghost, entry.race_id(),
                                      performance.player().id()));
  }
  ui.draw_button(above, make_replay_button(*this, ReplayPurpose::Watch, entry.race_id(),
                                           performance.player().id()));

  Rect line = panel.cut_top(30, 10);
  const std::string moves = tr_count("{} move", "{} moves", performance.moves());
  ui.canvas.draw_text(moves,
                      line.cut_right(ui.canvas.measure_text(moves, ui.get_muted_style(17)), 10),
                      ui.get_muted_style(17));
  ui.canvas.draw_text(performance.player().name(), line, ui.get_bold_style(24));
  const double side = std::min(panel.w, panel.h);
  if (const auto board = read_board(performance.board()))
    return ui::draw_static_board(ui.canvas, *board, panel.make_centred(side, side));
  draw_message(ui, panel, tr("Sealed tiles"), tr("The seed stays sealed until tomorrow."));
}

void LeaderboardScreen::show_next_server() {
  const std::vector<KnownServer> servers = get_state().known_servers.get_leaderboard_servers();
  const auto shown = get_state().intent.value_or(ConnectIntent()).server;
  const auto index = std::ranges::find(servers, shown, &KnownServer::address) - servers.begin();
  emit_action(action::Connect{
      {ConnectIntent::Kind::Leaderboard, servers[(index + 1) % servers.size()].address}});
  reload_pages();
}

}  // namespace race2048::client
