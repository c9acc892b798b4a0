#include "client/app/router.h"

#include <gtest/gtest.h>

namespace race2048::client {
namespace {

class RouterTest : public testing::Test {
 protected:
  using Kind = ConnectIntent::Kind;

  const Route& apply_event(const NavigationEvent& event) {
    navigation_ = apply_navigation_event(navigation_, event, inputs_);
    return navigation_.route;
  }
  const Route& update_route() { return apply_event(StateUpdated()); }
  const Route& open_route(const Route& route) { return apply_event(action::OpenRoute{route}); }
  const Route& close_route() { return apply_event(action::CloseRoute()); }

  void start_intent(Kind kind) {
    inputs_ = {.intent_kind = kind};
    apply_event(IntentStarted());
  }

  void complete_intent(Kind kind) {
    start_intent(kind);
    inputs_.is_connection_usable = inputs_.is_intent_complete = true;
    update_route();
  }

  void enter_lobby() {
    complete_intent(Kind::JoinRoom);
    inputs_.has_room = inputs_.has_lobby = true;
    update_route();
  }

  const Route& start_race() {
    inputs_.has_race = inputs_.is_racing = true;
    ++inputs_.race_number;
    return update_route();
  }

  const Route& end_race() {
    inputs_.is_racing = false;
    update_route();
    inputs_.now += kRaceEndDelay;
    return update_route();
  }

  static std::shared_ptr<OpenedReplay> make_loaded_replay() {
    auto opened = std::make_shared<OpenedReplay>();
    opened->replay = std::make_shared<const Replay>();
    return opened;
  }

