// Changes to a room's options, settings and code, and requests that change nothing.
#include <gmock/gmock.h>

#include <format>

#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

class RoomUpdates : public testing::Test {
 protected:
  const pb::Room& get_room() const { return *owner_.session->get_room(); }

  static pb::ErrorCode request_ready(SimulatedClient& client, const RaceOptions& shown_options) {
    return client
        .send_request([&](const auto& callback) {
          client.session->set_ready_for_options(shown_options, callback);
        })
        .error()
        .code();
  }

  Simulation simulation_;
  SimulatedClient& owner_ = simulation_.enter_room("maple");
  SimulatedClient& guest_ = simulation_.enter_room("comet");
};

TEST_F(RoomUpdates, TwoChoicesMadeFromTheSameStaleRoomBothHold) {
  owner_.session->update_options({}, {.mode = ModeKind::Timed}, {});
  owner_.session->update_options({}, {.size = 5}, {});
  pb::RoomSettings locked;
  locked.set_locked(true);
  pb::RoomSettings series;
  series.set_series(5);
  for (const pb::RoomSettings& changed : {locked, series})
    owner_.session->update_room_settings({}, changed, {});
  simulation_.run_for(100ms);
  EXPECT_EQ(client::get_room_options(get_room()),
            (RaceOptions{.mode = ModeKind::Timed, .size = 5}));
  EXPECT_EQ(get_room().settings().ShortDebugString(), "locked: true series: 5");

  owner_.session->update_room_settings(locked, {}, {});
  owner_.session->update_options({.mode = ModeKind::Timed}, {}, {});
  simulation_.run_for(100ms);
  EXPECT_EQ(client::get_room_options(get_room()), RaceOptions{.size = 5});
  EXPECT_EQ(get_room().settings().ShortDebugString(), "series: 5");
}

TEST_F(RoomUpdates, WithoutAMaskEveryFieldIsReplaced) {
  owner_.request_error_code("set_options {options {mode: MODE_TIMED}}");
  owner_.request_error_code("set_options {options {size: 5}}");
  EXPECT_EQ(client::get_room_options(get_room()), RaceOptions{.size = 5});
}

TEST_F(RoomUpdates, TheGoalFollowsAMaskedChangeOfSizeUnlessTheMaskNamesIt) {
  EXPECT_EQ(owner_.request_error_code(
                "set_options {options {size: 3 goal: 512} update_mask {paths: ['size', 'goal']}}"),
            pb::ERROR_INVALID_ARGUMENT);
  owner_.request_error_code("set_options {options {size: 3} update_mask {paths: 'size'}}");
  EXPECT_EQ(client::get_room_options(get_room()), (RaceOptions{.size = 3, .goal = 128}));
}

TEST_F(RoomUpdates, AnInvalidMaskOrResultIsRefused) {
  for (const char* request : {"set_options {update_mask {paths: 'locked'}}",
                              "set_options {update_mask {paths: 'size.x'}}",
                              "set_options {options {size: 7} update_mask {paths: 'size'}}",
                              "set_options {options {mode: MODE_SOLO} update_mask {paths: 'mode'}}",
                              "set_room {update_mask {paths: ''}}",
                              "set_room {settings {series: 1} update_mask {paths: 'series'}}"})
    EXPECT_EQ(owner_.request_error_code(request), pb::ERROR_INVALID_ARGUMENT) << request;
}

TEST_F(RoomUpdates, AChangeOfOptionsClearsTheReadyOfPeopleButNotOfBots) {
  SimulatedClient& program = simulation_.sign_in_player("robot", true);
  program.request_error_code("open_room {name: 'room'}");
  owner_.request_error_code("add_bot {}");
  for (SimulatedClient* client : {&guest_, &program})
    client->request_error_code("set_ready {ready: true}");
  owner_.request_error_code("set_options {}");
  owner_.request_error_code("set_room {settings {locked: true}}");
  EXPECT_EQ(owner_.session->count_other_ready_players(), 3);

  owner_.request_error_code("set_options {options {mode: MODE_BATTLE}}");
  simulation_.run_for(100ms);
  EXPECT_FALSE(guest_.session->is_ready());
  EXPECT_EQ(owner_.session->count_other_ready_players(), 2);
  EXPECT_EQ(guest_.session->get_chat().get_visible_lines().back()->kind,
            client::ChatLog::Line::Kind::ReadyCleared);
}

TEST_F(RoomUpdates, AReadyThatCrossesAChangeOfOptionsIsRefused) {
  const RaceOptions battle{.mode = ModeKind::Battle};
  owner_.session->update_options({}, battle, {});
  EXPECT_EQ(request_ready(guest_, {}), pb::ERROR_OPTIONS_CHANGED) << "By the server.";
  EXPECT_EQ(request_ready(guest_, {}), pb::ERROR_OPTIONS_CHANGED) << "By the session.";
  EXPECT_FALSE(guest_.session->is_ready());
  EXPECT_EQ(request_ready(guest_, battle), pb::ERROR_UNSPECIFIED);
}

TEST_F(RoomUpdates, TheOwnersReadyMayCrossTheOwnersChange) {
  owner_.session->update_options({}, {.size = 5}, {});
  EXPECT_EQ(request_ready(owner_, {}), pb::ERROR_UNSPECIFIED);
}

TEST_F(RoomUpdates, ARequestThatChangesNothingIsNeitherBroadcastNorStored) {
  SimulatedClient& spectator = simulation_.connect_with_handshake();
  spectator.request_error_code("watch_room {room_id: 1}");
  simulation_.run_for(1s);
  const size_t received_count = guest_.received.size();
  const size_t store_request_count = simulation_.store_request_count;
  for (const char* request :
       {"set_ready {}", "set_spectator {}", "set_options {}", "set_room {}",
        "join_room {room_id: 1}", "set_options {options {size: 5} update_mask {}}",
        "open_room {name: 'room'}"})
    EXPECT_EQ(owner_.request_error_code(request), pb::ERROR_UNSPECIFIED) << request;
  EXPECT_EQ(spectator.request_error_code("watch_room {room_id: 1}"), pb::ERROR_UNSPECIFIED);
  simulation_.run_for(1s);
  EXPECT_EQ(simulation_.store_request_count, store_request_count);

  simulation_.sign_in_player("maple");
  simulation_.run_for(1s);
  EXPECT_EQ(guest_.received.size(), received_count);
}

TEST_F(RoomUpdates, ANewCodeRemovesAnonymousSpectatorsAndKeepsMembers) {
  owner_.request_error_code("set_room {settings {is_private: true}}");
  const std::string watch = std::format("watch_room {{code: '{}'}}", get_room().code());
  SimulatedClient& spectator = simulation_.connect_with_handshake();
  EXPECT_EQ(spectator.request_error_code(watch), pb::ERROR_UNSPECIFIED);
  guest_.drop_network_for(2min);
  simulation_.run_for(90s);

  EXPECT_EQ(owner_.request_error_code("renew_code {}"), pb::ERROR_UNSPECIFIED);
  EXPECT_EQ(spectator.get_received_messages(pb::ServerMessage::kKicked).size(), 1);
  EXPECT_EQ(spectator.request_error_code(watch), pb::ERROR_NO_SUCH_ROOM);
  simulation_.run_for(1min);
  EXPECT_EQ(guest_.session->get_room()->code(), get_room().code());
}

}  // namespace
}  // namespace race2048
