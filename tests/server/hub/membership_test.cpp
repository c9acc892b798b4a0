// Inactive members, the acting owner, eviction, and rooms restored after a restart.
#include <gmock/gmock.h>

#include <format>

#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

class LongMembership : public testing::Test {
 protected:
  static const pb::Room::Member* find_seen_member(const SimulatedClient& viewer,
                                                  const SimulatedClient& member) {
    return viewer.session->find_member(member.session->get_player_id());
  }

  SimulatedClient& sign_in_again(const std::string& name) {
    SimulatedClient& client = simulation_.sign_in_player(name);
    simulation_.run_for(100ms);
    return client;
  }

  void run_past_seat_timeout() { simulation_.run_for(limits::kSeatTimeout + 1s); }
  size_t count_rooms() { return simulation_.get_hub().get_rooms().get_all_rooms().size(); }

  Simulation simulation_;
  SimulatedClient& owner_ =
      simulation_.enter_room("maple", "room", {.mode = ModeKind::Timed, .minutes = 2});
  SimulatedClient& second_ = simulation_.enter_room("comet");
  SimulatedClient& third_ = simulation_.enter_room("otter");
};

TEST_F(LongMembership, TheOwnerOfALockedRoomReturnsAsOwnerAfterTenMinutes) {
  owner_.request_error_code("set_room {settings {locked: true}}");
  owner_.drop_network_for(10min);
  simulation_.run_for(9min);
  EXPECT_TRUE(find_seen_member(second_, owner_)->inactive());
  EXPECT_FALSE(second_.session->is_owner());
  simulation_.run_for(2min);
  EXPECT_TRUE(owner_.session->is_owner() && owner_.session->has_seat());
  EXPECT_FALSE(find_seen_member(second_, owner_)->inactive());
  EXPECT_EQ(second_.session->get_room()->acting_owner_id(), 0);
  EXPECT_EQ(second_.request_error_code("start_race {}"), pb::ERROR_NOT_OWNER);
}

TEST_F(LongMembership, TheActingOwnerCanOnlyStartARace) {
  owner_.disconnect();
  simulation_.run_for(limits::kSeatTimeout - 1s);
  EXPECT_EQ(second_.request_error_code("start_race {}"), pb::ERROR_NOT_OWNER);
  simulation_.run_for(2s);
  EXPECT_TRUE(second_.session->can_start_race());
  EXPECT_EQ(third_.request_error_code("start_race {}"), pb::ERROR_NOT_OWNER);
  for (const std::string& request : std::vector<std::string>{
           "set_options {}", "set_room {}", "add_bot {}", "renew_code {}",
           std::format("kick {{player_id: {}}}", third_.session->get_player_id())})
    EXPECT_EQ(second_.request_error_code(request), pb::ERROR_NOT_OWNER) << request;
  EXPECT_EQ(second_.request_error_code("start_race {}"), pb::ERROR_UNSPECIFIED);
  EXPECT_EQ(second_.session->get_race()->get_own_seat(), 0);
  EXPECT_EQ(second_.request_error_code("end_race {}"), pb::ERROR_NOT_OWNER);
}

TEST_F(LongMembership, ASeriesDoesNotBeginWhileMostOfTheRoomIsInactive) {
  owner_.request_error_code("set_room {settings {series: 3}}");
  simulation_.enter_room("birch").disconnect();
  third_.disconnect();
  run_past_seat_timeout();
  for (SimulatedClient* client : {&owner_, &second_}) client->session->set_ready(true, {});
  simulation_.run_for(1min);
  EXPECT_FALSE(owner_.session->is_racing());
  sign_in_again("otter").session->set_ready(true, {});
  simulation_.run_for(100ms);
  EXPECT_TRUE(owner_.session->is_racing());
}

TEST_F(LongMembership, ABotIsRemovedAtTheSeatTimeout) {
  SimulatedClient& bot = simulation_.sign_in_player("heron", true);
  bot.request_error_code(
      std::format("join_room {{room_id: {}}}", owner_.session->get_room()->id()));
  bot.disconnect();
  simulation_.run_for(limits::kSeatTimeout - 1s);
  EXPECT_NE(find_seen_member(owner_, bot), nullptr);
  simulation_.run_for(2s);
  EXPECT_EQ(find_seen_member(owner_, bot), nullptr);
}

TEST_F(LongMembership, OwnershipPassesOverInactiveMembers) {
  second_.disconnect();
  run_past_seat_timeout();
  owner_.leave_room();
  simulation_.run_for(100ms);
  EXPECT_TRUE(third_.session->is_owner());
}

TEST_F(LongMembership, AnInactiveMemberDelaysNoStartAndIsNotSeated) {
  third_.disconnect();
  for (SimulatedClient* client : {&owner_, &second_}) client->session->set_ready(true, {});
  simulation_.run_for(limits::kSeatTimeout - 1s);
  EXPECT_FALSE(owner_.session->is_racing());
  simulation_.run_for(2s);
  ASSERT_TRUE(owner_.session->is_racing());
  EXPECT_EQ(owner_.session->get_race()->get_racers().size(), 2);
}

