// Checks the layout of the multiplayer screens in every language: lobby, series, spectator view,
// leaderboards and the host's dialogs.
#include <gmock/gmock.h>

#include "server/server.h"
#include "tests/bot_pool/bot_pool.h"
#include "tests/client/screens/layout_checks.h"
#include "tests/support/process.h"
#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

using ui::Key;

class MultiplayerLayoutTest : public testing::TestWithParam<std::string> {
 protected:
  const std::filesystem::path& write_language_setting(const TempDir& data) {
    write_file(data / "settings.toml", "language = '" + GetParam() + "'\n");
    return data.get_path();
  }

  // Adds LAN interfaces, so that an invite link is shown. Each test has its own network namespace.
  static void SetUpTestSuite() {
    for (const auto& [name, address] :
         {std::pair{"eth0", "192.168.100.200/24"}, {"wlan0", "10.0.0.2/24"}}) {
      const std::string peer = std::string("far-") + name;
      run_or_throw({"ip", "link", "add", name, "up", "type", "veth", "peer", "name", peer});
      run_or_throw({"ip", "link", "set", peer, "up"});
      run_or_throw({"ip", "address", "add", address, "dev", name});
    }
  }

  void host_room() {
    host_.click_text("Host a race");
    ASSERT_TRUE(host_.wait_for_text(tr_count("{} PLAYER", "{} PLAYERS", 1)));
    bot_pool_.emplace(host_.get_controller().get_connection()->get_address());
    host_.on_wait = [this] { bot_pool_->process_events(); };
  }

  BotPool::Member& add_bot(const std::string& name) {
    BotPool::Member& member = bot_pool_->add_bot(name, host_.get_session().get_room()->name(), {},
                                                 99, {.depth = 2, .moves_per_second = 10});
    EXPECT_TRUE(host_.wait_until([&] {
      return host_.get_session().find_member(member.get_session().get_player_id()) != nullptr;
    }));
    return member;
  }

  TempDir data_;
  TempDir other_data_;
  HeadlessApp host_{write_language_setting(data_), "maple"};
  std::optional<BotPool> bot_pool_;
};

TEST_P(MultiplayerLayoutTest, ASeriesThatTheHostWatches) {
  host_room();
  EXPECT_TRUE(host_.find_texts(tr("Nobody has joined yet")).empty());
  host_.get_controller().execute_action(action::ChangeViewState{
      [](ViewState& view) { view.hosting_advice_time -= std::chrono::seconds(30); }});
  ASSERT_TRUE(host_.wait_for_text("Nobody has joined yet"));
  check_layout(host_, "lobby-advice");
  for (const char* choice : {"Enlarge", "Another address"}) host_.click_text(choice);
  ASSERT_TRUE(host_.wait_for_text("10.0.0.2:2048/r/" + host_.get_session().get_room()->code()));
  check_layout(host_, "invitation");
  host_.click_text("Done");
  for (const char* choice : {"Knockout", "This room", "Watch", "Private", "Public"})
    host_.click_text(choice);
  check_layout(host_, "room-dialog");
  host_.click_text("Done");
  check_layout(host_, "lobby-knockout");
  for (const char* choice : {"Sprint", "3×3", "64"}) host_.click_text(choice);
  pb::RoomSettings settings;
  settings.set_series(2);
  host_.get_session().set_room_settings(settings, {});

  add_bot("comet").get_session().send_chat("one more?", {});
  ASSERT_TRUE(host_.wait_for_text("one more?"));
  host_.click_text("comet");
  check_layout(host_, "member");
  host_.click_text("Close");
  add_bot("张伟");
  ASSERT_TRUE(host_.wait_until([&] {
    return host_.get_session().is_racing() &&
           host_.get_session().get_race()->get_lanes()[0].moves > 5;
  }));
  check_layout(host_, "big-screen");

  ASSERT_TRUE(host_.wait_until([&] { return host_.get_session().get_race_generation() == 2; }));
  // The bots finish this race, but do not ready up for another.
  host_.on_wait = [this] {
    for (BotPool::Member& member : bot_pool_->get_members()) {
      member.remote_session.process_messages();
      if (member.get_session().is_racing()) member.bot.value().update(Clock::now());
    }
  };
  ASSERT_TRUE(host_.wait_for_text("See the podium") && host_.wait_for_text("Saved."));
  check_layout(host_, "results-series");
  host_.click_text("See the podium");
  ASSERT_TRUE(host_.wait_for_text("New series"));
  check_layout(host_, "podium");
  host_.click_text("Lobby");
  ASSERT_TRUE(host_.wait_for_text("SERIES OVER"));
  check_layout(host_, "lobby-series");
}

