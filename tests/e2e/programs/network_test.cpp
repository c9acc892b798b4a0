#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <random>

#include "proto/discovery.pb.h"
#include "server/net/hub_driver.h"
#include "shared/net/connection.h"
#include "shared/wire/discovery.h"
#include "tests/bot_pool/bot_pool.h"
#include "tests/e2e/support/programs.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

using testing::ElementsAre;

Tcp::endpoint to_endpoint(const Address& address) {
  return {asio::ip::make_address(address.host), address.port};
}

// Sends `bytes`, reads until the server closes the connection, and returns the Goodbye's code.
pb::ErrorCode send_and_get_goodbye_code(const Address& address, const std::string& bytes) {
  asio::io_context io;
  Tcp::socket socket(io);
  socket.connect(to_endpoint(address));
  asio::write(socket, asio::buffer(bytes));
  std::string answer;
  IoError closed;
  asio::read(socket, asio::dynamic_buffer(answer), closed);
  pb::ServerMessage message;
  EXPECT_TRUE(answer.size() > 1 && decode_message(answer.substr(1), message));
  return message.goodbye().code();
}

TEST(Network, AServerOnTheSecondInterfaceOrOnTwoIsFoundAndListedOnce) {
  const TempDir data;
  VirtualLan first(1);
  VirtualLan second(2);
  const Command discovery_machine = first.attach_machine("seeker", 1);
  second.attach_machine("seeker", 1);
  first.attach_machine("both", 2);
  const DedicatedServer on_two(data / "a", {"--name", "two"}, second.attach_machine("both", 2));
  const DedicatedServer on_second(data / "b", {"--name", "second", "--port", "4000"},
                                  second.attach_machine("other", 3));
  const DedicatedServer hidden(data / "c", {"--bind", "127.0.0.1"},
                               first.attach_machine("private", 4));
  ASSERT_EQ(run_or_throw(discovery_machine + Command{"ip", "route", "show", "default"}), "");

  const auto servers = run_cli_json({"discover"}, discovery_machine).at("servers");
  ASSERT_THAT(get_column(servers, "name"), testing::UnorderedElementsAre("two", "second"));
  for (const auto& server : servers) {
    const std::string address =
        server.at("address").get<std::string>() + ":" + server.at("port").dump();
    EXPECT_TRUE(
        run_cli_json({"rooms", "--server", address}, discovery_machine).at("rooms").empty());
  }
}

TEST(Network, AMachineWithoutIpv6Works) {
  const TempDir data;
  VirtualLan lan(1);
  const Command old = lan.attach_machine("old", 1);
  run_or_throw(old + Command{"sh", "-c", "echo 1 >/proc/sys/net/ipv6/conf/all/disable_ipv6"});
  const DedicatedServer server(data.get_path(), {}, old);
  EXPECT_TRUE(run_cli_json({"rooms", "--server", "localhost"}, old).at("rooms").empty());
}

TEST(Network, DiscoveryAnswersOnlyQuestionsAndNeverWithMoreBytes) {
  const TempDir data;
  const DedicatedServer server(data.get_path());
  std::vector<std::unique_ptr<client::BlockingClient>> owners;
  for (int count = 0; count < 30; ++count) {
    const std::string name = std::string(22, 'x') + std::to_string(count);
    client::BlockingClient& owner = *owners.emplace_back(connect_as(name, server.address));
    ASSERT_TRUE(owner.send_request([&](const auto& callback) {
      owner.get_session().open_room(name + name.substr(8), {}, callback);
    }));
  }
  pb::DiscoveryQuestion unpadded;
  unpadded.set_game("race2048");
  asio::io_context io;
  Udp::socket socket(io, Udp::v4());
  for (const std::string& datagram :
       {std::string(1200, 'x'), unpadded.SerializeAsString(), encode_discovery_request(7)}) {
    socket.send_to(asio::buffer(datagram), {asio::ip::address_v4::loopback(), kDiscoveryPort});
  }
  std::string datagram(65536, '\0');
  datagram.resize(socket.receive(asio::buffer(datagram)));
  pb::DiscoveryAnswer answer;
  ASSERT_TRUE(decode_message(datagram, answer));
  EXPECT_EQ(answer.token(), 7);
  EXPECT_LE(datagram.size(), encode_discovery_request(7).size());
  EXPECT_EQ(answer.room_count(), 30);
  EXPECT_GT(answer.rooms_size(), 10);
}

