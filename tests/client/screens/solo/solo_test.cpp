#include "client/screens/solo/solo.h"

#include <gmock/gmock.h>

#include <format>

#include "server/server.h"
#include "server/store/engine/sql.h"
#include "server/store/engine/sqlite.h"
#include "shared/base/format.h"
#include "tests/client/screens/headless_app.h"
#include "tests/client/screens/solo/stored_solo.h"
#include "tests/support/stored_race.h"
#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

using testing::Contains;
using ui::Key;
using Sound = ui::Sound::Kind;

class Solo : public testing::Test {
 protected:
  HeadlessApp& open_solo_game(const std::string& name = "maple") {
    app_.reset();
    app_ = std::make_unique<HeadlessApp>(data_.get_path(), name);
    app_->get_controller().connect({ConnectIntent::Kind::Solo});
    EXPECT_TRUE(app_->wait_for_text("SCORE"));
    return *app_;
  }

  void play_moves(uint32_t moves) {
    app_->play_moves(1, [&, goal = app_->get_own_lane().moves + moves] {
      return app_->get_own_lane().moves == goal;
    });
  }

  void choose_menu_item(const std::string& label) {
    app_->press_key(Key::Escape);
    app_->click_text(label);
    app_->click_text("Resume");
    app_->wait_for_answers();
  }

  void send_move(Direction direction) {
    app_->send_input(ui::KeyPress{.command = static_cast<ui::Command>(direction)});
  }

  std::unique_ptr<server::Database> close_and_attach_database() {
    app_.reset();
    return server::attach_sqlite(data_ / "race2048.db");
  }

  TempDir data_;
  std::unique_ptr<HeadlessApp> app_;
};

TEST_F(Solo, NeedsNoNameAndOpensWithReadyAndGo) {
  HeadlessApp& app = open_solo_game("");
  EXPECT_TRUE(app.wait_for_text("Ready") && app.wait_for_text("Go!"));
  EXPECT_THAT(app.sounds, Contains(Sound::Go));
  play_moves(20);
  EXPECT_THAT(app.sounds, testing::IsSupersetOf({Sound::Slide, Sound::Merge}));
}

TEST_F(Solo, ASlideShowsInTheFrameOfItsKeyBeforeAnyAnswer) {
  HeadlessApp& app = open_solo_game();
  const Board before = app.get_own_lane().board;
  const Direction direction = *std::ranges::find_if(
      kDirections, [&](Direction each) { return slide_board(before, each).moved; });

  // Only the screen is updated, not the session, so the server's answer is not processed.
  AppController& controller = app.get_controller();
  SoloScreen screen({controller.get_state(), Clock::now()});
  const auto update_screen = [&](Seconds step) {
    controller.execute_all(screen.update(step, Clock::now()));
  };
  const auto get_tile_bounds = [&] {
    update_screen({});
    ui::Canvas canvas(app.get_fonts(), ui::get_themes().front(), 1280, 720);
    screen.draw(canvas);
    std::vector<ui::PixelRect> boxes;
    for (const ui::DrawCommand& command : canvas.get_display_list().commands) {
      if (command.font.pixels > 50) boxes.push_back(command.box);
    }
    return boxes;
  };
  update_screen({});
  update_screen(Seconds(5));
  const std::vector<ui::PixelRect> resting = get_tile_bounds();
  controller.execute_all(screen.handle_input(
      ui::KeyPress{.command = static_cast<ui::Command>(direction)}, Clock::now()));
  const std::vector<ui::PixelRect> sliding = get_tile_bounds();
  EXPECT_TRUE(app.get_session().get_race()->is_awaiting_answer());
  ASSERT_EQ(sliding.size(), 2);
  EXPECT_FALSE(std::ranges::is_permutation(sliding, resting));
}

TEST_F(Solo, AMistakeInTheSettingsIsShownAlthoughTheScreenChanges) {
  write_file(data_ / "settings.toml", "theme = 'drak'");
  EXPECT_TRUE(open_solo_game("").wait_for_text("line 1"));
  app_->press_key(Key::Enter);
  app_->press_key(Key::Help);
  ASSERT_TRUE(app_->wait_for_text("How to play"));
  EXPECT_TRUE(app_->find_texts("line 1").empty());
}