TEST_P(MultiplayerLayoutTest, ARatedBattleItsListsAndTheHostsPowers) {
  host_room();
  host_.click_text("Battle");
  BotPool::Member& rival = add_bot("comet");
  ASSERT_TRUE(host_.wait_for_text("everyone is ready"));
  host_.click_text("Start race");
  ASSERT_TRUE(host_.wait_until([&] { return host_.get_session().is_racing(); }));
  // Moves only every 3 s, so that the host fires no missile.
  const auto move_slowly = [&] {
    if (host_.get_session().get_race()->get_race_time(Clock::now()) <
        host_.get_own_lane().moved_time + Millis(3000))
      return;
    for (const Direction direction : kDirections) {
      if (host_.get_session().get_race()->is_awaiting_answer()) return;
      host_.get_session().submit_move(direction, Clock::now());
    }
  };
  ASSERT_TRUE(host_.wait_until([&] {
    move_slowly();
    return !host_.find_texts(tr_count("{} stone incoming", "{} stones incoming", 1)).empty();
  }));
  EXPECT_THAT(host_.sounds, testing::Contains(ui::Sound::Kind::Alarm));
  check_layout(host_, "battle");
  host_.press_key(Key::Escape);
  check_layout(host_, "leave-or-end");
  host_.click_text("Stay");
  rival.bot.reset();
  rival.get_session().leave_room({});
  ASSERT_TRUE(host_.wait_for_text("+53"));
  check_layout(host_, "results-rated");

  host_.click_text("Leaderboard");
  ASSERT_TRUE(host_.wait_for_text("1,447"));
  check_layout(host_, "ratings");
  host_.click_text("comet");
  host_.click_text("Player page");
  ASSERT_TRUE(host_.wait_for_text("RATING, RACE BY RACE") && host_.wait_for_text("−53"));
  check_layout(host_, "player");
  host_.click_text("Ban");
  check_layout(host_, "ban");
  host_.click_text("Ban");
  ASSERT_TRUE(host_.wait_for_text("Unban") &&
              host_.wait_until([&] { return rival.remote_session.get_error().has_value(); }));
  host_.click_text("Strike");
  host_.click_text("Strike");
  ASSERT_TRUE(host_.wait_for_text("No games yet"));
  host_.press_key(Key::Escape);
  host_.click_text("Sprint");
  host_.click_text("Mean of five");
  ASSERT_TRUE(host_.wait_for_text("Nobody is on this list yet"));
  check_layout(host_, "means");
}

TEST_P(MultiplayerLayoutTest, AClaimToANameALostServerAndTheDaily) {
  host_room();
  add_bot("comet").get_session().leave_room({});
  HeadlessApp guest(write_language_setting(other_data_), "comet");
  guest.get_controller().connect(
      {ConnectIntent::Kind::JoinOnlyRoom, host_.get_controller().get_connection()->get_address()});
  ASSERT_TRUE(guest.wait_for_text("That's me") && guest.wait_for_text("comet 2"));
  check_layout(guest, "name-taken");
  guest.click_text("That's me");
  ASSERT_TRUE(guest.wait_for_text("Use another name"));
  check_layout(guest, "claim");
  ASSERT_TRUE(host_.wait_for_text("Is it really them?"));
  check_layout(host_, "approve");
  host_.click_text("Approve");
  ASSERT_TRUE(guest.wait_for_text(tr_count("{} PLAYER", "{} PLAYERS", 2)));
  EXPECT_EQ(guest.get_session().get_player_id(),
            bot_pool_->get_members().front().get_session().get_player_id());

  guest.get_controller().execute_action(action::ReturnHome());
  guest.get_controller().connect(
      {ConnectIntent::Kind::Browse, host_.get_controller().get_connection()->get_address()});
  guest.click_text("Daily challenge");
  check_layout(guest, "daily-question");
  guest.press_key(Key::Enter);
  guest.play_moves(1, [&] { return guest.get_own_lane().moves == 12; });
  ASSERT_TRUE(guest.wait_until([&] { return guest.find_texts(tr("Go!")).empty(); }));
  check_layout(guest, "daily");

  EXPECT_FALSE(host_.get_scene().on_close_request(true));
  check_layout(host_, "stop-hosting");
  ASSERT_TRUE(host_.get_controller().close());
  ASSERT_TRUE(guest.wait_for_text("The host has stopped the server.") &&
              guest.wait_for_text("Your board is kept for you."));
  guest.press_key_at("Left");
  EXPECT_TRUE(guest.wait_for_text("No moves until you are back"));
  check_layout(guest, "reconnecting");
}

INSTANTIATE_TEST_SUITE_P(In, MultiplayerLayoutTest, testing::Values("en", "zh_CN", "ja"),
                         [](const auto& param_info) { return param_info.param; });

}  // namespace
}  // namespace race2048::client
