#include "client/screens/common/own_board.h"

#include <format>

#include "client/screens/common/common_widgets.h"

namespace race2048::client {
namespace {

using Sound = ui::Sound::Kind;

constexpr Millis kMoveRateWindow{3000};
constexpr Millis kInputNoticeDuration{700};
constexpr double kDragDistance = 32;

}  // namespace

bool OwnBoard::handle_input(const ui::Input& input) {
  if (const auto* pointer = std::get_if<ui::Pointer>(&input)) handle_drag(*pointer);
  const auto* press = std::get_if<ui::KeyPress>(&input);
  if (press == nullptr || !press->command) return false;
  const auto direction = ui::to_direction(*press->command);
  if (direction && !press->repeat) submit_move(*direction);
  return direction.has_value();
}

void OwnBoard::update(const LaneView& lane, Seconds step) {
  while (!recent_moves_.empty() && recent_moves_.front() < context_->get_time() - kMoveRateWindow) {
    recent_moves_.pop_front();
  }
  score_popups_.update(step);
  const uint64_t before = std::exchange(score_, lane.score);
  const std::optional<Cell> merged = board_.update(lane, step);
  if (!merged) return;
  context_->play_sound(*merged == kEmpty ? ui::Sound{Sound::Slide}
                                         : ui::Sound{Sound::Merge, *merged});
  if (lane.score <= before) return;
  constexpr Seconds kLifetime{0.6};
  score_popups_.clear();
  score_popups_.add({.sprite = ui::LabelSprite{std::format("+{}", lane.score - before), 24},
                     .motion = {{0, 4}, {0, -10}, kLifetime},
                     .effect = ui::Effect::FadeOut,
                     .lifetime = kLifetime});
}

void OwnBoard::draw(const ui::Ui& ui, const ui::Rect& square) const {
  board_.draw(ui.canvas, square);
  const RaceView* race = context_->get_session().get_race();
  if (race == nullptr || !race->is_suspended() || !context_->get_session().is_racing()) return;
  draw_banner(ui, square, tr("Reconnecting"), tr("Your board is kept for you."));
  if (context_->get_time() >= offline_notice_until_) return;
  draw_warning(ui, square, tr("No moves until you are back"));
  ui.canvas.request_redraw(Millis(100));
}

void OwnBoard::draw_stats(const ui::Ui& ui, ui::Rect area, const std::vector<Stat>& stats) const {
  const bool row = area.w > area.h;
  const double width = ui::divide_length(area.w, stats.size(), 12);
  for (const Stat& stat : stats) {
    ui::Rect card = ui.draw_panel(row ? area.cut_left(width, 12) : area.cut_top(86, 12), 16);
    const ui::Rect top = card.cut_top(16, 4);
    ui.draw_caption(stat.caption, top);
    ui::TextStyle style{30, true, stat.is_warning ? ui.theme.accent : ui.theme.text};
    style.size *= std::min(1.0, 0.96 * card.w / ui.canvas.measure_text(stat.value, style));
    ui.canvas.draw_text(stat.value, card, style);
    if (stat.shows_gain)
      score_popups_.draw(ui.canvas, {top.get_right() + 6, top.get_centre().y}, 1);
  }
}

Stat OwnBoard::get_move_rate_stat(Millis elapsed) const {
  const bool rate_limited = context_->get_time() < rate_limit_notice_until_;
  const Seconds window = std::clamp(elapsed, Millis(1000), kMoveRateWindow);
  return {rate_limited ? tr("SPEED LIMIT") : tr("MOVES/S"),
          std::format("{:.1f}", static_cast<double>(recent_moves_.size()) / window.count()),
          rate_limited};
}

ui::Hint OwnBoard::make_move_hint() const {
  const ui::Bindings& keys = context_->get_settings().keys;
  return {
      std::format("{} {} {} {}", keys.get_label(ui::Command::Left), keys.get_label(ui::Command::Up),
                  keys.get_label(ui::Command::Down), keys.get_label(ui::Command::Right)),
      kArrows, tr("Move")};
}

void OwnBoard::submit_move(Direction direction) {
  context_->emit_action(
      action::SendMove{direction, std::bind_front(&OwnBoard::on_move_result, this, direction)});
}

void OwnBoard::on_move_result(Direction direction, InputResult result) {
  const Instant now = context_->get_time();
  if (result == InputResult::Sent) recent_moves_.push_back(now);
  if (result == InputResult::RateLimited) rate_limit_notice_until_ = now + kInputNoticeDuration;
  if (result == InputResult::Offline) offline_notice_until_ = now + kInputNoticeDuration;
  if (result == InputResult::Blocked || result == InputResult::Offline) {
    board_.animate_blocked_move(direction);
    context_->play_sound({Sound::Blocked});
  }
}

void OwnBoard::handle_drag(const ui::Pointer& pointer) {
  if (pointer.phase == ui::Pointer::Phase::Down) drag_origin_ = pointer.position;
  if (!drag_origin_) return;
  const double dx = pointer.position.x - drag_origin_->x;
  const double dy = pointer.position.y - drag_origin_->y;
  const bool past_threshold = std::max(std::abs(dx), std::abs(dy)) >= kDragDistance;
  if (past_threshold || pointer.phase == ui::Pointer::Phase::Up) drag_origin_.reset();
  if (!past_threshold) return;
  const Direction horizontal = dx > 0 ? Direction::Right : Direction::Left;
  const Direction vertical = dy > 0 ? Direction::Down : Direction::Up;
  submit_move(std::abs(dx) > std::abs(dy) ? horizontal : vertical);
}

}  // namespace race2048::client