  Navigation navigation_;
  RouteInputs inputs_;
};

TEST_F(RouterTest, RouteFollowsTheConnectionFromHomeToTheLobby) {
  EXPECT_EQ(update_route(), Route(HomeRoute()));
  start_intent(Kind::Browse);
  inputs_.is_connection_usable = true;
  EXPECT_EQ(update_route(), Route(ConnectionStatusRoute()));
  inputs_.is_intent_complete = true;
  EXPECT_EQ(update_route(), Route(RoomsRoute()));
  inputs_.has_room = inputs_.has_lobby = true;
  EXPECT_EQ(update_route(), Route(LobbyRoute()));
  inputs_.is_connection_usable = false;
  EXPECT_EQ(update_route(), Route(ConnectionStatusRoute()));
}

TEST_F(RouterTest, SinglePlayerRoomShowsTheConnectionStatusUntilItsRaceArrives) {
  complete_intent(Kind::Daily);
  inputs_.has_room = true;
  EXPECT_EQ(update_route(), Route(ConnectionStatusRoute()));
  EXPECT_EQ(start_race(), Route(RaceRoute{1}));
}

TEST_F(RouterTest, RaceRouteLastsForTheDelayAfterTheRaceEnds) {
  enter_lobby();
  start_race();
  inputs_.now += std::chrono::minutes(3);
  inputs_.is_racing = false;
  EXPECT_EQ(update_route(), Route(RaceRoute{1}));
  inputs_.now += kRaceEndDelay - Millis(1);
  EXPECT_EQ(update_route(), Route(RaceRoute{1}));
  inputs_.now += Millis(1);
  EXPECT_EQ(update_route(), Route(ResultsRoute{1}));
}

TEST_F(RouterTest, RaceThatEndedBeforeItWasShownOpensItsResultsImmediately) {
  enter_lobby();
  inputs_.has_race = true;
  inputs_.race_number = 1;
  EXPECT_EQ(update_route(), Route(ResultsRoute{1}));
}

TEST_F(RouterTest, ResultsAndPodiumAreDismissedOncePerRace) {
  enter_lobby();
  start_race();
  end_race();
  EXPECT_EQ(close_route(), Route(LobbyRoute()));
  EXPECT_EQ(start_race(), Route(RaceRoute{2}));
  inputs_.is_series_complete = true;
  EXPECT_EQ(end_race(), Route(ResultsRoute{2}));
  EXPECT_EQ(close_route(), Route(PodiumRoute{2}));
  EXPECT_EQ(close_route(), Route(LobbyRoute()));
}

TEST_F(RouterTest, NewConnectionResetsTheDismissedRaceNumber) {
  enter_lobby();
  start_race();
  end_race();
  close_route();
  enter_lobby();
  start_race();
  EXPECT_EQ(end_race(), Route(ResultsRoute{1}));
}

TEST_F(RouterTest, LayersCloseInReverseOrder) {
  enter_lobby();
  EXPECT_EQ(open_route(LeaderboardRoute()), Route(LeaderboardRoute()));
  EXPECT_EQ(open_route(PlayerRoute{7}), Route(PlayerRoute{7}));
  const auto replay = make_loaded_replay();
  EXPECT_EQ(apply_event(action::OpenReplay{replay}), Route(ReplayRoute{replay}));
  EXPECT_EQ(close_route(), Route(PlayerRoute{7}));
  EXPECT_EQ(close_route(), Route(LeaderboardRoute()));
  EXPECT_EQ(close_route(), Route(LobbyRoute()));
}

TEST_F(RouterTest, RaceStartClosesEveryLayer) {
  enter_lobby();
  open_route(LeaderboardRoute());
  open_route(PlayerRoute{7});
  apply_event(action::OpenReplay{make_loaded_replay()});
  EXPECT_EQ(start_race(), Route(RaceRoute{1}));
  EXPECT_EQ(end_race(), Route(ResultsRoute{1}));
}

TEST_F(RouterTest, PagesStayOpenOverARunningSoloGame) {
  complete_intent(Kind::Solo);
  EXPECT_EQ(start_race(), Route(SoloRoute()));
  open_route(SettingsRoute());
  EXPECT_EQ(update_route(), Route(SettingsRoute()));
  EXPECT_EQ(open_route(NameRoute()), Route(NameRoute()));
  EXPECT_EQ(apply_event(NameSaved()), Route(SettingsRoute()));
  EXPECT_EQ(close_route(), Route(SoloRoute()));
}

TEST_F(RouterTest, ToggleHelpOpensAndClosesHelpWithoutAConnection) {
  EXPECT_EQ(apply_event(action::ToggleHelp()), Route(HelpRoute()));
  EXPECT_EQ(apply_event(action::ToggleHelp()), Route(HomeRoute()));
}

TEST_F(RouterTest, ConnectionErrorCoversPagesThatRequireAConnection) {
  enter_lobby();
  open_route(LeaderboardRoute());
  open_route(PlayerRoute{7});
  inputs_.is_connection_usable = false;
  EXPECT_EQ(update_route(), Route(ConnectionStatusRoute()));
}

TEST_F(RouterTest, LeaderboardIntentShowsTheLeaderboardDespiteAConnectionError) {
  start_intent(Kind::Leaderboard);
  EXPECT_EQ(update_route(), Route(LeaderboardRoute()));
}

TEST_F(RouterTest, NameEditorIsOpenWhileTheServerRejectsTheName) {
  start_intent(Kind::Browse);
  inputs_.is_name_rejected = true;
  EXPECT_EQ(update_route(), Route(NameRoute()));
  inputs_.is_name_rejected = false;
  EXPECT_EQ(update_route(), Route(ConnectionStatusRoute()));
}

TEST_F(RouterTest, OnlyASoloIntentClosesTheNameEditor) {
  open_route(NameRoute());
  start_intent(Kind::OpenRoom);
  EXPECT_EQ(update_route(), Route(NameRoute()));
  complete_intent(Kind::Solo);
  EXPECT_EQ(update_route(), Route(SoloRoute()));
  inputs_ = {.has_name = false};
  EXPECT_EQ(apply_event(IntentEnded()), Route(NameRoute()));
  EXPECT_EQ(close_route(), Route(HomeRoute()));
}

TEST_F(RouterTest, ReplayShowsItsStatusUntilItIsLoaded) {
  const auto replay = std::make_shared<OpenedReplay>();
  EXPECT_EQ(apply_event(action::OpenReplay{replay, ReplayPurpose::Review}),
            Route(ReplayStatusRoute{replay}));
  replay->replay = std::make_shared<const Replay>();
  EXPECT_EQ(update_route(), Route(ReviewRoute{replay}));
}

TEST_F(RouterTest, GhostIntentClosesItsReplayAndTheLeaderboard) {
  enter_lobby();
  open_route(LeaderboardRoute());
  apply_event(action::OpenReplay{make_loaded_replay(), ReplayPurpose::Ghost});
  complete_intent(Kind::Ghost);
  inputs_.has_room = true;
  EXPECT_EQ(update_route(), Route(ConnectionStatusRoute()));
}

}  // namespace
}  // namespace race2048::client
