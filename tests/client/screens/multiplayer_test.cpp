#include <gmock/gmock.h>

#include "server/server.h"
#include "shared/base/format.h"
#include "tests/bot_pool/bot_pool.h"
#include "tests/client/screens/headless_app.h"
#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

using ui::Key;

class MultiplayerScreens : public testing::Test {
 protected:
  static void host_race(HeadlessApp& app) {
    app.click_text("Host a race");
    ASSERT_TRUE(app.wait_for_text("1 PLAYER"));
  }

  static size_t count_texts(HeadlessApp& app, const std::string& substring) {
    app.draw_frame();
    return app.find_texts(substring).size();
  }

  TempDir data_;
  TempDir other_data_;
};

TEST_F(MultiplayerScreens, AnInviteLinkLeadsIntoAPrivateRoomWhereChatCanBeMutedAndAGuestRemoved) {
  HeadlessApp owner(data_.get_path(), "maple");
  host_race(owner);
  for (const char* step : {"This room", "Private", "Done"}) owner.click_text(step);
  ASSERT_TRUE(owner.wait_for_text("Private"));
  const std::string link = owner.find_texts("/r/").at(0).text;

  HeadlessApp guest(other_data_.get_path(), "comet");
  ASSERT_TRUE(guest.wait_for_text("0 rooms"));
  guest.click_text("An invite link or an address");
  guest.send_input(ui::TextEvent{" http://" + link + " "});
  guest.press_key(Key::Enter);
  ASSERT_TRUE(guest.wait_for_text("2 PLAYERS"));
  guest.press_key_at("T");
  guest.press_key(Key::Space);
  guest.send_input(ui::TextEvent{"good luck"});
  guest.press_key(Key::Enter);
  ASSERT_TRUE(owner.wait_for_text("good luck"));
  EXPECT_EQ(owner.get_session().count_other_ready_players(), 0) << "That space was for the chat.";

  owner.select_text("maple");
  owner.click_text("Close");
  owner.press_key(Key::Down);
  owner.press_key(Key::Enter);
  owner.click_text("Mute");
  EXPECT_EQ(count_texts(owner, "good luck"), 0);
  for (const char* step : {"comet", "Remove from the room", "Remove"}) owner.click_text(step);
  EXPECT_TRUE(guest.wait_for_text("The host has removed you from that room."));
}

TEST_F(MultiplayerScreens, TheOwnersChoicesAreThereTheNextTime) {
  {
    HeadlessApp owner(data_.get_path(), "maple");
    host_race(owner);
    for (const char* step : {"Survival", "5×5", "Wild", "7", "This room", "Hidden", "Locked"})
      owner.click_text(step);
    ASSERT_TRUE(owner.get_controller().close());
  }
  HeadlessApp owner(data_.get_path(), "maple");
  host_race(owner);
  const pb::Room& room = *owner.get_session().get_room();
  EXPECT_EQ(room.options().ShortDebugString(),
            "mode: MODE_SURVIVAL rules: RULES_WILD size: 5 goal: 512 minutes: 3 hide_boards: true");
  EXPECT_EQ(room.settings().ShortDebugString(), "series: 7");
}

TEST_F(MultiplayerScreens, AmongSixtyFourARacerSeesTheLeaderAndTheNearestAndASpectatorSeesAll) {
  HeadlessApp racer(data_.get_path(), "maple");
  host_race(racer);
  BotPool bot_pool(racer.get_controller().get_connection()->get_address());
  for (int count = 1; count < 64; ++count) {
    bot_pool.add_bot("r" + std::to_string(count), "maple's race", {}, 99,
                     {.depth = 1, .moves_per_second = 0.01 + count / 8.0});
  }
  racer.on_wait = [&] { bot_pool.process_events(); };
  ASSERT_TRUE(
      racer.wait_until([&] { return racer.get_session().count_other_ready_players() == 63; }));
  racer.click_text("Start race");
  racer.play_moves(1, [&] { return racer.get_own_lane().moves == 12; });
  racer.on_wait = {};

  const auto shows_expected_rivals = [&] {
    const RaceView& race = *racer.get_session().get_race();
    size_t shown = 0;
    for (size_t seat = 1; seat < 64; ++seat) {
      const uint32_t place = race.get_lanes()[seat].place;
      const bool drawn = std::ranges::contains(racer.find_texts(""), race.get_racers()[seat].name(),
                                               &ui::DrawCommand::text);
      const bool expected =
          place == 1 || std::abs(int64_t{place} - racer.get_own_lane().place) <= 2;
      if (expected && !drawn) return false;
      shown += drawn ? 1 : 0;
    }
    return shown == 6;
  };
  EXPECT_TRUE(racer.wait_for_text("PLACE OF 64") && racer.wait_until(shows_expected_rivals));

  HeadlessApp spectator(other_data_.get_path(), "comet");
  spectator.click_text("Watch");
  ASSERT_TRUE(spectator.wait_for_text("Watching"));
  for (const pb::Player& each : spectator.get_session().get_race()->get_racers())
    EXPECT_FALSE(spectator.find_texts(each.name()).empty());
}

