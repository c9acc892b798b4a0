// The lobby and the results in a series with a break, and the owner's questions. A server that has
// a member inactive takes a minute of real time, so those states are injected as Room messages.
#include <gmock/gmock.h>

#include "tests/client/screens/layout_checks.h"
#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

class LobbyStatesLayoutTest : public testing::TestWithParam<std::string> {
 protected:
  static const std::filesystem::path& write_language_setting(const TempDir& data) {
    write_file(data / "settings.toml", "language = '" + GetParam() + "'\n");
    return data.get_path();
  }

  static std::string format_player_count(int count) {
    return tr_count("{} PLAYER", "{} PLAYERS", count);
  }

  // The end of a countdown's text, after the number of seconds, which changes.
  static std::string get_countdown_suffix() {
    const std::string text =
        tr("The next race starts in {} s. Get ready, or it starts without you.", 7);
    return text.substr(text.find('7') + 1);
  }

  void SetUp() override {
    owner_.click_text("Host a race");
    ASSERT_TRUE(owner_.wait_for_text(format_player_count(1)));
    guest_.get_controller().connect({ConnectIntent::Kind::JoinOnlyRoom,
                                     owner_.get_controller().get_connection()->get_address()});
    ASSERT_TRUE(guest_.wait_for_text(format_player_count(2)) &&
                owner_.wait_for_text(format_player_count(2)));
  }

  static void inject_room(HeadlessApp& app, const std::function<void(pb::Room&)>& edit) {
    pb::ServerMessage message;
    *message.mutable_room() = *app.get_session().get_room();
    edit(*message.mutable_room());
    app.get_session().handle_message(message, Clock::now());
  }

  // Three of five races played, with two more people who are inactive.
  static void add_series_with_break(pb::Room& room) {
    room.mutable_settings()->set_series(5);
    room.mutable_series()->set_played(3);
    for (const char* name : {"otter", "birch"}) {
      pb::Room::Member& member = *room.add_members();
      member.mutable_player()->set_id(room.members_size());
      member.mutable_player()->set_name(name);
      member.mutable_player()->set_colour(room.members_size() - 1);
      set_inactive(member);
    }
    for (const pb::Room::Member& member : room.members()) {
      pb::Series::Score& score = *room.mutable_series()->add_scores();
      *score.mutable_player() = member.player();
      score.set_points(12 - room.series().scores_size());
    }
  }

  static void set_inactive(pb::Room::Member& member) {
    member.set_away(true);
    member.set_inactive(true);
    member.set_role(pb::ROLE_QUEUED);
  }

  void show_results_to_guest() {
    guest_.press_key(ui::Key::Space);
    ASSERT_TRUE(owner_.wait_for_text("everyone is ready"));
    owner_.click_text("Start race");
    ASSERT_TRUE(owner_.wait_until([&] { return owner_.get_session().is_racing(); }));
    owner_.get_session().end_race({});
    ASSERT_TRUE(guest_.wait_for_text("Rematch") && guest_.wait_for_text("Saved."));
  }

  TempDir owner_data_;
  TempDir guest_data_;
  HeadlessApp owner_{write_language_setting(owner_data_), "maple"};
  HeadlessApp guest_{write_language_setting(guest_data_), "comet"};
};

TEST_P(LobbyStatesLayoutTest, AGuestSeesWhoIsAwayTheCountdownAndTheActingOwnersStart) {
  inject_room(guest_, add_series_with_break);
  ASSERT_TRUE(
      guest_.wait_for_text(format_player_count(2) + " · " + tr("{} AWAY", 2)) &&
      guest_.wait_for_text("The next race waits for two thirds of the last race's players."));
  EXPECT_EQ(std::ranges::count(guest_.find_texts(""), tr("Away"), &ui::DrawCommand::text), 2);
  EXPECT_TRUE(guest_.find_texts(tr("{} watching", 2)).empty());
  check_layout(guest_, "lobby-break");

  inject_room(guest_, [](pb::Room& room) { room.set_starts_in_ms(600000); });
  ASSERT_TRUE(guest_.wait_for_text(get_countdown_suffix()));
  check_layout(guest_, "lobby-countdown");

  inject_room(guest_, [](pb::Room& room) {
    room.set_starts_in_ms(0);
    set_inactive(*room.mutable_members(0));
    room.mutable_members(1)->set_ready(true);
    room.set_acting_owner_id(room.members(1).player().id());
  });
  ASSERT_TRUE(guest_.wait_for_text("The host is away, so you can start the race.") &&
              guest_.wait_for_text("Start anyway"));
  EXPECT_TRUE(guest_.find_texts(tr("Add a bot")).empty());
  check_layout(guest_, "lobby-acting-owner");
}

