// Decides which screen is shown, by one pure transition function.
#pragma once

#include <optional>
#include <variant>

#include "client/app/actions.h"

namespace race2048::client {

// How long the race screen stays after the race has ended, so that the last move is visible and
// keys meant for the board do not reach the results screen.
inline constexpr Millis kRaceEndDelay{1500};

struct Navigation {
  Route route;

  // What the player has opened over the route that follows from the session, topmost first.
  std::optional<action::OpenReplay> replay;
  bool is_editing_name = false;
  std::optional<Route> page;
  std::optional<PlayerRoute> player_page;  // Covers a page that requires a connection.

  uint32_t dismissed_results_race_number = 0;
  uint32_t dismissed_podium_race_number = 0;
  bool was_name_rejected = false;
  Instant race_screen_deadline = kNever;
};

// Everything else on which the route depends.
struct RouteInputs {
  Instant now;
  bool has_name = true;
  std::optional<ConnectIntent::Kind> intent_kind;  // Empty on the home screen.
  bool is_connection_usable = false;               // It exists and has not failed.
  bool is_intent_complete = false;
  bool is_name_rejected = false;
  bool has_room = false;
  bool has_lobby = false;  // False in a single-player room.
  bool has_race = false;
  bool is_racing = false;
  bool is_series_complete = false;
  uint32_t race_number = 0;  // As Session::get_race_generation().
};

// Once per frame, after the session has been updated.
struct StateUpdated {};
struct IntentStarted {};
struct IntentEnded {};
struct NameSaved {};

using NavigationEvent =
    std::variant<action::OpenRoute, action::CloseRoute, action::ToggleHelp, action::OpenReplay,
                 StateUpdated, IntentStarted, IntentEnded, NameSaved>;

[[nodiscard]] Navigation apply_navigation_event(Navigation navigation, const NavigationEvent& event,
                                                const RouteInputs& inputs);

}  // namespace race2048::client