TEST_F(Solo, WhileItCannotBeSavedThePlayerIsToldAndAskedBeforeClosing) {
  HeadlessApp& app = open_solo_game();
  const auto other = server::attach_sqlite(data_ / "race2048.db", server::OpenMode::ReadWrite);
  server::execute_sql(*other, "BEGIN IMMEDIATE");
  play_moves(10);
  ASSERT_TRUE(app.wait_for_text("Not saved yet"));
  EXPECT_FALSE(app.get_scene().on_close_request(true));
  app.click_text("Stay");
  server::execute_sql(*other, "ROLLBACK");
  EXPECT_TRUE(app.wait_until([&] { return app.find_texts("Not saved yet").empty(); }));
  EXPECT_FALSE(app.get_controller().has_unsaved_play());
}

TEST_F(Solo, GoesOnByItselfWhenTheServerThatHeldItsDataGoes) {
  auto lock_owner = std::move(*server::Server::start({"test", data_.get_path()}));
  ASSERT_TRUE(lock_owner->listen("127.0.0.1", 0));
  HeadlessApp& app = open_solo_game();
  play_moves(10);
  const Board board = app.get_own_lane().board;
  const Address first = app.get_controller().get_connection()->get_address();
  lock_owner.reset();
  ASSERT_TRUE(app.wait_until(
      [&] { return app.get_controller().get_connection()->get_address() != first; }));
  ASSERT_TRUE(app.wait_for_text("SCORE"));
  EXPECT_EQ(app.get_own_lane().board, board);
}

TEST_F(Solo, SixtyQuickKeysAreSixtyInputsInOrderAndAHeldKeyIsOne) {
  open_solo_game();
  choose_menu_item("8×8");
  const std::array<std::pair<std::string, Direction>, 6> keys{{{"H", Direction::Left},
                                                               {"Down", Direction::Down},
                                                               {"D", Direction::Right},
                                                               {"K", Direction::Up},
                                                               {"J", Direction::Down},
                                                               {"A", Direction::Left}}};
  for (size_t count = 0; count < 60; ++count) {
    app_->press_key_at(keys[count % 6].first);
    app_->press_key_at(keys[count % 6].first, true);
  }
  ASSERT_TRUE(app_->get_controller().close());  // Moves are still in flight.
  const auto database = close_and_attach_database();
  const RaceState stored =
      read_stored_race(*database,
                       server::query_string(*database, "SELECT uid FROM races ORDER BY id DESC"))
          .state;
  RaceState expected = start_race(stored.config, 1);
  for (size_t count = 0; count < 60; ++count)
    apply_event(expected, {.action = to_move_action(keys[count % 6].second)});
  EXPECT_EQ(stored.lanes[0].game, expected.lanes[0].game);
}

TEST_F(Solo, EachSizeKeepsItsGameAndContinueBringsBackTheLastAfterClosing) {
  open_solo_game();
  play_moves(15);
  const Board small = app_->get_own_lane().board;
  choose_menu_item("5×5");
  play_moves(25);
  const LaneView large = app_->get_own_lane();

  app_.reset();
  app_ = std::make_unique<HeadlessApp>(data_.get_path(), "");
  EXPECT_TRUE(app_->wait_for_text("Continue solo") &&
              app_->wait_for_text(format_score(large.score)));
  app_->click_text("Continue solo");
  ASSERT_TRUE(app_->wait_for_text("5×5"));
  EXPECT_EQ(app_->get_own_lane().board, large.board);
  choose_menu_item("4×4");
  EXPECT_EQ(app_->get_own_lane().board, small);
}

TEST_F(Solo, AStrayROrEscapeLosesNothingAndRestartingOrResigningAsksFirst) {
  HeadlessApp& app = open_solo_game();
  play_moves(20);
  const LaneView first = app.get_own_lane();
  for (const Key answer : {Key::Enter, Key::Escape}) {
    app.press_key_at("R");
    ASSERT_TRUE(app.wait_for_text("Start a new game?"));
    app.press_key(answer);
    app.press_key(Key::Escape);
    app.press_key(answer);
  }
  app.wait_for_answers();
  EXPECT_EQ(app.get_own_lane().board, first.board);

  app.press_key_at("R");
  app.select_text("New game");
  app.wait_for_answers();
  EXPECT_EQ(app.get_own_lane().moves, 0);
  EXPECT_TRUE(app.wait_for_text(format_score(first.score)));  // Shown as the best score.

  play_moves(10);
  app.press_key(Key::Escape);
  app.click_text("Resign");
  ASSERT_TRUE(app.wait_for_text("Resign?"));
  app.click_text("Resign");
  ASSERT_TRUE(app.wait_for_text("Game over"));
  const uint64_t second = app.get_own_lane().score;
  const auto database = close_and_attach_database();
  EXPECT_EQ(server::query_string(*database, "SELECT group_concat(score) FROM results"),
            std::format("{},{}", first.score, second));
}