TEST(Network, MalformedInputGetsAGoodbyeWithoutAffectingOtherClientsOrTheLog) {
  const TempDir data;
  DedicatedServer server(data.get_path());
  const std::string name_is_not_utf8 = "\x07\x12\x05\x12\x03\x1a\x01\xff";
  const auto other_client = connect_as("maple", server.address);
  for (const std::string& bytes :
       {std::string("\xff\xff\xff\xff\x7f"), std::string("\x03\xff\xff\xff"), std::string(1, '\0'),
        name_is_not_utf8}) {
    EXPECT_EQ(send_and_get_goodbye_code(server.address, bytes), pb::ERROR_MALFORMED);
  }
  EXPECT_TRUE(other_client->send_request(
      [&](const auto& callback) { other_client->get_session().list_rooms(0, callback); }));
  EXPECT_EQ(server.process.stop().error, "");
}

TEST(Network, HalfOpenResetAndNonReadingConnectionsAreShedWhileOthersPlayOn) {
  const TempDir data;
  DedicatedServer server(data.get_path());
  BotPool bot_pool(server.address);
  client::Session& racer =
      bot_pool.add_bot("maple", "room", {.mode = ModeKind::Timed, .size = 8}, 1).get_session();
  for (int count = 0; count < 100; ++count)
    bot_pool.add_bot(std::to_string(count), std::string(36, 'x') + std::to_string(count));

  asio::io_context io;
  pb::ClientMessage message;
  message.mutable_hello()->set_protocol_version(kProtocolVersion);
  const std::string hello = encode_frame(message);
  const auto connect = [&](const std::string& bytes) {
    Tcp::socket socket(io, Tcp::v4());
    socket.set_option(Tcp::socket::receive_buffer_size(1024));
    socket.connect(to_endpoint(server.address));
    asio::write(socket, asio::buffer(bytes));
    return socket;
  };
  for (int count = 0; count < 50; ++count) connect(hello).set_option(Tcp::socket::linger(true, 0));
  Tcp::socket half_open = connect(hello.substr(0, 2));
  Tcp::socket non_reading = connect(hello);

  // Each response is a full page of rooms, and the client never reads it.
  message.mutable_request()->mutable_list_rooms();
  non_reading.non_blocking(true);
  bot_pool.run_until([&] {
    IoError error;
    for (int count = 0; count < 10; ++count)
      non_reading.send(asio::buffer(encode_frame(message)), 0, error);
    return error && error != asio::error::would_block;
  });
  bot_pool.run_until([&] { return half_open.available() > 0; });
  const uint32_t moves = racer.get_race()->get_lanes()[0].moves;
  bot_pool.run_until([&] { return racer.get_race()->get_lanes()[0].moves > moves; });
  EXPECT_EQ(racer.get_leaderboard_version(), 0)
      << "A reconnection would have incremented this counter.";
  EXPECT_EQ(server.process.stop().error, "");
}

TEST(Network, AServerThatRunsOutOfFilesRecoversByItself) {
  const TempDir data;
  DedicatedServer server(data.get_path(), {}, {"prlimit", "--nofile=32"});
  const auto other_client = connect_as("maple", server.address);
  {
    asio::io_context io;
    std::vector<Tcp::socket> bot_pool;
    for (int count = 0; count < 60; ++count)
      bot_pool.emplace_back(io).connect(to_endpoint(server.address));
    for (int count = 0; count < 100; ++count) {
      ASSERT_TRUE(other_client->send_request(
          [&](const auto& callback) { other_client->get_session().list_rooms(0, callback); }));
    }
  }
  EXPECT_TRUE(run_cli_json({"rooms"}).at("rooms").empty());
  EXPECT_THAT(server.process.stop().error, testing::HasSubstr("Too many open files"));
}