TEST_F(LongMembership, ARacerWhoReturnsAfterTheSeatTimeoutWatchesAndRacesNext) {
  simulation_.start_race({&owner_, &second_, &third_});
  third_.drop_network_for(70s);
  simulation_.run_for(75s);
  EXPECT_EQ(third_.get_own_lane().status, pb::LANE_STATUS_LEFT);
  simulation_.run_until_saved(third_);
  simulation_.start_race({&third_, &owner_, &second_});
  EXPECT_EQ(third_.get_own_lane().status, pb::LANE_STATUS_PLAYING);
}

TEST_F(LongMembership, ANewcomerDoesNotTakeAnInactiveMembersColour) {
  const uint32_t colour = find_seen_member(second_, second_)->player().colour();
  second_.disconnect();
  run_past_seat_timeout();
  simulation_.enter_room("birch");
  const SimulatedClient& returned = sign_in_again("comet");
  EXPECT_EQ(find_seen_member(returned, returned)->player().colour(), colour);
}

TEST_F(LongMembership, OutsideASeriesAMembershipEndsAfterHalfAnHourOfInactivity) {
  owner_.drop_network_for(40min);
  simulation_.run_for(limits::kSeatTimeout + limits::kMembershipTimeout);
  EXPECT_NE(find_seen_member(second_, owner_), nullptr);
  simulation_.run_for(10s);
  EXPECT_EQ(find_seen_member(second_, owner_), nullptr);
  EXPECT_TRUE(second_.session->is_owner());
  simulation_.run_for(10min);
  EXPECT_EQ(owner_.session->get_room(), nullptr);
  EXPECT_THAT(owner_.session->take_eviction_reason(),
              testing::Optional(testing::HasSubstr("too long")));
}

TEST_F(LongMembership, AnAbandonedRoomIsUnlistedButStillAdmitsByCode) {
  const std::string code = owner_.session->get_room()->code();
  for (SimulatedClient* client : {&owner_, &second_, &third_}) client->disconnect();
  run_past_seat_timeout();
  EXPECT_EQ(simulation_.get_hub().make_discovery_answer(10).room_count(), 0);
  EXPECT_EQ(simulation_.get_hub().get_query_service().list_rooms({}).rooms_size(), 0);
  SimulatedClient& newcomer = simulation_.sign_in_player("birch");
  for (const char* request : {"quick_join {otherwise {name: 'x'}}", "open_room {name: 'room'}"}) {
    newcomer.request_error_code(request);
    EXPECT_TRUE(newcomer.session->is_owner()) << request;
    newcomer.leave_room();
  }

  EXPECT_EQ(newcomer.request_error_code(std::format("join_room {{code: '{}'}}", code)),
            pb::ERROR_UNSPECIFIED);
  const pb::DiscoveryAnswer answer = simulation_.get_hub().make_discovery_answer(10);
  ASSERT_EQ(answer.rooms_size(), 1);
  EXPECT_EQ(answer.rooms(0).players(), 1);
  EXPECT_EQ(answer.rooms(0).spectators(), 0);
}

TEST_F(LongMembership, ServerBotsStopRacingOnceEveryoneElseIsInactive) {
  for (int count = 0; count < 2; ++count) owner_.request_error_code("add_bot {}");
  simulation_.start_race({&owner_, &second_, &third_});
  EXPECT_EQ(simulation_.get_hub().get_rooms().get_racing_bot_count(), 2);
  for (SimulatedClient* client : {&owner_, &second_, &third_}) client->disconnect();
  run_past_seat_timeout();
  EXPECT_EQ(simulation_.get_hub().get_rooms().get_racing_bot_count(), 0);
  EXPECT_EQ(sign_in_again("maple").session->get_room()->members_size(), 5);
}

TEST_F(LongMembership, ASinglePlayerRoomClosesWithItsSeat) {
  SimulatedClient& player = simulation_.sign_in_player("birch");
  player.send_request([&](const auto& callback) { player.session->play_daily(callback); });
  ASSERT_EQ(count_rooms(), 2);
  player.disconnect();
  run_past_seat_timeout();
  EXPECT_EQ(count_rooms(), 1);
}

TEST_F(LongMembership, AtTheRoomLimitTheLongestAbandonedRoomIsEvicted) {
  SimulatedClient& newer = simulation_.enter_room("birch", "newer");
  simulation_.enter_room("heron", "older").disconnect();
  simulation_.run_for(10s);
  newer.disconnect();
  third_.disconnect();
  run_past_seat_timeout();

  // Rooms whose owner is away but not yet inactive, which cannot be evicted.
  std::vector<server::SavedRoom> fillers(limits::kMaxRooms - count_rooms());
  for (uint32_t id = 1000; server::SavedRoom& filler : fillers) {
    pb::Room& room = *filler.state.mutable_room();
    room.set_id(++id);
    room.set_owner_id(id);
    room.mutable_settings()->set_is_private(true);
    room.add_members()->mutable_player()->set_id(id);
  }
  simulation_.get_hub().restore_rooms(std::move(fillers), simulation_.get_time());

  EXPECT_TRUE(simulation_.enter_room("aspen", "first").session->is_owner());
  SimulatedClient& evicted = sign_in_again("heron");
  EXPECT_EQ(evicted.session->get_room(), nullptr);
  EXPECT_FALSE(
      evicted.send_request([&](const auto& callback) { evicted.session->play_daily(callback); })
          .has_error());
  EXPECT_EQ(sign_in_again("birch").request_error_code("open_room {name: 'third'}"),
            pb::ERROR_SERVER_FULL);
  EXPECT_EQ(count_rooms(), limits::kMaxRooms);
  EXPECT_NE(find_seen_member(owner_, third_), nullptr);
}

