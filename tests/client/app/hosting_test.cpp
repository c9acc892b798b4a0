// What a hosting window does with its host token and with the screensaver.
#include <gmock/gmock.h>

#include "server/server.h"
#include "tests/bot_pool/bot_pool.h"
#include "tests/client/screens/headless_app.h"
#include "tests/support/temp_dir.h"

namespace race2048::client {
namespace {

class Hosting : public testing::Test {
 protected:
  static void open_room(HeadlessApp& app) {
    app.get_controller().connect({ConnectIntent::Kind::OpenRoom});
    ASSERT_TRUE(app.wait_for_text("1 PLAYER"));
  }

  static bool is_idle_inhibited(HeadlessApp& app) {
    return app.get_scene().get_appearance().inhibits_idle;
  }

  static std::unique_ptr<server::Server> start_server(const std::filesystem::path& data_dir,
                                                      uint16_t port) {
    auto server = std::move(server::Server::start({"test", data_dir, "den"}).value());
    EXPECT_TRUE(server->listen("127.0.0.1", port));
    return server;
  }

  TempDir data_;
  TempDir other_data_;
};

TEST_F(Hosting, TheWindowFollowsItsServerByTheLockFileAndNotByDiscovery) {
  auto server = start_server(data_.get_path(), 4000);
  HeadlessApp app(data_.get_path(), "maple");
  open_room(app);
  server.reset();

  // A copy of the database has the same server id, players and rooms.
  std::filesystem::copy(data_ / server::kDatabaseFile, other_data_.get_path());
  const auto copy = start_server(other_data_.get_path(), 4001);
  ASSERT_TRUE(copy->start_discovery());
  const AppState& state = app.get_controller().get_state();
  ASSERT_TRUE(app.wait_until([&] { return !state.known_servers.get_nearby_servers().empty(); }));

  server = start_server(data_.get_path(), 4002);
  ASSERT_TRUE(app.wait_until([&] { return app.get_session().is_online(); }));
  EXPECT_EQ(state.connection->get_address().port, 4002);
  pb::HostCommand command;
  command.mutable_rename()->set_name("maple");
  command.mutable_rename()->set_new_name("heron");
  app.get_controller().execute_action(action::SendHostCommand{command});
  EXPECT_TRUE(app.wait_for_text("heron"));
}

TEST_F(Hosting, TheHostTokenIsOnlyForTheAddressOfItsServer) {
  const auto server = start_server(data_.get_path(), 4000);
  LocalServer local_server(data_.get_path());
  const Address address = local_server.open().value();
  EXPECT_EQ(local_server.get_host_token(address), server->get_host_token());
  EXPECT_EQ(local_server.get_host_token({"127.0.0.2", address.port}), "");
  EXPECT_EQ(local_server.get_host_token({address.host, 4001}), "");
}

TEST_F(Hosting, IdleIsInhibitedOnlyByAHostWithGuestsAndByASpectator) {
  HeadlessApp host(data_.get_path(), "maple");
  open_room(host);
  host.get_session().add_bot(0, {});
  ASSERT_TRUE(host.wait_for_text("2 PLAYERS"));
  EXPECT_FALSE(is_idle_inhibited(host));

  HeadlessApp guest(other_data_.get_path(), "comet");
  guest.get_controller().connect(
      {ConnectIntent::Kind::JoinOnlyRoom, host.get_controller().get_connection()->get_address()});
  ASSERT_TRUE(guest.wait_for_text("3 PLAYERS") && host.wait_for_text("3 PLAYERS"));
  EXPECT_TRUE(is_idle_inhibited(host));
  EXPECT_FALSE(is_idle_inhibited(guest));

  guest.get_session().set_spectator(true, {});
  EXPECT_TRUE(guest.wait_until([&] { return is_idle_inhibited(guest); }));
  guest.get_controller().execute_action(action::ReturnHome());
  EXPECT_TRUE(guest.wait_until([&] { return !is_idle_inhibited(guest); }));
  EXPECT_TRUE(host.wait_until([&] { return !is_idle_inhibited(host); }));
}

TEST_F(Hosting, IdleIsInhibitedForGuestsOutsideTheWindowsRoom) {
  LocalServer local_server(data_.get_path());
  BotPool bot_pool(local_server.start_hosting().value());
  IdleInhibitor inhibitor;
  const Instant next_poll_time = inhibitor.update(nullptr, local_server, {});
  EXPECT_FALSE(inhibitor.is_active());
  BotPool::Member& guest = bot_pool.add_bot("comet", "elsewhere");
  bot_pool.run_until([&] { return guest.get_session().get_room() != nullptr; });
  inhibitor.update(nullptr, local_server, next_poll_time);
  EXPECT_TRUE(inhibitor.is_active());
}

}  // namespace
}  // namespace race2048::client