TEST(Network, SlowReadersAreClosedOnceTheirAddressExceedsItsSendBudget) {
  constexpr size_t kWelcomeBytes = 250000;
  asio::io_context io;
  server::HubDriver driver(io, {.server_name = std::string(kWelcomeBytes, 'x'),
                                .fill_random = [](std::span<uint8_t>) {},
                                .get_lan_addresses = [] { return std::vector<std::string>(); },
                                .get_base_urls = [] { return std::vector<std::string>(); }});
  Tcp::acceptor acceptor(io, {asio::ip::address_v4::loopback(), 0});
  acceptor.set_option(Tcp::socket::send_buffer_size(4096));
  pb::ClientMessage hello;
  hello.mutable_hello()->set_protocol_version(kProtocolVersion);
  std::deque<Tcp::socket> sockets;
  // Returns whether the server keeps the connection, which never reads its Welcome.
  const auto connect_slow_reader = [&](const std::string& address) {
    const size_t old_count = driver.get_hub().get_connection_count();
    Tcp::socket& socket = sockets.emplace_back(io, Tcp::v4());
    socket.set_option(Tcp::socket::receive_buffer_size(4096));
    socket.connect(acceptor.local_endpoint());
    asio::write(socket, asio::buffer(encode_frame(hello)));
    TcpSocket accepted = acceptor.accept(io);
    accepted.wait(Tcp::socket::wait_read);
    driver.add_native_connection(std::move(accepted), address);
    io.poll();
    return driver.get_hub().get_connection_count() > old_count;
  };

  constexpr size_t kExpectedCount = server::HubDriver::kMaxUnsentBytesPerAddress / kWelcomeBytes;
  size_t kept_count = 0;
  while (kept_count < 2 * kExpectedCount && connect_slow_reader("10.0.0.1")) ++kept_count;
  EXPECT_GE(kept_count, kExpectedCount);
  EXPECT_LT(kept_count, kExpectedCount * 5 / 4);  // The kernel holds a part of each Welcome.
  EXPECT_TRUE(connect_slow_reader("10.0.0.2"));
}

class ConnectionPair : public testing::Test {
 protected:
  ConnectionPair() {
    Tcp::acceptor acceptor(io_, {asio::ip::address_v4::loopback(), 0});
    peer_socket_.connect(acceptor.local_endpoint());
    TcpSocket socket = acceptor.accept(io_);
    socket.set_option(Tcp::socket::send_buffer_size(32768));  // So that writes are partial.
    connection_ = std::make_shared<Connection>(std::move(socket), 100);
    connection_->start({.on_frame = [this](std::string_view payload) { on_frame_(payload); },
                        .on_read_done = [this] { on_read_done_(); },
                        .on_fault = [this](Connection::Fault fault) { faults_.push_back(fault); }},
                       budget_);
  }

  // Returns the number of bytes that fit into the kernel's buffers and the queue.
  size_t queue_until_full() {
    size_t byte_count = 0;
    for (; byte_count < 20000000 && faults_.empty(); byte_count += 1000) {
      connection_->queue_frame(std::string(1000, 'x'));
      connection_->flush();
      io_.poll();
    }
    return byte_count;
  }

  // Closes the connection, which discards its queue, and counts the bytes that still arrive.
  size_t count_delivered_bytes() {
    connection_->close();
    std::string received;
    IoError end_of_stream;
    return asio::read(peer_socket_, asio::dynamic_buffer(received), end_of_stream);
  }

  static constexpr size_t kTotalBudgetBytes = 4 * limits::kMaxSendQueueBytes;
  std::shared_ptr<SendBudget> total_budget_ = std::make_shared<SendBudget>(kTotalBudgetBytes);
  std::shared_ptr<SendBudget> budget_ = std::make_shared<SendBudget>(SIZE_MAX, total_budget_);
  asio::io_context io_;
  Tcp::socket peer_socket_{io_};
  std::shared_ptr<Connection> connection_;
  std::function<void(std::string_view)> on_frame_;
  std::function<void()> on_read_done_ = [] {};
  std::vector<Connection::Fault> faults_;
};

