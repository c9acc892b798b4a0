#include "server/store/engine/worker.h"

#include <gmock/gmock.h>

#include "server/store/engine/sqlite.h"
#include "server/store/tables/races.h"
#include "shared/wire/limits.h"

namespace race2048::server {
namespace {

struct QueryGate {
  WakeEvent entered;
  WakeEvent released;
};

QueryResult<void> block_at_gate(const QueryContext& /*context*/, QueryGate* const& gate) {
  gate->entered.notify();
  gate->released.wait_until(kNever);
  return {};
}

QueryResult<int> echo_number(const QueryContext& /*context*/, const int& number) { return number; }

TEST(StoreWorker, AFullQueueRejectsQueriesButRunsARaceBatchFirst) {
  std::vector<std::string> completions;
  QueryGate gate;
  WakeEvent queue_drained;
  StoreWorker worker(
      std::make_unique<Store>(*open_sqlite(":memory:")),
      {.on_task_finished = [](std::unique_ptr<StoreTask> task) { task->run_callback({}); }});
  const auto record_completion = [&](const auto& result, Instant) {
    completions.emplace_back(result ? "query" : "rejected");
    if (result == 1) queue_drained.notify();
  };

  worker.submit_task(make_task(block_at_gate, &gate, [](const auto&, Instant) {}));
  gate.entered.wait_until(kNever);
  for (int remaining = limits::kMaxQueuedStoreRequests; remaining >= 0; --remaining)
    worker.submit_task(make_task(echo_number, remaining, record_completion));
  worker.submit_task(
      make_task(write_races, std::make_shared<RaceBatch>(), [&](const auto& result, Instant) {
        completions.emplace_back(result ? "batch" : "failed batch");
      }));
  gate.released.notify();
  queue_drained.wait_until(kNever);
  ASSERT_TRUE(worker.stop());

  std::vector<std::string> expected{"rejected", "batch"};
  expected.resize(2 + limits::kMaxQueuedStoreRequests, "query");
  EXPECT_EQ(completions, expected);
}

TEST(StoreWorker, ASignInWaitsForOneQueryOfEachOtherKeyEvenIfTheQueueIsFull) {
  std::vector<std::string> completions;
  QueryGate gate;
  WakeEvent queue_drained;
  StoreWorker worker(
      std::make_unique<Store>(*open_sqlite(":memory:")),
      {.on_task_finished = [](std::unique_ptr<StoreTask> task) { task->run_callback({}); }});
  const auto submit_queries = [&](const std::string& key, int count) {
    for (int number = 1; number <= count; ++number) {
      auto task = make_task(echo_number, number, [&, key](const auto& result, Instant) {
        completions.push_back(key + std::to_string(result.value_or(0)));
        if (result == int{limits::kMaxQueuedStoreRequests}) queue_drained.notify();
      });
      task->set_queue_key(key);
      worker.submit_task(std::move(task));
    }
  };

  worker.submit_task(make_task(block_at_gate, &gate, [](const auto&, Instant) {}));
  gate.entered.wait_until(kNever);
  submit_queries("", limits::kMaxQueuedStoreRequests);
  submit_queries("a", 3);
  submit_queries("b", 1);
  gate.released.notify();
  queue_drained.wait_until(kNever);
  ASSERT_TRUE(worker.stop());

  ASSERT_EQ(completions.size(), limits::kMaxQueuedStoreRequests + 4);
  completions.resize(9);
  EXPECT_THAT(completions, testing::ElementsAre("1", "a1", "b1", "2", "a2", "3", "a3", "4", "5"));
}

}  // namespace
}  // namespace race2048::server
