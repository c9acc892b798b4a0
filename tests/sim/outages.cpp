#include "tests/sim/outages.h"

#include <gtest/gtest.h>

#include <map>

namespace race2048 {
namespace {

using namespace std::chrono_literals;

const server::Room* find_room_of(Simulation& simulation, const SimulatedClient& client) {
  const server::PlayerId player{client.session->get_player_id()};
  for (const auto& [id, live] : simulation.get_hub().get_rooms().get_all_rooms()) {
    if (live.room.find_member(player) != nullptr) return &live.room;
  }
  return nullptr;
}

std::map<server::RaceId, const server::Race*> get_running_races(Simulation& simulation) {
  std::map<server::RaceId, const server::Race*> races;
  for (const auto& [id, live] : simulation.get_hub().get_rooms().get_all_rooms()) {
    if (const server::Race* race = live.room.get_race()) races[race->get_setup().id] = race;
  }
  return races;
}

}  // namespace

void lock_phones(Simulation& simulation, std::span<SimulatedClient* const> phones) {
  for (SimulatedClient* phone : phones) phone->drop_network_for(10min);
  simulation.run_for(1s);  // For the requests that are already on their way.
  struct Membership {
    server::RoomId room;
    bool is_owner;
  };
  std::map<const SimulatedClient*, Membership> memberships;
  for (const SimulatedClient* phone : phones) {
    if (phone->session->get_own_player()->bot()) continue;  // Removed at the seat timeout.
    if (const server::Room* room = find_room_of(simulation, *phone)) {
      const server::PlayerId player{phone->session->get_player_id()};
      memberships[phone] = {room->get_id(), room->get_owner_id() == player};
    }
  }
  simulation.run_for(10min + 2s);
  for (const auto& [phone, membership] : memberships) {
    const pb::Room* room = phone->session->get_room();
    ASSERT_TRUE(phone->session->is_online() && room != nullptr);
    EXPECT_EQ(server::RoomId{room->id()}, membership.room);
    EXPECT_TRUE(phone->session->is_owner() || !membership.is_owner);
  }
}

void freeze_server_and_check_clocks(Simulation& simulation, Simulation::FreezeKind kind,
                                    Clock::duration duration) {
  struct Progress {
    RaceTime clock;
    size_t event_count;
  };
  std::map<server::RaceId, Progress> before;
  for (const auto& [id, race] : get_running_races(simulation))
    before[id] = {race->get_resume_state(simulation.get_hub_time()).clock, race->get_log().size()};
  simulation.freeze_server(kind, duration);
  simulation.run_for(1s);

  const auto after = get_running_races(simulation);
  for (const auto& [id, progress] : before) {
    if (!after.contains(id)) continue;  // A request that waited for the server has ended it.
    const server::Race& race = *after.at(id);
    EXPECT_LE(race.get_resume_state(simulation.get_hub_time()).clock, progress.clock + 1s);
    EXPECT_TRUE(std::ranges::contains(race.get_log().subspan(progress.event_count), Action::Pause,
                                      &Event::action));
  }
}

}  // namespace race2048
