#include "client/screens/app_scene.h"

#include <format>

#include "client/screens/screen_factory.h"

namespace race2048::client {

void AppScene::handle_input(const ui::Input& input) {
  if (const auto* drop = std::get_if<ui::FileDropEvent>(&input))
    return controller_.execute_action(action::OpenReplay{OpenedReplay::load_from_file(drop->path)});
  const auto* pointer = std::get_if<ui::Pointer>(&input);
  if (pointer == nullptr || pointer->phase != ui::Pointer::Phase::Move) backdrop_.start_animation();
  if (pointer != nullptr && pointer->phase == ui::Pointer::Phase::Down) set_gamepad_active(false);
  const auto* press = std::get_if<ui::KeyPress>(&input);
  controller_.execute_all(press != nullptr ? handle_key_press(*press)
                                           : screen_->handle_input(input, Clock::now()));
}

AppActions AppScene::handle_key_press(ui::KeyPress press) {
  set_gamepad_active(press.gamepad);
  if (press.key == ui::Key::FullScreen) {
    return {action::ChangeSettings{
        [](Settings& settings) { settings.full_screen = !settings.full_screen; }}};
  }
  if (press.key == ui::Key::Help && screen_->is_interruptible()) return {action::ToggleHelp()};
  if (!press.command) press.command = get_settings().keys.find_command(press.position);
  return screen_->handle_input(press, Clock::now());
}

void AppScene::set_gamepad_active(bool is_active) {
  controller_.execute_action(
      action::ChangeViewState{[=](ViewState& view) { view.is_gamepad_active = is_active; }});
}

void AppScene::update(Seconds step) {
  if (!screen_) backdrop_.start_animation();
  controller_.update();
  const Instant now = Clock::now();
  switch_screen(now);
  const double speed = kAnimationSpeeds[get_settings().animation].speed;
  backdrop_.update(step);
  controller_.execute_all(screen_->update(step * speed, now));
  if (speed > 0) return;
  // Animation is off: completes the animations that have just started.
  controller_.execute_all(screen_->update(std::chrono::minutes(1), now));
  backdrop_.stop_animation();
}

void AppScene::switch_screen(Instant now) {
  const AppState& state = controller_.get_state();
  const Route& route = controller_.get_route();
  if (!screen_ || route != screen_route_) {
    if (std::holds_alternative<SoloRoute>(screen_route_)) covered_solo_screen_ = std::move(screen_);
    const bool uncovers_solo = covered_solo_screen_ && std::holds_alternative<SoloRoute>(route);
    screen_ = uncovers_solo ? std::move(covered_solo_screen_) : make_screen(route, {state, now});
    screen_route_ = route;
  }
  // The solo screen belongs to one connection.
  if (state.connection == nullptr || !state.connection->is_intent_complete())
    covered_solo_screen_.reset();
}

void AppScene::draw(ui::Canvas& canvas) {
  backdrop_.draw(canvas);
  screen_->draw(canvas);
  if (const Instant deadline = controller_.get_next_deadline(); deadline != kNever)
    canvas.request_redraw(std::chrono::ceil<Millis>(deadline - Clock::now()));
}

std::string AppScene::get_title() const {
  const std::string& name = get_settings().name;
  return std::format("{} - {}{}Race 2048", screen_->get_title(), name, name.empty() ? "" : " - ");
}

ui::Appearance AppScene::get_appearance() const {
  return {&ui::get_themes()[get_settings().theme], get_settings().full_screen,
          controller_.is_idle_inhibited()};
}

bool AppScene::on_close_request(bool by_player) {
  // Asking to close again, by the dialog's button or any other way, is the answer.
  if (Clock::now() < close_confirmation_deadline_) return true;
  ConfirmDialog dialog{
      .cancel_label = tr("Stay"), .confirm_label = tr("Quit"), .on_confirm = [this] {
        close_confirmation_deadline_ = kNever;
        controller_.execute_action(action::Quit());
      }};
  if (controller_.has_unsaved_play()) {
    dialog.heading = tr("Close without saving?");
    dialog.text = tr(
        "The database cannot be written. The game will try to keep your latest moves for later.");
    close_confirmation_deadline_ = Clock::now() + std::chrono::minutes(1);
  } else if (const size_t guest_count = by_player ? controller_.get_guest_count() : 0;
             guest_count > 0) {
    dialog.heading = tr("Stop hosting?");
    dialog.text = tr_count(
        "{} guest is playing here. They are told, and their game is paused until you host again.",
        "{} guests are playing here. They are told, and their games are paused until you host "
        "again.",
        guest_count);
  } else {
    return true;
  }
  screen_->open_confirm_dialog(dialog);
  return false;
}

}  // namespace race2048::client
