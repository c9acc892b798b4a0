#include "shared/wire/validate.h"

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "shared/wire/convert.h"
#include "shared/wire/identity.h"

namespace race2048 {
namespace {

template <class Message>
Message parse_text_proto(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

TEST(Validate, RejectsInconsistentMessagesAndControlCharacters) {
  const std::string lane = R"(lanes {board: "\1\0\0\0\0\0\0\0\2"})";
  const std::string rate = " moves_per_second: 1 move_burst: 1 ";
  EXPECT_TRUE(
      is_valid(parse_text_proto<pb::ServerMessage>("race {racers {} " + lane + rate + "}")));
  for (const std::string& text : std::vector<std::string>{
           "race {racers {} " + lane + "}",
           "race {racers {} racers {} " + lane + rate + "}",
           "race {options {size: 7} racers {} " + lane + rate + "}",
           R"(lane {board: "\1\2"})",
           R"(answer {lane {board: "\100\0\0\0\0\0\0\0\0"}})",
           R"(welcome {server_name: "\033[2J"})",
           R"(goodbye {message: "a\nb"})",
           R"(room {members {player {name: "\a"}}})",
           R"(response {rooms {rooms {options {mode: 99}}}})",
           R"(response {leaderboard {entries {performance {board: "\1"}}}})",
           R"(chat {text: "\033[2J"})",
           R"(response {player_page {history {options {size: 7}}}})",
           R"(response {host {claims {name: "\n"}}})",
           "results {}",
       }) {
    EXPECT_FALSE(is_valid(parse_text_proto<pb::ServerMessage>(text))) << text;
  }
  EXPECT_TRUE(is_valid(parse_text_proto<pb::DiscoveryAnswer>("port: 1")));
  EXPECT_FALSE(is_valid(parse_text_proto<pb::DiscoveryAnswer>("port: 65536")));
}

TEST(Options, ZeroMeansTheDefaultForThatSize) {
  EXPECT_EQ(*read_options({}), RaceOptions());
  EXPECT_EQ(read_options(parse_text_proto<pb::Options>("size: 3"))->goal, 128);
}

TEST(Options, ErrorsListTheAllowedValues) {
  EXPECT_EQ(read_options(parse_text_proto<pb::Options>("size: 3 goal: 512")).error().message,
            "The goal on 3×3 must be 64, 128 or 256, not 512.");
  for (const char* text :
       {"size: 7", "goal: 100", "minutes: 4", "mode: 99", "rules: 2", "size: 4294967295"}) {
    EXPECT_FALSE(read_options(parse_text_proto<pb::Options>(text))) << text;
  }
}

TEST(Identity, SignatureIsValidOnlyForItsKeyServerAndChallenge) {
  const Identity identity({1});
  const std::string signature = identity.sign_challenge("server", "challenge");
  EXPECT_TRUE(is_valid_signature(identity.get_public_key(), signature, "server", "challenge"));
  EXPECT_FALSE(is_valid_signature(identity.get_public_key(), signature, "other", "challenge"));
  EXPECT_FALSE(is_valid_signature(identity.get_public_key(), signature, "server", "later"));
  EXPECT_FALSE(is_valid_signature(identity.derive_identity("bot").get_public_key(), signature,
                                  "server", "challenge"));
  EXPECT_FALSE(is_valid_signature("", "", "server", "challenge"));
}

}  // namespace
}  // namespace race2048