TEST_F(MultiplayerScreens, ALeaderboardThatIsOpenShowsANewResultByItself) {
  HeadlessApp viewer(data_.get_path(), "maple");
  host_race(viewer);
  for (const char* step : {"3×3", "64"}) viewer.click_text(step);
  ASSERT_TRUE(
      viewer.wait_until([&] { return viewer.get_session().get_room()->options().goal() == 64; }));
  viewer.click_text("Leaderboard");
  ASSERT_TRUE(viewer.wait_for_text("Nobody is on this list yet"));
  BotPool bot_pool(viewer.get_controller().get_connection()->get_address());
  bot_pool.add_bot("comet", "elsewhere", {.size = 3, .goal = 64}, 1,
                   {.depth = 2, .moves_per_second = 10});
  viewer.on_wait = [&] { bot_pool.process_events(); };
  EXPECT_TRUE(viewer.wait_for_text("comet") && viewer.wait_for_text("Just now"));
}

TEST_F(MultiplayerScreens, ARivalWhoseBoardHasRestartedIsShownWithTheScoreThatRanksThem) {
  HeadlessApp owner(data_.get_path(), "maple");
  host_race(owner);
  for (const char* step : {"Timed", "3×3"}) owner.click_text(step);
  BotPool bot_pool(owner.get_controller().get_connection()->get_address());
  BotPool::Member& rival = bot_pool.add_bot("comet", owner.get_session().get_room()->name(), {}, 2,
                                            {.depth = 1, .moves_per_second = 10});
  owner.on_wait = [&] { bot_pool.process_events(); };
  ASSERT_TRUE(owner.wait_for_text("2 PLAYERS"));
  owner.press_key(Key::Space);
  ASSERT_TRUE(owner.wait_until([&] { return owner.get_session().is_racing(); }));
  const LaneView& lane = owner.get_session().get_race()->get_lanes()[1];
  ASSERT_TRUE(owner.wait_until([&] { return lane.status == pb::LANE_STATUS_STUCK; }));
  rival.bot.reset();
  ASSERT_TRUE(owner.wait_until([&] { return lane.attempt == 1; }));
  ASSERT_EQ(lane.score, 0);
  EXPECT_TRUE(owner.wait_for_text(format_score(lane.best_score)));
}

TEST_F(MultiplayerScreens, QuickJoinDoesNotReturnToADesertedRoom) {
  const auto server = std::move(*server::Server::start({"test", other_data_.get_path(), "den"}));
  ASSERT_TRUE(server->listen("127.0.0.1", 4000) && server->start_discovery());
  std::vector<std::string> room_codes;
  for (int launch = 0; launch < 2; ++launch) {
    HeadlessApp app(data_.get_path(), "maple");
    ASSERT_TRUE(app.wait_for_text("den"));
    app.click_text("Quick join");
    ASSERT_TRUE(app.wait_until([&] {
      const ConnectionController* connection = app.get_controller().get_connection();
      return connection != nullptr && connection->is_intent_complete();
    }));
    room_codes.push_back(app.get_session().get_room()->code());
  }
  EXPECT_NE(room_codes[0], room_codes[1]);
}

TEST_F(MultiplayerScreens, AWindowThatWasKilledGoesBackToItsRaceAndFollowsTheServerToANewPort) {
  const auto start_server = [&](uint16_t port) {
    auto server = std::move(*server::Server::start({"test", other_data_.get_path(), "den"}));
    EXPECT_TRUE(server->listen("127.0.0.1", port) && server->start_discovery());
    return server;
  };
  auto server = start_server(4000);
  Board board;
  {
    HeadlessApp app(data_.get_path(), "maple");
    ASSERT_TRUE(app.wait_for_text("den"));
    app.click_text("Quick join");
    app.click_text("Start race");
    app.play_moves(1, [&] { return app.get_own_lane().moves == 10; });
    board = app.get_own_lane().board;
  }
  server.reset();
  HeadlessApp app(data_.get_path(), "maple");
  app.get_controller().rejoin_last_room();
  ASSERT_TRUE(app.wait_for_text("Reconnecting by itself"));
  server = start_server(4002);
  ASSERT_TRUE(app.wait_for_text("SCORE"));
  EXPECT_TRUE(app.get_own_lane().board == board);

  server.reset();
  ASSERT_TRUE(app.wait_for_text("Reconnecting"));
  server = start_server(4001);
  ASSERT_TRUE(app.wait_until([&] {
    return app.get_controller().get_connection()->get_address().port == 4001 &&
           !app.get_session().get_race()->is_suspended();
  }));
  EXPECT_TRUE(app.get_own_lane().board == board);
  app.play_moves(1, [&] { return app.get_own_lane().moves == 12; });
}

}  // namespace
}  // namespace race2048::client
