#include "client/app/admin_client.h"

#include <gtest/gtest.h>

#include <deque>

namespace race2048::client {
namespace {

// Answers the session's host commands as a server with `banned_names_` would.
class AdminClientTest : public testing::Test {
 protected:
  AdminClientTest() {
    for (int index = 0; index < 250; ++index) banned_names_.push_back(std::to_string(index));
  }

  void answer_next_request() {
    const pb::Request request = requests_.front();
    requests_.pop_front();
    EXPECT_EQ(request.host().token(), "token");
    if (request.host().has_unban()) std::erase(banned_names_, request.host().unban());
    pb::ServerMessage message;
    message.mutable_response()->set_id(request.id());
    pb::HostReport& report = *message.mutable_response()->mutable_host();
    size_t index = request.host().banned_offset();
    while (index < banned_names_.size() && report.banned_size() < 100)
      report.add_banned(banned_names_[index++]);
    report.set_more_banned(index < banned_names_.size());
    session_.handle_message(message, {});
  }

  void answer_all_requests() {
    while (!requests_.empty()) answer_next_request();
  }

  void expect_all_bans_known() const {
    for (const std::string& name : banned_names_)
      EXPECT_TRUE(admin_client_.is_banned(name)) << name;
  }

  std::vector<std::string> banned_names_;
  std::deque<pb::Request> requests_;
  Session session_{[this](const pb::ClientMessage& message) {
    if (message.has_request()) requests_.push_back(message.request());
  }};
  AdminClient admin_client_{session_, [] { return "token"; }};
};

TEST_F(AdminClientTest, ReadsEveryPageOfBansAndKeepsThemDuringTheNextListing) {
  admin_client_.poll_claims({});
  answer_all_requests();
  expect_all_bans_known();
  admin_client_.poll_claims(Instant() + AdminClient::kPollInterval);
  answer_next_request();
  expect_all_bans_known();
}

TEST_F(AdminClientTest, AnUnbanDuringAListingSkipsNoName) {
  admin_client_.poll_claims({});
  pb::HostCommand command;
  command.set_unban("5");
  admin_client_.send_command(command, {});
  answer_all_requests();
  expect_all_bans_known();
  EXPECT_FALSE(admin_client_.is_banned("5"));
}

TEST_F(AdminClientTest, PollsAgainAfterAListingIsInterrupted) {
  admin_client_.poll_claims({});
  answer_next_request();
  pb::ServerMessage message;
  message.mutable_response()->set_id(requests_.front().id());
  message.mutable_response()->mutable_error()->set_code(pb::ERROR_STORAGE_UNAVAILABLE);
  requests_.clear();
  session_.handle_message(message, {});
  admin_client_.poll_claims(Instant() + AdminClient::kPollInterval);
  answer_all_requests();
  expect_all_bans_known();
}

}  // namespace
}  // namespace race2048::client
