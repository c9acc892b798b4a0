#include "client/screens/screen_factory.h"

#include "client/screens/home/connection_status.h"
#include "client/screens/home/help.h"
#include "client/screens/home/home.h"
#include "client/screens/home/rooms.h"
#include "client/screens/leaderboard/leaderboard.h"
#include "client/screens/leaderboard/player_page.h"
#include "client/screens/lobby/lobby.h"
#include "client/screens/race/race.h"
#include "client/screens/replay/replay.h"
#include "client/screens/replay/review.h"
#include "client/screens/results/podium.h"
#include "client/screens/results/results.h"
#include "client/screens/settings/name.h"
#include "client/screens/settings/settings.h"
#include "client/screens/solo/solo.h"
#include "shared/base/overloaded.h"

namespace race2048::client {
namespace {

template <class RouteType, class ScreenType>
struct Binding {
  // The screen's constructor receives the route if it has a parameter for it.
  std::unique_ptr<Screen> operator()(const RouteType& route, const ScreenContext& context) const {
    if constexpr (std::constructible_from<ScreenType, const ScreenContext&, const RouteType&>) {
      return std::make_unique<ScreenType>(context, route);
    } else {
      return std::make_unique<ScreenType>(context);
    }
  }
};

// A route that is missing here is a compile error.
// clang-format off
using ScreenBindings = Overloaded<
    Binding<HomeRoute, HomeScreen>,
    Binding<NameRoute, NameScreen>,
    Binding<SettingsRoute, SettingsScreen>,
    Binding<HelpRoute, HelpScreen>,
    Binding<ConnectionStatusRoute, ConnectionStatusScreen>,
    Binding<RoomsRoute, RoomsScreen>,
    Binding<LobbyRoute, LobbyScreen>,
    Binding<SoloRoute, SoloScreen>,
    Binding<LeaderboardRoute, LeaderboardScreen>,
    Binding<RaceRoute, RaceScreen>,
    Binding<ResultsRoute, ResultsScreen>,
    Binding<PodiumRoute, PodiumScreen>,
    Binding<ReplayStatusRoute, ReplayStatusScreen>,
    Binding<ReplayRoute, ReplayScreen>,
    Binding<ReviewRoute, ReviewScreen>,
    Binding<PlayerRoute, PlayerScreen>>;
// clang-format on

}  // namespace

std::unique_ptr<Screen> make_screen(const Route& route, const ScreenContext& context) {
  return std::visit([&](const auto& alternative) { return ScreenBindings()(alternative, context); },
                    route);
}

}  // namespace race2048::client
