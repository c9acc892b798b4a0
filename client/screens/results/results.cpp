#include "client/screens/results/results.h"

#include <format>

#include "client/model/ghost_result.h"
#include "client/screens/common/chart.h"
#include "client/screens/common/ranking_table.h"
#include "client/screens/common/ready_button.h"
#include "client/screens/common/replay_buttons.h"
#include "client/screens/common/start_status.h"
#include "client/ui/render/board_view.h"
#include "shared/base/format.h"
#include "shared/wire/convert.h"

namespace race2048::client {
namespace {

using ui::Rect;

// A spectator display may be unattended, so it advances to the podium automatically.
constexpr Millis kAutoPodiumDelay{8000};
constexpr uint32_t kChartedPlaces = 8;
constexpr Millis kArrowKeyGuardTime{600};
constexpr double kMaxRowHeight = 66;

// Null for a reason that the room's options already made plain.
const char* describe_exclusion(pb::Exclusion exclusion) {
  switch (exclusion) {
    case pb::EXCLUSION_NO_LIMITS:
      return tr("Saved. A race with no limits is not ranked.");
    case pb::EXCLUSION_PRACTICE:  // Of the games that have results, only a repeated daily is.
    case pb::EXCLUSION_REPEATED_DAILY:
      return tr("Saved. Only your first attempt of the day is listed.");
    case pb::EXCLUSION_GHOST:
      return tr("Saved. A race on known tiles is not ranked.");
    case pb::EXCLUSION_INTERRUPTED:
      return tr("Saved. A race that was interrupted is not ranked.");
    case pb::EXCLUSION_VOID:
      return tr("Saved. It counts for no rating or series.");
    case pb::EXCLUSION_NO_RIVAL:
      return tr("Saved. With no other person, it is not rated.");
    case pb::EXCLUSION_NOT_PLAYED:
      return tr("Saved. A result with no points is not listed.");
    default:
      return nullptr;
  }
}

}  // namespace

ResultsScreen::ResultsScreen(const ScreenContext& context) : Screen(context) {
  if (get_ghost() != nullptr)
    results_with_ghost_ =
        add_ghost_to_results(get_outcome().results, get_ghost()->replay, get_ghost()->player);
  for (int index = 0; index < get_results().standings_size(); ++index) {
    if (get_results().standings(index).player().id() == get_session().get_player_id())
      standings_.select_row(index);
  }
}

void ResultsScreen::on_update(Seconds /*step*/) {
  emit_action(action::ShowNewChatLine());
  if (!get_session().has_seat() && is_series_complete(*get_session().get_room()) &&
      get_time() >= shown_at_ + kAutoPodiumDelay)
    on_back();
  if (leaderboard_ || get_outcome().save_state != RaceOutcome::SaveState::Saved ||
      !get_mode_info(get_outcome().options.mode).has_leaderboard)
    return;
  leaderboard_ = std::make_shared<pb::Leaderboard>();
  pb::GetLeaderboard query;
  *query.mutable_options() = to_proto(get_outcome().options);
  query.set_period(is_daily() ? pb::PERIOD_TODAY : pb::PERIOD_ALL_TIME);
  query.set_limit(1);
  emit_action(make_query(&Session::request_leaderboard, query,
                         [leaderboard = leaderboard_](const pb::Response& response) {
                           *leaderboard = response.leaderboard();
                         }));
}

std::string ResultsScreen::get_title() const {
  return get_outcome().save_state == RaceOutcome::SaveState::Saved ? tr("Results")
                                                                   : tr("Saving results");
}

// Ignores arrow keys left over from the race, which would move the focus off Rematch.
bool ResultsScreen::on_input(const ui::Input& input) {
  const auto key = ui::get_key(input);
  const bool arrow =
      key == ui::Key::Up || key == ui::Key::Down || key == ui::Key::Left || key == ui::Key::Right;
  if (!arrow || get_time() >= last_move_key_at_ + kArrowKeyGuardTime) return false;
  last_move_key_at_ = get_time();
  return true;
}

void ResultsScreen::lay_out_page(const ui::Ui& ui, Rect page) {
  if (!get_session().has_seat() && is_series_complete(*get_session().get_room()))
    ui.canvas.request_redraw(Millis(500));
  lay_out_start_status(ui, *this, page);
  Rect buttons = page.cut_bottom(60, 20);
  const bool portrait = ui.canvas.is_portrait();
  Rect side = portrait ? page.cut_bottom(400, 16)
                       : page.cut_right(std::clamp(page.w * 0.4, 340.0, 560.0), 20);
  const double main_width = std::min(side.w, 440.0);

  ui.canvas.draw_text(get_caption(), page.cut_top(24), {16, true, ui.theme.muted});
  ui.canvas.draw_text(
      get_headline(), page.cut_top(66),
      ui.get_bold_style(std::min(
          52.0, 51 * page.w / ui.canvas.measure_text(get_headline(), ui.get_bold_style(52)))));
  const bool delayed = get_outcome().save_state == RaceOutcome::SaveState::Delayed;
  ui.canvas.draw_text(
      get_save_status_text(), page.cut_top(28, 22),
      {page.w < 600 ? 16.0 : 18.0, delayed, delayed ? ui.theme.accent : ui.theme.muted});
  lay_out_standings(ui, ui.draw_panel(page, 16));
  lay_out_detail(ui,
                 ui.draw_panel(side.cut_bottom(std::clamp(side.h * 0.38, 164.0, 230.0), 16), 16));
  lay_out_chart(ui, ui.draw_panel(side));

  ui.draw_buttons(buttons,
                  {{"lobby", is_single_player() ? tr("Home") : tr("Lobby"), [this] { on_back(); }},
                   make_secondary_button(*this)});
  ui.draw_button(buttons.cut_right(std::min(main_width, buttons.w)), make_main_button());
}

void ResultsScreen::on_back() {
  if (is_single_player()) return emit_action(action::ReturnHome());
  emit_action(action::CloseRoute());
}

const pb::Performance& ResultsScreen::get_selected_standing() const {
  const auto& standings = get_results().standings();
  return standings[std::min(static_cast<int>(standings_.get_selected_index()),
                            standings.size() - 1)];
}

std::string ResultsScreen::get_caption() const {
  const pb::Room& room = *get_session().get_room();
  std::string race = describe_options(get_outcome().options);
  if (room.series().played() == 0 || get_outcome().results.is_void()) return race;
  return race + " · " + tr("Race {0} of {1}", room.series().played(), room.settings().series());
}

std::string ResultsScreen::get_headline() const {
  const auto& standings = get_results().standings();
  const auto& own = get_outcome().own;
  if (get_outcome().results.called_off()) return tr("Ended by the host");
  if (results_with_ghost_ && standings[1].rank() == 1) return tr("A dead heat");
  if (results_with_ghost_)
    return standings[0].player().id() != 0 ? tr("You beat the ghost!") : tr("The ghost wins");
  if (standings[0].left() || (standings[0].moves() == 0 && !standings.rbegin()->left()))
    return tr("No winner");
  if (!own) return tr("{} wins!", standings[0].player().name());
  if (standings.size() == 1) return own->time_ms() > 0 ? tr("Finished!") : tr("Time is up");
  return own->rank() == 1 ? tr("You win!") : tr("You came {}", format_ordinal(own->rank()));
}

std::string ResultsScreen::get_save_status_text() const {
  if (get_outcome().save_state == RaceOutcome::SaveState::Pending) return tr("Saving…");
  if (get_outcome().save_state == RaceOutcome::SaveState::Delayed)
    return tr("Not saved yet: the server cannot write to its database, and keeps trying.");
  const auto found = get_outcome().records.find(get_session().get_player_id());
  const pb::Record record = found != get_outcome().records.end() ? found->second : pb::Record();
  // A spectator has no record.
  if (const char* text = describe_exclusion(get_outcome().results.is_void() ? pb::EXCLUSION_VOID
                                                                            : record.not_listed()))
    return text;
  if (!get_outcome().own || !leaderboard_ || !leaderboard_->has_own() ||
      leaderboard_->own().performance().time_ms() == 0) {
    const char* text = describe_exclusion(record.not_rated());
    return text != nullptr ? text : tr("Saved.");
  }
  const std::string rank = format_ordinal(leaderboard_->own().performance().rank());
  if (is_daily()) return tr("Saved. You are {0} of {1} today.", rank, leaderboard_->total());
  if (leaderboard_->own().race_id() == get_outcome().results.race_id())
    return tr("Saved. A personal best, and {} on this server.", rank);
  return tr("Saved. Your best is still {} on this server.", rank);
}

ui::Button ResultsScreen::make_main_button() {
  constexpr auto kPrimary = ui::ButtonKind::Primary;
  const pb::Room& room = *get_session().get_room();
  if (is_daily())
    return {"ready", tr("Play again"), bind_action(make_request(&Session::play_daily)), kPrimary,
            tr("not listed")};
  if (get_ghost() != nullptr) {
    const auto play_again = bind_action(
        make_request(&Session::play_ghost, get_ghost()->replay->race_id, get_ghost()->player));
    return {"ready", tr("Play again"), play_again, kPrimary};
  }
  if (is_single_player()) return {"ready", tr("Home"), [this] { on_back(); }, kPrimary};
  if (is_series_complete(room))
    return {"ready", tr("See the podium"), [this] { on_back(); }, kPrimary};
  const char* label =
      get_outcome().own && room.settings().series() == 0 ? tr("Rematch") : tr("Next race");
  return make_rematch_button(*this, label);
}

void ResultsScreen::lay_out_standings(const ui::Ui& ui, Rect panel) {
  const auto& standings = get_results().standings();
  const auto& records = get_outcome().records;
  const bool rated =
      std::ranges::any_of(records, [](const auto& record) { return record.second.rating() > 0; });
  Rect buttons = panel.cut_bottom(40, 8);
  const bool is_ghost_selected =
      get_ghost() != nullptr && get_selected_standing().player().id() == 0;
  const std::string race_id =
      is_ghost_selected ? get_ghost()->replay->race_id : get_outcome().results.race_id();
  const uint64_t player =
      is_ghost_selected ? get_ghost()->player : get_selected_standing().player().id();
  if (!get_outcome().is_seed_secret() && !get_outcome().results.is_void()) {
    ui.draw_buttons(buttons, {make_replay_button(*this, ReplayPurpose::Watch, race_id, player),
                              make_replay_button(*this, ReplayPurpose::Review, race_id, player)});
  }
  const RankingColumns columns{.colours = true, .rating = rated};
  draw_ranking_heading(ui, panel, columns);
  const auto draw_row = [&](size_t index, const Rect& area, ui::RowState state) {
    const pb::Performance& standing = standings[static_cast<int>(index)];
    const auto found = records.find(standing.player().id());
    const pb::Record record = found != records.end() ? found->second : pb::Record();
    draw_ranking_row(ui, area, columns,
                     {standing, standing.player().id() == get_session().get_player_id(), "",
                      record.rating(), record.rating_change(), record.personal_best()},
                     state.selected);
  };
  const double height =
      std::clamp(std::floor(panel.h / standings.size()), kRankingRowHeight, kMaxRowHeight);
  standings_.draw(ui, panel,
                  {"standings", static_cast<size_t>(standings.size()), height, 0, draw_row});
}

void ResultsScreen::lay_out_chart(const ui::Ui& ui, Rect panel) const {
  ui.draw_caption(tr("SCORE OVER TIME"), panel.cut_top(18, 6));
  const pb::Results& results = this->get_results();
  const double duration = results.duration_ms();
  const auto make_line = [&](const pb::Performance& standing, bool bold) {
    Chart::Line line{.colour = ui.theme.get_player_colour(standing.player().colour()),
                     .bold = bold};
    for (const uint64_t score : standing.scores()) {
      line.points.push_back(
          {std::min(static_cast<double>(line.points.size()) * results.step_ms(), duration),
           static_cast<double>(score)});
    }
    return line;
  };
  Chart chart;
  for (const pb::Performance& standing : results.standings()) {
    const bool charted = standing.rank() <= kChartedPlaces ||
                         standing.player().id() == get_session().get_player_id();
    if (charted && &standing != &get_selected_standing())
      chart.lines.push_back(make_line(standing, false));
  }
  chart.lines.push_back(make_line(get_selected_standing(), true));
  uint64_t step = 5;
  for (const uint64_t longer : {10, 15, 30, 60, 120, 1000000})
    step = duration > 4500.0 * static_cast<double>(step) ? longer : step;
  for (uint64_t second = 0; second * 1000 <= results.duration_ms(); second += step) {
    chart.x_labels.emplace_back(second * 1000, std::format("{}:{:02}", second / 60, second % 60));
  }
  draw_chart(ui, panel, chart);
}

void ResultsScreen::lay_out_detail(const ui::Ui& ui, Rect panel) const {
  const double side = std::min(panel.h, panel.w * 0.42);
  if (const auto board = read_board(get_selected_standing().board()))
    ui::draw_static_board(ui.canvas, *board, panel.cut_left(side, 16).make_centred(side, side));
  ui.canvas.draw_text(get_selected_standing().player().name(), panel.cut_top(26),
                      ui.get_bold_style(21));
  ui.canvas.draw_text(tr_count("{} move", "{} moves", get_selected_standing().moves()),
                      panel.cut_top(22), ui.get_muted_style());

  const bool secret = get_outcome().is_seed_secret();
  const bool fair = get_outcome().seed_verified || secret;
  const char* verification_text = secret ? tr("The seed stays sealed until tomorrow.")
                                  : fair ? tr("The seed matches its seal from before the start.")
                                         : tr("The seed does not match its seal.");
  ui.canvas.draw_paragraph(verification_text,
                           panel.cut_bottom(ui.canvas.measure_paragraph_height(
                               verification_text, panel.w, ui.get_muted_style(14))),
                           ui.get_muted_style(14));
  ui.canvas.draw_text(secret ? tr("Sealed tiles")
                      : fair ? tr("Fair tiles")
                             : tr("Unfair tiles"),
                      panel.cut_bottom(24), {17, true, fair ? ui.theme.success : ui.theme.accent});
}

}  // namespace race2048::client
