#include <gtest/gtest.h>

#include "proto/discovery.pb.h"
#include "shared/net/asio.h"
#include "shared/wire/discovery.h"
#include "shared/wire/framing.h"
#include "tests/e2e/support/programs.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

TEST(Network, ADiscoveryQuestionWithMorePaddingThanNeededIsAnswered) {
  const TempDir data;
  const DedicatedServer server(data.get_path());
  asio::io_context io;
  Udp::socket socket(io, Udp::v4());
  const Udp::endpoint responder(asio::ip::address_v4::loopback(), kDiscoveryPort);
  for (const size_t padding_size : {limits::kDatagramBytes, size_t{60000}}) {
    pb::DiscoveryQuestion question;
    question.set_game("race2048");
    question.set_token(padding_size);
    question.mutable_padding()->resize(padding_size);
    socket.send_to(asio::buffer(question.SerializeAsString()), responder);
  }
  // If the long questions are dropped, the answers to these arrive instead.
  for (const uint64_t token : {1, 2})
    socket.send_to(asio::buffer(encode_discovery_request(token)), responder);

  for (const size_t expected_token : {limits::kDatagramBytes, size_t{60000}}) {
    std::string datagram(limits::kDatagramBytes, '\0');
    datagram.resize(socket.receive(asio::buffer(datagram)));
    pb::DiscoveryAnswer answer;
    ASSERT_TRUE(decode_message(datagram, answer));
    EXPECT_EQ(answer.token(), expected_token);
  }
}

}  // namespace
}  // namespace race2048