TEST_F(LongMembership, InAFullRoomInactiveMembersGiveUpTheirSeatsAndThenTheirMemberships) {
  std::vector<SimulatedClient*> others;
  while (others.size() + 3 < limits::kMaxRoomMembers)
    others.push_back(&simulation_.enter_room(std::to_string(others.size())));
  for (SimulatedClient* client : {&owner_, &third_, &second_}) {
    client->disconnect();
    simulation_.run_for(1s);
  }
  run_past_seat_timeout();
  EXPECT_TRUE(others[63]->session->has_seat());
  EXPECT_FALSE(others[64]->session->has_seat());

  const SimulatedClient& newcomer = simulation_.enter_room("birch");
  EXPECT_EQ(find_seen_member(newcomer, third_), nullptr);
  EXPECT_NE(find_seen_member(newcomer, owner_), nullptr);
  const SimulatedClient& returned = sign_in_again("comet");
  EXPECT_EQ(find_seen_member(returned, returned)->role(), pb::ROLE_QUEUED);
  EXPECT_EQ(simulation_.sign_in_player("heron").request_error_code("open_room {name: 'room'}"),
            pb::ERROR_ROOM_FULL);
}

TEST_F(LongMembership, AnInactiveMemberStaysInactiveThroughARestart) {
  owner_.disconnect();
  run_past_seat_timeout();
  second_.auto_reconnect = true;
  simulation_.restart_server(Simulation::ShutdownKind::Killed, 1s);
  simulation_.run_for(2s);
  EXPECT_TRUE(second_.session->is_online() && second_.session->can_start_race());
  EXPECT_TRUE(sign_in_again("maple").session->is_owner());
}

TEST_F(LongMembership, AMemberWhoSignedInBeforeTheRoomWasResumedIsAttachedToIt) {
  simulation_.resume_rooms_on_start = false;
  simulation_.restart_server(Simulation::ShutdownKind::Stopped, 1s);
  SimulatedClient& early = sign_in_again("maple");
  SimulatedClient& playing = sign_in_again("comet");
  playing.send_request([&](const auto& callback) { playing.session->play_solo({}, callback); });
  simulation_.get_hub().resume_rooms(simulation_.get_time());
  simulation_.run_for(2s);
  EXPECT_TRUE(early.session->is_owner());
  EXPECT_EQ(playing.session->get_room()->name(), "room");
  EXPECT_FALSE(find_seen_member(early, playing)->away());

  EXPECT_TRUE(sign_in_again("maple").session->is_owner());
  EXPECT_EQ(early.get_goodbye_code(), pb::ERROR_REPLACED);
}

TEST_F(LongMembership, ABotProgramAsActingOwnerStartsSingleRaces) {
  second_.leave_room();
  third_.bot = std::make_unique<client::BotPlayer>(*third_.session, kEasy, 1);
  owner_.disconnect();
  run_past_seat_timeout();
  EXPECT_TRUE(third_.session->is_racing());
}

TEST(ServerBotLimit, CountsOnlyBotsThatAreRacing) {
  Simulation simulation({.max_connections_per_address = limits::kMaxConnections});
  constexpr size_t kBotsPerRoom = limits::kMaxRoomPlayers - 1;
  std::vector<SimulatedClient*> owners;
  while (owners.size() * kBotsPerRoom <= limits::kMaxServerBots) {
    const std::string name = std::to_string(owners.size());
    owners.push_back(&simulation.enter_room(name, name));
    for (size_t count = 0; count < kBotsPerRoom; ++count)
      ASSERT_EQ(owners.back()->request_error_code("add_bot {}"), pb::ERROR_UNSPECIFIED);
  }

  SimulatedClient& last = *owners.back();
  owners.pop_back();
  last.request_error_code("set_room {settings {manual_start: true}}");
  last.request_error_code("set_ready {ready: true}");
  for (SimulatedClient* owner : owners)
    EXPECT_EQ(owner->request_error_code("start_race {}"), pb::ERROR_UNSPECIFIED);
  EXPECT_EQ(last.request_error_code("start_race {}"), pb::ERROR_SERVER_FULL);

  // An automatic start waits for capacity.
  last.request_error_code("set_room {}");
  EXPECT_FALSE(last.session->is_racing());
  owners.front()->request_error_code("end_race {}");
  simulation.run_for(1100ms);
  EXPECT_TRUE(last.session->is_racing());
}

}  // namespace
}  // namespace race2048
