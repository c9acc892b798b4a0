#include "client/screens/solo/solo.h"

#include <format>

#include "client/screens/common/common_widgets.h"
#include "client/screens/common/replay_buttons.h"
#include "client/screens/solo/solo_menu.h"
#include "shared/base/format.h"
#include "shared/bot/bot.h"
#include "shared/wire/convert.h"

namespace race2048::client {
namespace {

using ui::Align;
using ui::ButtonKind;
using ui::Command;
using ui::Rect;
using Sound = ui::Sound::Kind;

constexpr Seconds kReadyTime{0.6};
constexpr Seconds kIntroDuration{1.2};
constexpr Seconds kCardDelay{0.6};

}  // namespace

void SoloScreen::on_update(Seconds step) {
  confetti_.update(step);
  since_move_ += step;
  if (intro_elapsed_ && !has_dialog()) {
    const Seconds elapsed = *intro_elapsed_ + step;
    if (*intro_elapsed_ < kReadyTime && elapsed >= kReadyTime) play_sound({Sound::Go});
    intro_elapsed_ = elapsed < kIntroDuration ? std::optional(elapsed) : std::nullopt;
  }
  if (const RaceView* race = get_session().get_race(); race != nullptr && !is_switching()) {
    if (std::exchange(seen_generation_, get_session().get_race_generation()) !=
        get_session().get_race_generation())
      begin_game(*race);
    update_game_state(*race);
  }
  own_board_.update(lane_, step);
}

std::string SoloScreen::get_title() const {
  const SoloPhase phase = get_phase();
  const std::string state = phase == SoloPhase::Won    ? tr("You win!")
                            : phase == SoloPhase::Over ? tr("Game over")
                                                       : describe_goal(options_);
  return std::format("{}, {}", state, format_score(lane_.score));
}

bool SoloScreen::on_input(const ui::Input& input) {
  if (is_switching()) return false;
  const auto* press = std::get_if<ui::KeyPress>(&input);
  // Undo, alone among the commands, repeats while its key is held.
  const bool undoes = press != nullptr && press->command == Command::Undo;
  if (undoes || ui::get_command(input) == Command::NewGame) {
    undoes ? undo_move() : start_new_game();
    return true;
  }
  if (get_phase() != SoloPhase::Playing) return false;
  if (press != nullptr) intro_elapsed_.reset();
  if (options_.practice &&
      (ui::get_key(input) == ui::Key::Space || ui::get_key(input) == ui::Key::Enter)) {
    show_hint();
    return true;
  }
  return own_board_.handle_input(input);
}

void SoloScreen::lay_out_page(const ui::Ui& ui, Rect page) {
  std::vector<Stat> stats{
      {.caption = tr("SCORE"), .value = format_score(lane_.score), .shows_gain = true}};
  if (!options_.practice)
    stats.push_back({tr("BEST"), format_score(std::max(*previous_best_, lane_.score))});
  stats.push_back({tr("MOVES"), format_score(lane_.moves)});
  const ui::TextStyle status_style = get_session().is_saving_failing()
                                         ? ui::TextStyle{15, true, ui.theme.accent}
                                         : ui.get_muted_style();
  Rect square;
  if (ui.canvas.is_portrait()) {
    const double side = std::min(page.w, page.h - 270);
    Rect column = page.make_centred(side, side + 270);
    Rect heading = column.cut_top(72, 18);
    ui.canvas.draw_paragraph(get_status_text(), heading.cut_right(heading.w / 2).inset_by(0, 12),
                             status_style.with_alignment(Align::Right));
    draw_heading(ui, heading);
    own_board_.draw_stats(ui, column.cut_top(86, 16), stats);
    square = column.cut_top(side, 20);
    lay_out_buttons(ui, column);
  } else {
    constexpr double kColumn = 190;
    const double side = std::min(page.h, page.w - 2 * (kColumn + 24));
    Rect row = page.make_centred(side + 2 * (kColumn + 24), side);
    Rect left = row.cut_left(kColumn, 24);
    square = row.cut_left(side, 24);
    draw_heading(ui, left.cut_top(72, 26));
    own_board_.draw_stats(ui, left, stats);
    lay_out_buttons(ui, row);
    row.cut_top(options_.practice ? 270 : 138);
    ui.canvas.draw_paragraph(get_status_text(), row, status_style.with_alignment(Align::Centre));
  }
  own_board_.draw(ui, square);
  if (hint_ && hint_->board == lane_.board && options_.practice)
    draw_warning(ui, square, tr("Try {}", get_arrow_symbol(hint_->direction)));
  lay_out_phase(ui, square);
  confetti_.draw(ui.canvas, square.get_centre(), square.w * 0.7);
}

std::vector<ui::Hint> SoloScreen::get_hints() {
  if (get_phase() != SoloPhase::Playing && !card_dismissed_) return make_menu_hints(tr("Menu"));
  const ui::Bindings& keys = get_settings().keys;
  std::vector<ui::Hint> hints{own_board_.make_move_hint()};
  if (options_.practice) hints.push_back({keys.get_label(Command::Undo), "X", tr("Undo")});
  if (options_.practice) hints.push_back({"Space", "A", tr("Hint")});
  hints.push_back({keys.get_label(Command::NewGame), "Y", tr("New game")});
  hints.push_back(make_back_hint(tr("Menu")));
  return hints;
}

void SoloScreen::on_back() {
  const auto lay_out = [this](const ui::Ui& ui) {
    lay_out_solo_menu(
        ui, get_connection().get_requested_solo().value_or(options_),
        {.choose = [this](const RaceOptions& options) { emit_action(action::PlaySolo{options}); },
         .resume = [this] { close_dialog(); },
         .resign = game_over_ || lane_.moves == 0 ? ui::Action() : [this] { confirm_resign(); },
         .leaderboard = bind_action(action::OpenRoute{LeaderboardRoute()}),
         .settings = bind_action(action::OpenRoute{SettingsRoute()}),
         .home = bind_action(action::ReturnHome())});
  };
  open_dialog({"resume", lay_out});
}

SoloScreen::SoloPhase SoloScreen::get_phase() const {
  if (showing_win_) return SoloPhase::Won;
  if (game_over_) return SoloPhase::Over;
  return options_.practice && lane_.status == pb::LANE_STATUS_STUCK ? SoloPhase::Stuck
                                                                    : SoloPhase::Playing;
}

void SoloScreen::begin_game(const RaceView& race) {
  options_ = race.get_options();
  lane_ = race.get_lanes().front();
  lane_.step.reset();
  own_board_ = OwnBoard(*this);
  own_board_.update(lane_, {});
  game_over_ = !get_session().is_racing();
  has_won_ = lane_.board.get_highest_tile() >= get_winning_tile(options_.size);
  showing_win_ = card_dismissed_ = false;
  intro_elapsed_ = lane_.moves == 0 ? std::optional(Seconds()) : std::nullopt;

  pb::GetLeaderboard query;
  *query.mutable_options() = to_proto(options_);
  query.set_limit(1);
  previous_best_ = std::make_shared<uint64_t>();
  emit_action(make_query(&Session::request_leaderboard, query,
                         [best = previous_best_](const pb::Response& response) {
                           *best = response.leaderboard().own().performance().score();
                         }));
}

void SoloScreen::update_game_state(const RaceView& race) {
  if (race.get_lanes().front().moves != lane_.moves) since_move_ = {};
  lane_ = race.get_lanes().front();
  if (lane_.board.get_highest_tile() >= get_winning_tile(options_.size) &&
      !std::exchange(has_won_, true)) {
    showing_win_ = true;
    play_sound({Sound::Win});
    ui::add_confetti(confetti_);
  }
  if (!get_session().is_racing() && !std::exchange(game_over_, true) && !showing_win_)
    play_sound({Sound::Lose});
}

void SoloScreen::undo_move() {
  const auto on_result = [this](InputResult result) {
    if (result != InputResult::Sent) return;
    showing_win_ = false;
    play_sound({Sound::Slide});
  };
  emit_action(action::SendMove{std::nullopt, on_result});
}

void SoloScreen::show_hint() {
  intro_elapsed_.reset();
  if (const auto best = find_best_move(lane_.board, options_.rules, kExpert))
    hint_ = {lane_.board, *best};
}

void SoloScreen::start_new_game() {
  const auto start = [this] {
    action::SendRequest resign_request = make_request(&Session::resign_race);
    resign_request.shows_error = false;
    if (get_session().is_racing()) emit_action(std::move(resign_request));
    emit_action(action::PlaySolo{options_});
  };
  if (game_over_ || lane_.moves == 0) return start();
  open_confirm_dialog({tr("Start a new game?"),
                       tr("This game ends with {} points.", format_score(lane_.score)),
                       tr("Keep playing"), tr("New game"), start});
}

void SoloScreen::confirm_resign() {
  open_confirm_dialog({tr("Resign?"),
                       tr("This game ends with {} points.", format_score(lane_.score)),
                       tr("Keep playing"), tr("Resign"), [this] {
                         showing_win_ = false;
                         emit_action(make_request(&Session::resign_race));
                       }});
}

void SoloScreen::draw_heading(const ui::Ui& ui, Rect area) const {
  ui::draw_tile(ui.canvas, static_cast<Cell>(std::countr_zero(get_winning_tile(options_.size))),
                area.cut_left(area.h, 12));
  area = area.make_centred(area.w, 52);
  ui.canvas.draw_text(describe_goal(options_), area.cut_top(30), ui.get_bold_style(24));
  ui.canvas.draw_text(
      std::format("{0}×{0} {1}", options_.size, tr(get_rule_set_info(options_.rules).title)), area,
      ui.get_muted_style(14));
}

void SoloScreen::lay_out_buttons(const ui::Ui& ui, Rect area) {
  std::vector<ui::Button> buttons{{"new", tr("New game"), [this] { start_new_game(); }}};
  if (options_.practice) buttons.push_back({"undo", tr("Undo"), [this] { undo_move(); }});
  if (options_.practice) buttons.push_back({"hint", tr("Hint"), [this] { show_hint(); }});
  buttons.push_back({"menu", tr("Menu"), [this] { on_back(); }});
  const bool row = area.w > area.h;
  const double width = ui::divide_length(area.w, buttons.size(), 12);
  for (ui::Button& button : buttons) {
    button.pointer_only = true;
    ui.draw_button(row ? area.cut_left(width, 12) : area.cut_top(54, 12), button);
  }
}

std::string SoloScreen::get_status_text() const {
  if (get_session().is_saving_failing())
    return tr("Not saved yet: the database cannot be written.");
  if (options_.practice) return tr("Practice is not ranked.");
  if (!get_connection().get_intent().server) return "";
  return tr("For the leaderboard on {}.", get_session().get_welcome()->server_name());
}

void SoloScreen::lay_out_phase(const ui::Ui& ui, const Rect& square) {
  if (intro_elapsed_ && !has_dialog()) {
    const bool ready = *intro_elapsed_ < kReadyTime;
    draw_callout(ui, square, ready ? tr("Ready?") : tr("Go!"),
                 *intro_elapsed_ - (ready ? Seconds() : kReadyTime));
    ui.canvas.request_redraw({});
  }
  const SoloPhase phase = get_phase();
  if (phase == SoloPhase::Playing || card_dismissed_) return;
  if (since_move_ < kCardDelay) return ui.canvas.request_redraw({});

  const std::string score = format_score(lane_.score);
  const bool record = !options_.practice && lane_.score > *previous_best_;
  const std::string detail =
      record ? tr("{} points, your best yet", score) : tr("{} points", score);
  const char* headline = phase == SoloPhase::Won    ? tr("You win!")
                         : phase == SoloPhase::Over ? tr("Game over")
                                                    : tr("Stuck");

  ui::Button continue_button{"onward", tr("New game"), [this] { start_new_game(); },
                             ButtonKind::Primary};
  if (phase == SoloPhase::Stuck)
    continue_button = {"onward", tr("Undo"), [this] { undo_move(); }, ButtonKind::Primary};
  if (phase == SoloPhase::Won && !game_over_) {
    continue_button = {"onward", tr("Keep going"), [this] { showing_win_ = false; },
                       ButtonKind::Primary};
  }
  // Only lightly dimmed, so that the final board stays readable.
  ui.canvas.fill_rect(square, ui.theme.page.with_opacity(0.35), ui::get_board_radius(square));
  Rect card = ui.draw_panel(square.make_centred(380, phase == SoloPhase::Over ? 322 : 216), 26);
  Rect replays = phase == SoloPhase::Over ? card.cut_bottom(40, 12) : Rect();
  const Rect view_board_area = phase == SoloPhase::Over ? card.cut_bottom(40, 14) : Rect();
  ui.canvas.draw_text(headline, card.cut_top(52, 4),
                      ui.get_bold_style(42).with_alignment(Align::Centre));
  ui.canvas.draw_text(detail, card.cut_top(28),
                      ui.get_muted_style(19).with_alignment(Align::Centre));
  ui.draw_button(card.cut_bottom(58), continue_button);
  if (phase != SoloPhase::Over) return;
  ui.draw_button(view_board_area, {"look", tr("See the board"), [this] { card_dismissed_ = true; },
                                   ButtonKind::OnPanel});
  const std::string race_id =
      get_session().get_outcome() != nullptr ? get_session().get_outcome()->results.race_id() : "";
  ui.draw_button(
      replays.cut_left(ui::divide_length(replays.w, 2, 12), 12),
      make_replay_button(*this, ReplayPurpose::Watch, race_id, get_session().get_player_id()));
  ui.draw_button(replays, make_replay_button(*this, ReplayPurpose::Review, race_id,
                                             get_session().get_player_id()));
}

}  // namespace race2048::client