TEST_P(LobbyStatesLayoutTest, AnOwnerWhoWatchesHoldsTheStartWithOneButton) {
  for (const char* step : {"Add a bot", "Easy", "This room", "Watch", "Done", "Hold the start"})
    owner_.click_text(step);
  ASSERT_TRUE(guest_.wait_for_text("The race waits until the host starts it."));
  guest_.press_key(ui::Key::Space);
  ASSERT_TRUE(owner_.wait_for_text(tr("{} of {} ready", 2, 2)));
  EXPECT_FALSE(owner_.get_session().get_room()->racing());
  check_layout(owner_, "lobby-held");
  owner_.click_text("Start automatically");
  EXPECT_TRUE(guest_.wait_until([&] { return guest_.get_session().is_racing(); }));
}

TEST_P(LobbyStatesLayoutTest, DiscardingASeriesTakesAQuestionAndIsAnnounced) {
  owner_.click_text("5");
  for (HeadlessApp* app : {&owner_, &guest_}) {
    ASSERT_TRUE(app->wait_for_text(tr("RACE {0} OF {1}", 1, 5)));
    inject_room(*app, add_series_with_break);
  }
  owner_.click_text("Single races");
  ASSERT_TRUE(owner_.wait_for_text("End this series?"));
  check_layout(owner_, "end-series");
  owner_.press_key(ui::Key::Enter);
  ASSERT_TRUE(owner_.wait_for_text(tr("RACE {0} OF {1}", 4, 5)));
  for (const char* step : {"3", "End the series"}) owner_.click_text(step);
  ASSERT_TRUE(guest_.wait_for_text(tr("RACE {0} OF {1}", 1, 3)));
  EXPECT_EQ(guest_.get_session().get_chat().get_visible_lines().back()->kind,
            ChatLog::Line::Kind::SeriesReset);
  check_layout(guest_, "lobby-series-reset");
}

TEST_P(LobbyStatesLayoutTest, AfterAChangeOfModeRematchLeadsToTheLobbyInstead) {
  show_results_to_guest();
  owner_.get_session().update_options({}, {.mode = ModeKind::Battle}, {});
  ASSERT_TRUE(guest_.wait_for_text("See the next race"));
  EXPECT_TRUE(guest_.find_texts(tr("Rematch")).empty());
  inject_room(guest_, [](pb::Room& room) { room.set_starts_in_ms(600000); });
  ASSERT_TRUE(guest_.wait_for_text(get_countdown_suffix()));
  check_layout(guest_, "results-countdown");
  guest_.press_key(ui::Key::Enter);
  ASSERT_TRUE(guest_.wait_for_text("The host chooses"));
  EXPECT_FALSE(guest_.get_session().is_ready());
}

TEST_P(LobbyStatesLayoutTest, AKickFromAPrivateRoomOffersANewCode) {
  for (const char* step : {"This room", "Private", "Done"}) owner_.click_text(step);
  const auto get_room = [&] { return owner_.get_session().get_room(); };
  ASSERT_TRUE(owner_.wait_until([&] { return get_room()->settings().is_private(); }));
  const std::string code = get_room()->code();
  for (const char* step : {"comet", "Remove from the room", "Remove"}) owner_.click_text(step);
  ASSERT_TRUE(owner_.wait_for_text("Change the room's code?"));
  check_layout(owner_, "new-code");
  owner_.click_text("New code");
  EXPECT_TRUE(owner_.wait_until([&] { return get_room()->code() != code; }));
}

INSTANTIATE_TEST_SUITE_P(In, LobbyStatesLayoutTest, testing::Values("en", "zh_CN", "ja"),
                         [](const auto& param_info) { return param_info.param; });

TEST(HostingWindow, ClosedWhileItsGuestsAreAwayItReturnsAsOwner) {
  const TempDir owner_data;
  const TempDir guest_data;
  {
    HeadlessApp owner(owner_data.get_path(), "maple");
    owner.click_text("Host a race");
    ASSERT_TRUE(owner.wait_for_text("1 PLAYER"));
    {
      HeadlessApp guest(guest_data.get_path(), "comet");
      guest.get_controller().connect({ConnectIntent::Kind::JoinOnlyRoom,
                                      owner.get_controller().get_connection()->get_address()});
      ASSERT_TRUE(guest.wait_for_text("2 PLAYERS"));
    }
    ASSERT_TRUE(owner.wait_for_text("Reconnecting"));
    ASSERT_TRUE(owner.get_controller().close());
  }
  HeadlessApp owner(owner_data.get_path(), "maple");
  owner.get_controller().rejoin_last_room();
  ASSERT_TRUE(owner.wait_for_text("2 PLAYERS"));
  EXPECT_TRUE(owner.get_session().is_owner());
}

}  // namespace
}  // namespace race2048::client
