// Identifies a screen and its parameters. A screen lives for as long as its route compares equal.
#pragma once

#include <cstdint>
#include <memory>
#include <variant>

namespace race2048::client {

struct OpenedReplay;

// A route with no parameters. `Tag` only makes the type distinct.
template <class Tag>
struct PlainRoute {
  bool operator==(const PlainRoute&) const = default;
};

// A route with a new screen for each race.
template <class Tag>
struct PerRaceRoute {
  uint32_t race_number = 0;  // As Session::get_race_generation().
  bool operator==(const PerRaceRoute&) const = default;
};

template <class Tag>
struct PerReplayRoute {
  std::shared_ptr<const OpenedReplay> replay;
  bool operator==(const PerReplayRoute&) const = default;
};

using HomeRoute = PlainRoute<struct HomeTag>;
using NameRoute = PlainRoute<struct NameTag>;
using SettingsRoute = PlainRoute<struct SettingsTag>;
using HelpRoute = PlainRoute<struct HelpTag>;
using ConnectionStatusRoute = PlainRoute<struct ConnectionStatusTag>;
using RoomsRoute = PlainRoute<struct RoomsTag>;
using LobbyRoute = PlainRoute<struct LobbyTag>;
using SoloRoute = PlainRoute<struct SoloTag>;
using LeaderboardRoute = PlainRoute<struct LeaderboardTag>;
using RaceRoute = PerRaceRoute<struct RaceTag>;
using ResultsRoute = PerRaceRoute<struct ResultsTag>;
using PodiumRoute = PerRaceRoute<struct PodiumTag>;
using ReplayStatusRoute = PerReplayRoute<struct ReplayStatusTag>;
using ReplayRoute = PerReplayRoute<struct ReplayTag>;
using ReviewRoute = PerReplayRoute<struct ReviewTag>;

struct PlayerRoute {
  uint64_t player_id = 0;
  bool operator==(const PlayerRoute&) const = default;
};

using Route =
    std::variant<HomeRoute, NameRoute, SettingsRoute, HelpRoute, ConnectionStatusRoute, RoomsRoute,
                 LobbyRoute, SoloRoute, LeaderboardRoute, RaceRoute, ResultsRoute, PodiumRoute,
                 ReplayStatusRoute, ReplayRoute, ReviewRoute, PlayerRoute>;

}  // namespace race2048::client