TEST_F(ConnectionPair, APeerThatStopsReadingIsReportedOnceItsQueueIsFull) {
  queue_until_full();
  EXPECT_THAT(faults_, ElementsAre(Connection::Fault::SendQueueFull));
}

TEST_F(ConnectionPair, AQueueIsFullAtTheRestOfItsBudgetAndClosingReleasesIt) {
  constexpr size_t kAvailableBytes = 100000;
  total_budget_->replace_charge(0, kTotalBudgetBytes - kAvailableBytes);
  const size_t queued_count = queue_until_full();
  EXPECT_THAT(faults_, ElementsAre(Connection::Fault::SendQueueFull));
  EXPECT_NEAR(queued_count - count_delivered_bytes(), kAvailableBytes, 1000);
  total_budget_->replace_charge(0, kAvailableBytes);
  EXPECT_FALSE(budget_->is_exceeded());
}

TEST_F(ConnectionPair, AnExceededBudgetLeavesAQueueItsGuaranteedBytes) {
  total_budget_->replace_charge(0, 2 * kTotalBudgetBytes);
  const size_t queued_count = queue_until_full();
  EXPECT_NEAR(queued_count - count_delivered_bytes(), SendBudget::kGuaranteedBytes, 1000);
}

TEST_F(ConnectionPair, CopiedAndSharedFramesArriveInOrderAcrossPartialWrites) {
  std::mt19937 random(1);
  std::string expected;
  std::string received;
  std::vector<std::weak_ptr<const std::string>> shared_frames;
  // The connection writes only while the loop is polled, so a read must not block.
  peer_socket_.non_blocking(true);
  const auto read_some_bytes = [&] {
    io_.poll();
    std::array<char, 3000> buffer{};
    IoError would_block;
    received.append(buffer.data(), peer_socket_.read_some(asio::buffer(buffer), would_block));
  };
  for (int round = 0; round < 20; ++round) {
    // Even rounds need more buffers than one write takes.
    const size_t max_frame_size = round % 2 == 0 ? 500 : 40000;
    while (expected.size() - received.size() < 200000) {
      const auto frame = std::make_shared<const std::string>(random() % max_frame_size + 1,
                                                             static_cast<char>(random()));
      expected += *frame;
      shared_frames.emplace_back(frame);
      random() % 2 == 0 ? connection_->queue_shared_frame(frame) : connection_->queue_frame(*frame);
    }
    connection_->flush();
    while (expected.size() - received.size() > 100000) read_some_bytes();
  }
  while (received.size() < expected.size()) read_some_bytes();
  EXPECT_TRUE(received == expected);
  EXPECT_THAT(faults_, testing::IsEmpty());
  EXPECT_TRUE(
      std::ranges::all_of(shared_frames, [](const auto& frame) { return frame.expired(); }));
}

TEST_F(ConnectionPair, APausedConnectionDeliversNothingAndLosesNothing) {
  std::string delivered;
  on_frame_ = [&](std::string_view payload) {
    delivered += payload;
    connection_->pause_reading();
  };
  asio::write(peer_socket_, asio::buffer(std::string("\1a\1b\1c")));
  for (const std::string expected : {"a", "ab", "abc"}) {
    io_.restart();
    io_.run();
    EXPECT_EQ(delivered, expected);
    connection_->resume_reading();
  }
}

TEST_F(ConnectionPair, FramesAreNotStrandedByAPauseThatEndsAtOnce) {
  std::string delivered;
  on_frame_ = [&](std::string_view payload) {
    delivered += payload;
    connection_->pause_reading();
  };
  on_read_done_ = [&] { connection_->resume_reading(); };
  asio::write(peer_socket_, asio::buffer(std::string("\1a\1b\1c")));
  io_.run_one();
  io_.poll();
  EXPECT_EQ(delivered, "abc");
}

}  // namespace
}  // namespace race2048
