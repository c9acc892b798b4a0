#include <gmock/gmock.h>

#include "server/server.h"
#include "shared/net/asio.h"
#include "tests/client/screens/headless_app.h"
#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

using ui::Key;

class Screens : public testing::Test {
 protected:
  Address start_server(uint16_t port = 0) {
    server_ = std::move(*server::Server::start({"test", server_data_.get_path(), "den"}));
    return *server_->listen("127.0.0.1", port);
  }

  static void connect_to_server(HeadlessApp& app, const Address& address) {
    app.click_text("An invite link or an address");
    app.send_input(ui::TextEvent{format_address(address)});
    app.press_key(Key::Enter);
  }

  TempDir data_;
  TempDir server_data_;
  std::unique_ptr<server::Server> server_;
};

TEST_F(Screens, TheFirstRunAsksForANamePrefilledAndOnlyOnce) {
  {
    HeadlessApp app(data_.get_path(), "");
    EXPECT_TRUE(app.wait_for_text(app.get_controller().get_state().get_player_name()));
    app.send_input(ui::TextEvent{" "});
    app.press_key(Key::Enter);
    EXPECT_TRUE(app.wait_for_text("at least one visible character"));
    app.send_input(ui::TextEvent{"张伟"});
    app.press_key(Key::Enter);
    EXPECT_TRUE(app.wait_for_text("Host a race"));
  }
  HeadlessApp app(data_.get_path(), "");
  EXPECT_TRUE(app.wait_for_text("Host a race") && app.wait_for_text("张伟"));
  EXPECT_TRUE(app.wait_for_text("firewall"));
}

TEST_F(Screens, AStrayEscapeInARaceOnlyAsks) {
  HeadlessApp app(data_.get_path(), "maple");
  app.press_key(Key::Enter);
  app.click_text("Start race");
  ASSERT_TRUE(app.wait_for_text("SCORE"));
  app.press_key(Key::Escape);
  ASSERT_TRUE(app.wait_for_text("Leave this race?"));
  app.press_key(Key::Enter);
  app.draw_frame();
  EXPECT_TRUE(app.find_texts("Leave this race?").empty());
  EXPECT_TRUE(app.get_controller().get_connection()->get_session().is_racing());
  for (const Key key : {Key::Escape, Key::Left, Key::Enter}) app.press_key(key);
  EXPECT_TRUE(app.wait_for_text("Host a race"));
}

TEST_F(Screens, ARefusedOrLostServerGetsAPlainMessageAndAWayOn) {
  HeadlessApp app(data_.get_path(), "maple");
  connect_to_server(app, {"127.0.0.1", 4000});
  ASSERT_TRUE(app.wait_for_text("No game is running at 127.0.0.1:4000"));
  start_server(4000);
  app.click_text("Try again");
  ASSERT_TRUE(app.wait_for_text("No rooms yet"));
  app.click_text("Open a room");
  ASSERT_TRUE(app.wait_for_text("maple's race"));
  server_.reset();
  ASSERT_TRUE(app.wait_for_text("The host has stopped the server."));
  app.click_text("Leave");
  EXPECT_TRUE(app.wait_for_text("Host a race"));
}

TEST_F(Screens, AnUnreachableOrMistypedAddressSaysSo) {
  HeadlessApp app(data_.get_path(), "maple");
  connect_to_server(app, {"den", 0});
  ASSERT_TRUE(app.wait_for_text("port after the colon"));
  app.press_key(Key::SelectAll);
  app.send_input(ui::TextEvent{"10.20.0.9"});  // The test's network namespace has no routes.
  app.press_key(Key::Enter);
  EXPECT_TRUE(app.wait_for_text("Cannot reach 10.20.0.9"));
}

TEST_F(Screens, ATakenNameIsAskedForAgainAndThenTheJoinGoesOn) {
  const Address address = start_server();
  HeadlessApp first(data_.get_path(), "maple");
  connect_to_server(first, address);
  first.click_text("Open a room");
  ASSERT_TRUE(first.wait_for_text("1 PLAYER"));
  HeadlessApp second(data_.get_path(), "Maple");
  connect_to_server(second, address);
  ASSERT_TRUE(second.wait_for_text("or nearly"));
  second.send_input(ui::TextEvent{"oak"});
  second.press_key(Key::Enter);
  EXPECT_TRUE(second.wait_for_text("2 PLAYERS"));
}

TEST_F(Screens, AMenuLeftAloneAsksForNoMoreFrames) {
  HeadlessApp app(data_.get_path(), "maple");
  app.press_key(Key::Down);
  const auto get_backdrop_positions = [&] {
    std::vector<int> positions;
    for (const ui::DrawCommand& command : app.draw_frame().commands) {
      if (command.tilt_degrees != 0) positions.push_back(command.box.x);
    }
    return positions;
  };
  const std::vector<int> before = get_backdrop_positions();
  for (int frame = 0; frame < 70; ++frame) app.draw_frame();
  EXPECT_FALSE(app.is_redraw_requested());
  const std::vector<int> after = get_backdrop_positions();
  EXPECT_GT(after.front(), before.front());
  EXPECT_GT(after.back() - before.back(), 2 * (after.front() - before.front()));
}

TEST_F(Screens, APlayerStaysConnectedWhileDrawingIsBlockedForHalfAMinute) {
  const Address address = start_server();
  HeadlessApp app(data_.get_path(), "maple");
  connect_to_server(app, address);
  app.click_text("Open a room");
  ASSERT_TRUE(app.wait_for_text("1 PLAYER"));
  // Draws no frame for two idle timeouts, each measured with a separate idle connection.
  for (int round = 0; round < 2; ++round) {
    asio::io_context io;
    Tcp::socket silent(io);
    silent.connect({asio::ip::address_v4::loopback(), address.port});
    silent.send(asio::buffer(std::string("\x04\x0a\x02\x08\x02")));  // Hello.
    std::array<char, 256> bytes{};
    for (IoError closed; !closed;) silent.read_some(asio::buffer(bytes), closed);
  }
  app.click_text("Start race");
  EXPECT_TRUE(app.wait_for_text("SCORE"));
}

TEST_F(Screens, HostingUsesTheServerThatAlreadyHoldsTheData) {
  start_server();
  HeadlessApp app(server_data_.get_path(), "maple");
  app.click_text("Host a race");
  EXPECT_TRUE(app.wait_for_text("maple's race") && app.wait_for_text("den"));
}

TEST_F(Screens, ASecondHostOnOneMachineGetsAnotherPortAndIsFoundToo) {
  HeadlessApp first(data_.get_path(), "maple");
  HeadlessApp second(data_.get_path(), "comet");
  for (HeadlessApp* host : {&first, &second}) {
    host->click_text("Host a race");
    ASSERT_TRUE(host->wait_for_text("1 PLAYER"));
  }
  HeadlessApp guest(data_.get_path(), "otter");
  EXPECT_TRUE(guest.wait_for_text("maple's race") && guest.wait_for_text("comet's race"));
}

}  // namespace
}  // namespace race2048::client
