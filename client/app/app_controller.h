// Owns the window's state, its connection and its embedded server, and executes screens' actions.
#pragma once

#include <memory>
#include <string>

#include "client/app/app_state.h"
#include "client/app/idle_inhibitor.h"
#include "client/app/rejoin_tracker.h"
#include "client/app/router.h"
#include "client/net/local_server.h"

namespace race2048::client {

struct PlatformServices {
  std::function<void()> on_update;  // Called on the network thread.
  std::function<void(ui::Sound, double volume)> play_sound;
  std::string locale_directory;
};

class AppController {
 public:
  // If `profile` is not acquired, the first action must open a replay. It is acquired when the
  // player leaves that replay, and the window quits instead if another one holds it.
  AppController(Profile profile, PlatformServices services);

  // Processes what the network thread has received, and updates the route. Call once per frame.
  void update();
  void execute_action(const AppAction& action);
  void execute_all(const AppActions& actions);

  const AppState& get_state() const { return state_; }
  const Route& get_route() const { return navigation_.route; }
  // When the actions executed since update() need another update, even if no message arrives.
  Instant get_next_deadline() const { return next_deadline_; }
  ConnectionController* get_connection() { return connection_.get(); }

  Status set_name(std::string_view name);
  // Except for a solo game, the connection is deferred while the name editor is open.
  void connect(const ConnectIntent& intent);
  // Reconnects to the room in the RejoinRecord, if there is a recent one.
  void rejoin_last_room();

  // The number of other players on the embedded server.
  size_t get_guest_count() const { return count_guests(connection_.get(), local_server_); }
  bool is_idle_inhibited() const { return idle_inhibitor_.is_active(); }
  // Closing the window now would lose moves that this profile's own server has not yet written.
  bool has_unsaved_play() const { return has_unsaved_play_; }
  // Waits for pending moves, then stops the embedded server. Fails if anything was not saved.
  Status close();

 private:
  struct ActionExecutor;

  // The only function that writes `navigation_`.
  void handle_navigation_event(const NavigationEvent& event);
  RouteInputs get_route_inputs() const;
  bool acquire_profile();

  std::unique_ptr<ConnectionController> open_connection(const Address& address,
                                                        const ConnectIntent& intent);
  void close_connection();
  void retry_connection();
  void return_home();
  void end_membership();

  void update_connection();
  void update_fallback_address();
  void update_saved_solo();
  void start_ghost_race_if_loaded();
  std::optional<std::string> get_alert() const;

  Profile profile_;
  PlatformServices services_;
  RejoinTracker rejoin_tracker_{profile_.directory};
  LocalServer local_server_{profile_.directory};
  Network network_{services_.on_update};
  AppState state_{profile_, {profile_, services_.locale_directory}, KnownServers(network_)};
  Navigation navigation_{.is_editing_name = state_.get_settings().name.empty()};
  Instant next_deadline_ = kNever;

  std::unique_ptr<AdminClient> admin_client_;
  std::unique_ptr<ConnectionController> connection_;
  IdleInhibitor idle_inhibitor_;
  bool was_interrupted_ = false;
  bool has_unsaved_play_ = false;
  // A short-lived connection that fetches `saved_solo` for the home screen.
  std::unique_ptr<ConnectionController> peek_connection_;
  bool is_peek_due_ = true;
};

}  // namespace race2048::client
