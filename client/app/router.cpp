#include "client/app/router.h"

#include <utility>

namespace race2048::client {
namespace {

using Kind = ConnectIntent::Kind;

bool requires_connection(const Route& page) {
  return !std::holds_alternative<SettingsRoute>(page) && !std::holds_alternative<HelpRoute>(page);
}

Route select_replay_route(const action::OpenReplay& request) {
  if (!request.replay->replay || request.purpose == ReplayPurpose::Ghost)
    return ReplayStatusRoute{request.replay};
  if (request.purpose == ReplayPurpose::Review) return ReviewRoute{request.replay};
  return ReplayRoute{request.replay};
}

Route select_room_route(const Navigation& navigation, const RouteInputs& inputs) {
  // A single-player room has no lobby, and its race is about to arrive.
  if (!inputs.has_race) return inputs.has_lobby ? Route(LobbyRoute()) : ConnectionStatusRoute();
  const uint32_t race_number = inputs.race_number;
  const bool is_in_end_delay = navigation.route == Route(RaceRoute{race_number}) &&
                               inputs.now < navigation.race_screen_deadline;
  if (inputs.is_racing || is_in_end_delay) return RaceRoute{race_number};
  if (navigation.dismissed_results_race_number != race_number) return ResultsRoute{race_number};
  if (navigation.dismissed_podium_race_number != race_number && inputs.is_series_complete)
    return PodiumRoute{race_number};
  return LobbyRoute();
}

// In order of precedence.
Route select_route(const Navigation& navigation, const RouteInputs& inputs) {
  if (navigation.replay) return select_replay_route(*navigation.replay);
  if (navigation.is_editing_name) return NameRoute();
  if (navigation.page && !requires_connection(*navigation.page)) return *navigation.page;
  if (!inputs.intent_kind) return HomeRoute();
  if (navigation.player_page && inputs.is_connection_usable) return *navigation.player_page;
  // The leaderboard displays connection errors itself.
  if (inputs.intent_kind == Kind::Leaderboard) return LeaderboardRoute();
  if (!inputs.is_connection_usable || !inputs.is_intent_complete) return ConnectionStatusRoute();
  if (navigation.page) return *navigation.page;
  if (inputs.intent_kind == Kind::Solo) return SoloRoute();
  return inputs.has_room ? select_room_route(navigation, inputs) : RoomsRoute();
}

struct EventHandler {
  Navigation& navigation;
  const RouteInputs& inputs;

  void operator()(const action::OpenRoute& event) const {
    if (std::holds_alternative<NameRoute>(event.route)) {
      navigation.is_editing_name = true;
    } else if (const auto* player_page = std::get_if<PlayerRoute>(&event.route)) {
      navigation.player_page = *player_page;
    } else {
      navigation.page = event.route;
    }
  }

  void operator()(action::CloseRoute /*event*/) const {
    if (navigation.replay) {
      navigation.replay.reset();
    } else if (navigation.is_editing_name) {
      navigation.is_editing_name = false;
    } else if (navigation.page == navigation.route) {
      navigation.page.reset();
    } else if (std::holds_alternative<PlayerRoute>(navigation.route)) {
      navigation.player_page.reset();
    } else if (const auto* results = std::get_if<ResultsRoute>(&navigation.route)) {
      navigation.dismissed_results_race_number = results->race_number;
    } else if (const auto* podium = std::get_if<PodiumRoute>(&navigation.route)) {
      navigation.dismissed_podium_race_number = podium->race_number;
    }
  }

  void operator()(action::ToggleHelp /*event*/) const {
    const Route help = HelpRoute();
    navigation.page = navigation.page == help ? std::nullopt : std::optional(help);
  }

  void operator()(const action::OpenReplay& event) const { navigation.replay = event; }

  void operator()(StateUpdated /*event*/) const {
    const bool was_name_rejected =
        std::exchange(navigation.was_name_rejected, inputs.is_name_rejected);
    if (was_name_rejected || inputs.is_name_rejected)
      navigation.is_editing_name = inputs.is_name_rejected;

    if (inputs.is_racing && inputs.intent_kind != Kind::Solo) {
      navigation.replay.reset();
      navigation.page.reset();
      navigation.player_page.reset();
    }
    navigation.race_screen_deadline =
        inputs.is_racing ? kNever
                         : std::min(navigation.race_screen_deadline, inputs.now + kRaceEndDelay);
  }

  void operator()(IntentStarted /*event*/) const {
    navigation.player_page.reset();
    navigation.dismissed_results_race_number = navigation.dismissed_podium_race_number = 0;
    navigation.was_name_rejected = false;
    // A solo game needs no name.
    if (inputs.intent_kind == Kind::Solo) navigation.is_editing_name = false;
    if (inputs.intent_kind == Kind::Ghost) {
      navigation.replay.reset();
      navigation.page.reset();
    }
  }

  void operator()(IntentEnded /*event*/) const {
    navigation = {.replay = navigation.replay, .is_editing_name = !inputs.has_name};
  }

  void operator()(NameSaved /*event*/) const { navigation.is_editing_name = false; }
};

}  // namespace

Navigation apply_navigation_event(Navigation navigation, const NavigationEvent& event,
                                  const RouteInputs& inputs) {
  std::visit(EventHandler{navigation, inputs}, event);
  navigation.route = select_route(navigation, inputs);
  return navigation;
}

}  // namespace race2048::client