TEST_F(Solo, Making2048WinsOnceAndKeepGoingPlaysOnAsTheSameGame) {
  const Direction winning = store_nearly_won_game(data_.get_path());
  HeadlessApp& app = open_solo_game();
  send_move(winning);
  ASSERT_TRUE(app.wait_for_text("You win!"));
  EXPECT_THAT(app.sounds, Contains(Sound::Win));
  app.wait_for_answers();
  const uint32_t moves = app.get_own_lane().moves;
  for (const Direction direction : kDirections) send_move(direction);
  EXPECT_EQ(app.get_own_lane().moves, moves);
  app.select_text("Keep going");
  play_moves(3);
  const uint64_t score = app.get_own_lane().score;

  open_solo_game().draw_frame();
  EXPECT_TRUE(app_->find_texts("You win!").empty());
  const auto database = close_and_attach_database();
  EXPECT_EQ(server::query_string(*database, "SELECT group_concat(score) FROM results"),
            std::to_string(score));
}

TEST_F(Solo, AStuckBoardIsGameOverAndOffersANewGame) {
  HeadlessApp& app = open_solo_game();
  choose_menu_item("3×3");
  while (app.get_session().is_racing()) {
    for (const Direction direction : kDirections) send_move(direction);
    app.wait_for_answers();
  }
  ASSERT_TRUE(app.wait_for_text("Game over") && app.wait_for_text("your best yet"));
  EXPECT_THAT(app.sounds, Contains(Sound::Lose));
  app.press_key(Key::Help);
  app.press_key(Key::Help);
  ASSERT_TRUE(app.wait_for_text("your best yet"));
  app.press_key(Key::Enter);
  app.wait_for_answers();
  EXPECT_EQ(app.get_own_lane().moves, 0);
  EXPECT_EQ(app.get_own_lane().board.get_size(), 3);
}

TEST_F(Solo, OnlyPracticeUndoesAndItGoesAllTheWayBackEvenAfterClosing) {
  open_solo_game();
  play_moves(5);
  app_->press_key_at("U");
  app_->wait_for_answers();
  EXPECT_EQ(app_->get_own_lane().moves, 5);

  choose_menu_item("Practice, with undo");
  const Board opening = app_->get_own_lane().board;
  play_moves(30);
  open_solo_game();
  for (int count = 0; count < 35; ++count) app_->press_key_at("U", count > 0);
  app_->wait_for_answers();
  EXPECT_EQ(app_->get_own_lane().board, opening);
}

TEST_F(Solo, ABlockedMoveNudgesAndThenEverythingComesToRest) {
  HeadlessApp& app = open_solo_game();
  while (!std::ranges::contains(app.sounds, Sound::Blocked)) {
    app.wait_for_answers();
    ASSERT_TRUE(app.wait_until([&] { return !app.is_redraw_requested(); }));
    send_move(Direction::Left);
  }
  const auto get_leftmost_tile_x = [&] {
    std::vector<ui::DrawCommand> commands = app.find_texts("");
    std::erase_if(commands,
                  [](const ui::DrawCommand& command) { return command.font.pixels < 50; });
    return std::ranges::min(commands, {},
                            [](const ui::DrawCommand& command) { return command.box.x; })
        .box.x;
  };
  const int resting = get_leftmost_tile_x();
  app.draw_frame(Millis(70));
  EXPECT_LT(get_leftmost_tile_x(), resting - 5);
  ASSERT_TRUE(app.wait_until([&] { return !app.is_redraw_requested(); }));
  EXPECT_EQ(get_leftmost_tile_x(), resting);
}

TEST_F(Solo, WithAnimationAndVolumeOffNothingMovesOrSounds) {
  write_file(data_ / "settings.toml", "animation = 'none'\nvolume = 0");
  HeadlessApp& app = open_solo_game();
  play_moves(30);
  app.draw_frame({});
  EXPECT_FALSE(app.is_redraw_requested());
  EXPECT_TRUE(app.sounds.empty());
}

}  // namespace
}  // namespace race2048::client
