#include <gmock/gmock.h>

#include "tests/support/simulation.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

class GameStarts : public testing::Test {
 protected:
  void execute_sql(const std::string& sql) { server::execute_sql(simulation_.get_database(), sql); }

  Simulation simulation_;
  SimulatedClient* client_ = &simulation_.sign_in_player("maple");
};

TEST_F(GameStarts, NoSoloGameOrDailyAttemptStartsUntilItsRaceCanBeInserted) {
  execute_sql(
      "CREATE TRIGGER full_disk BEFORE INSERT ON races BEGIN SELECT RAISE(FAIL, 'full'); END");
  for (const char* request : {"play_daily {}", "play_solo {}"})
    EXPECT_EQ(client_->request_error_code(request), pb::ERROR_STORAGE_UNAVAILABLE);
  EXPECT_THAT(client_->get_received_messages(pb::ServerMessage::kRace), testing::IsEmpty());

  execute_sql("DROP TRIGGER full_disk");
  EXPECT_EQ(client_->request_error_code("play_daily {}"), pb::ERROR_UNSPECIFIED);
  EXPECT_FALSE(client_->session->get_room()->options().practice());
  simulation_.run_for(1s);
  EXPECT_EQ(simulation_.count_rows("races"), 1);
}

TEST_F(GameStarts, ADailyAttemptIsSpentIfTheServerIsKilledBeforeItsFirstBatch) {
  ASSERT_EQ(client_->request_error_code("play_daily {}"), pb::ERROR_UNSPECIFIED);
  simulation_.store_fails = true;
  simulation_.restart_server(Simulation::ShutdownKind::Killed, 1s);
  simulation_.store_fails = false;
  client_ = &simulation_.sign_in_player("maple");
  ASSERT_EQ(client_->request_error_code("play_daily {}"), pb::ERROR_UNSPECIFIED);
  EXPECT_TRUE(client_->session->get_room()->options().practice());
}

TEST_F(GameStarts, AStoreFailureWithNoPendingWriteIsReportedUntilAProbeSucceeds) {
  simulation_.store_fails = true;
  simulation_.get_hub().on_store_failure("the disk is full");
  simulation_.run_for(3s);
  EXPECT_TRUE(client_->session->is_saving_failing());
  EXPECT_THAT(simulation_.get_hub().describe_write_failure(), testing::HasSubstr("disk is full"));
  simulation_.store_fails = false;
  simulation_.run_for(2s);
  EXPECT_FALSE(client_->session->is_saving_failing());
  const size_t request_count = simulation_.store_request_count;
  simulation_.run_for(1min);
  EXPECT_EQ(simulation_.store_request_count, request_count);
}

}  // namespace
}  // namespace race2048
