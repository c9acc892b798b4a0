#include "tests/sim/cheaters.h"

#include <gtest/gtest.h>

namespace race2048 {
namespace {

bool is_time_to_cheat(const client::Session& session, CheatKind kind, Instant now) {
  if (!session.is_online() || !session.is_racing()) return false;
  const client::RaceView& race = *session.get_race();
  const auto seat = race.get_own_seat();
  if (!seat) return false;
  const client::LaneView& lane = race.get_lanes()[*seat];
  if (kind == CheatKind::LeaveBeforePlay) return lane.moves == 0;
  return now > race.get_start_instant() && lane.place > 1 &&
         (kind == CheatKind::LeaveWhenLosing || session.is_owner());
}

void poll_for_cheat(Simulation& simulation, SimulatedClient& client, CheatKind kind,
                    Instant deadline) {
  client::Session& session = *client.session;
  const Instant now = simulation.get_time();
  if (!is_time_to_cheat(session, kind, now)) {
    if (now >= deadline) return;
    simulation.schedule_task(now + Millis(700), [&simulation, &client, kind, deadline] {
      poll_for_cheat(simulation, client, kind, deadline);
    });
  } else if (kind == CheatKind::AbortWhenLosing) {
    session.end_race({});
  } else {
    const std::string code = session.get_room()->code();
    session.leave_room({});
    session.join_by_code(code, {});
  }
}

double get_allowance(Rate rate, Seconds elapsed) {
  return rate.burst + rate.per_second * elapsed.count();
}

}  // namespace

void schedule_cheat(Simulation& simulation, SimulatedClient& client, CheatKind kind) {
  poll_for_cheat(simulation, client, kind, simulation.get_time() + std::chrono::seconds(30));
}

void try_to_refill_limits(Simulation& simulation, const std::string& name) {
  const Instant start = simulation.get_time();
  // Shared with the callbacks, since a request that the server delays is never answered.
  const auto room_count = std::make_shared<int>();
  const auto chat_line_count = std::make_shared<int>();
  const auto count_success = [](const std::shared_ptr<int>& count) {
    return [count](const pb::Response& response) { *count += response.has_error() ? 0 : 1; };
  };
  pb::RoomSettings settings;
  settings.set_is_private(true);
  for (int round = 0; round < 4; ++round) {
    SimulatedClient& client = simulation.sign_in_player(name);
    client.session->open_room(name, {}, count_success(room_count), settings);
    for (int index = 0; index < 5; ++index)
      client.session->send_chat("spam", count_success(chat_line_count));
    for (int index = 0; index < 30; ++index)
      client.session->open_room(name, {}, count_success(room_count), settings);
    simulation.run_for(Millis(200));
    client.disconnect();
  }
  const Seconds elapsed = simulation.get_time() - start;
  EXPECT_GT(*room_count, 30);
  EXPECT_LE(*room_count, get_allowance(limits::kExpensiveRequestRate, elapsed));
  EXPECT_LE(*chat_line_count, get_allowance(limits::kPlayerChatRate, elapsed));
}

}  // namespace race2048
