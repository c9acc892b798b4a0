// What a screen and its components work with: read-only state, the time, and a queue of actions.
#pragma once

#include <utility>

#include "client/app/actions.h"
#include "client/app/app_state.h"
#include "client/ui/widgets/controls.h"

namespace race2048::client {

class ScreenContext {
 public:
  ScreenContext(const AppState& state, Instant now) : state_(state), now_(now) {}

  const AppState& get_state() const { return state_; }
  const Settings& get_settings() const { return state_.get_settings(); }
  // These two require a connection, which the routes of the screens that call them guarantee.
  const ConnectionController& get_connection() const { return *state_.connection; }
  const Session& get_session() const { return state_.connection->get_session(); }
  // Of the current input or update. Drawing uses the time of the preceding update.
  Instant get_time() const { return now_; }

  // Queues `action`, for the screen to return from this or the next handle_input() or update().
  void emit_action(AppAction action) { actions_.push_back(std::move(action)); }
  // A callback for a control, which emits `action`.
  ui::Action bind_action(AppAction action) {
    return [this, action = std::move(action)] { emit_action(action); };
  }
  void play_sound(ui::Sound sound) { emit_action(action::PlaySound{sound}); }

 protected:
  void set_time(Instant now) { now_ = now; }
  AppActions take_actions() { return std::exchange(actions_, {}); }

 private:
  const AppState& state_;
  Instant now_;
  AppActions actions_;
};

}  // namespace race2048::client
