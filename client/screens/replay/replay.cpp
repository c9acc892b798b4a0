#include "client/screens/replay/replay.h"

#include <format>
#include <numeric>
#include <utility>

#include "client/screens/common/common_widgets.h"
#include "client/screens/common/live_standings.h"
#include "client/screens/common/race_header.h"
#include "shared/base/format.h"

namespace race2048::client {
namespace {

using ui::Key;
using ui::Rect;

constexpr std::array kSpeeds{0.5, 1.0, 2.0, 4.0, 16.0};

}  // namespace

void ReplayStatusScreen::lay_out_page(const ui::Ui& ui, Rect /*page*/) {
  draw_card(ui, get_title(), opened_->error.value_or(""),
            {"main", tr("Back"), [this] { on_back(); }}, {});
}

ReplayScreen::ReplayScreen(const ScreenContext& context, const ReplayRoute& route)
    : Screen(context),
      opened_(route.replay),
      playback_(opened_->replay, opened_->player),
      boards_(opened_->replay->racers.size()),
      racer_areas_(boards_.size()),
      missiles_(playback_.get_view()) {}

void ReplayScreen::on_update(Seconds step) {
  // Advances by whole milliseconds; the remainder carries over to the next frame.
  const auto elapsed =
      std::chrono::floor<Millis>((get_time() - last_advanced_at_) * kSpeeds[speed_index_]);
  last_advanced_at_ += std::chrono::round<Clock::duration>(elapsed / kSpeeds[speed_index_]);
  if (playing_) playback_.seek(playback_.get_time() + elapsed);
  playing_ &= playback_.get_time() < playback_.get_duration();
  missiles_.update(playback_.get_view(), racer_areas_, step);
  for (size_t seat = 0; seat < boards_.size(); ++seat)
    boards_[seat].update(playback_.get_view().get_lanes()[seat], step);
}

bool ReplayScreen::on_input(const ui::Input& input) {
  const Key key = ui::get_key(input);
  const Millis seek_step = playback_.get_duration() / 10;
  if (key == Key::Space) {
    toggle_playing();
  } else if (key == Key::PageUp || key == Key::PageDown) {
    seek_to(playback_.get_time() + (key == Key::PageUp ? -seek_step : seek_step));
  } else if (key == Key::Home || key == Key::End) {
    seek_to(key == Key::Home ? Millis(0) : playback_.get_duration());
  } else {
    clicked_ = std::holds_alternative<ui::Pointer>(input) &&
               std::get<ui::Pointer>(input).phase == ui::Pointer::Phase::Up;
    return false;
  }
  return true;
}

void ReplayScreen::lay_out_page(const ui::Ui& ui, Rect page) {
  // After a click, the arrows should step, as the hint says.
  if (std::exchange(clicked_, false)) get_controls().set_focus("");
  if (playing_) ui.canvas.request_redraw({});
  const RaceScene scene{playback_.get_view(), playback_.get_time(), boards_, racer_areas_,
                        std::vector<bool>(boards_.size())};
  draw_race_header(ui, page.cut_top(54, 16), scene);
  lay_out_buttons(ui, page.cut_bottom(46, 14));
  lay_out_scrub_bar(ui, page.cut_bottom(46, 16));
  if (boards_.size() > 2 && !ui.canvas.is_portrait())
    draw_live_standings(ui, ui.draw_panel(page.cut_right(std::max(page.w * 0.26, 280.0), 24), 12),
                        scene);
  std::vector<size_t> seats(boards_.size());
  std::ranges::iota(seats, 0);
  draw_boards(ui, page, scene, seats);
  missiles_.draw(ui.canvas);
}

std::vector<ui::Hint> ReplayScreen::get_hints() {
  return {{"Space", "A", playing_ ? tr("Pause") : tr("Play on")},
          {"← →", "← →", tr("One move")},
          make_back_hint(tr("Back"))};
}

void ReplayScreen::lay_out_scrub_bar(const ui::Ui& ui, Rect line) {
  ui.canvas.draw_text(format_tenths(playback_.get_duration()), line.cut_right(90, 16),
                      ui.get_muted_style(18).with_alignment(ui::Align::Right));
  const Rect bar = line.inset_by(14, 0).make_centred(line.w - 28, 8);
  const auto on_input = [this, bar](const ui::Input& input) {
    return handle_scrub_input(input, bar);
  };
  // A click is a drag of no length, so Enter is left to on_input too.
  if (ui.controls.add({"scrub", line, {}, on_input}).focused)
    ui.draw_focus_ring(line.inset_by(4, 8), 10);
  const double progress =
      Seconds(playback_.get_time()) / std::max(playback_.get_duration(), Millis(1));
  ui.canvas.fill_rect(bar, ui.theme.control, 4);
  ui.canvas.fill_rect({bar.x, bar.y, bar.w * progress, bar.h}, ui.theme.accent, 4);
  ui.canvas.draw_disc({bar.x + bar.w * progress, bar.get_centre().y}, 22, ui.theme.accent);
}

void ReplayScreen::lay_out_buttons(const ui::Ui& ui, Rect line) {
  ui.draw_button(line.cut_left(104, 8), {"play", playing_ ? tr("Pause") : tr("Play on"),
                                         [this] { toggle_playing(); }, ui::ButtonKind::Primary});
  ui.draw_button(line.cut_left(48, 8), {"earlier", "←", [this] { seek_adjacent_move(false); }});
  ui.draw_button(line.cut_left(48, 8), {"later", "→", [this] { seek_adjacent_move(true); }});
  ui::Choice speed{.id = "speed",
                   .selected_index = speed_index_,
                   .on_select = [this](size_t index) { speed_index_ = index; }};
  for (const double multiplier : kSpeeds) speed.labels.push_back(std::format("{}×", multiplier));
  ui.draw_choice(line, speed);
  const double width = std::min(ui::divide_length(line.w, 2, 8), 130.0);
  ui.draw_button(line.cut_right(width, 8), {"save", tr("Save"), [this] { save_replay(); }});
  ui.draw_button(
      line.cut_right(width),
      {"review", tr("Review"), bind_action(action::OpenReplay{opened_, ReplayPurpose::Review})});
}

bool ReplayScreen::handle_scrub_input(const ui::Input& input, const Rect& bar) {
  const Key key = ui::get_key(input);
  if (const auto* pointer = std::get_if<ui::Pointer>(&input)) {
    seek_to(std::chrono::round<Millis>(playback_.get_duration() *
                                       ((pointer->position.x - bar.x) / bar.w)));
  } else if (key == Key::Left || key == Key::Right) {
    seek_adjacent_move(key == Key::Right);
  } else if (key == Key::Enter) {
    toggle_playing();
  } else {
    return false;
  }
  return true;
}

void ReplayScreen::toggle_playing() {
  playing_ = !playing_;
  last_advanced_at_ = get_time();
  if (playing_ && playback_.get_time() == playback_.get_duration()) seek_to({});
}

void ReplayScreen::seek_adjacent_move(bool forward) {
  playing_ = false;
  playback_.seek_adjacent_move(forward);
}

void ReplayScreen::seek_to(Millis time) {
  playback_.seek(time);
  missiles_ = Missiles(playback_.get_view());
}

void ReplayScreen::save_replay() {
  const auto show_result = [this](const Result<std::filesystem::path>& path) {
    open_confirm_dialog({path ? tr("Saved.") : tr("Not saved"),
                         path ? path->string() : path.error().message, tr("OK")});
  };
  emit_action(action::SaveReplay{opened_, show_result});
}

}  // namespace race2048::client
