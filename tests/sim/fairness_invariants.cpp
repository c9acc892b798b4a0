#include "tests/sim/fairness_invariants.h"

#include <gtest/gtest.h>

#include "shared/wire/convert.h"
#include "tests/support/stored_race.h"

namespace race2048 {
namespace {

struct SeatHistory {
  bool is_person = false;
  bool has_moved = false;
  bool has_left = false;
  bool has_finished = false;
  bool was_interrupted = false;  // After Go, while still in the race.

  bool has_withdrawn() const { return has_left && !has_moved; }
};

std::vector<SeatHistory> read_seat_histories(const StoredRace& race) {
  std::vector<SeatHistory> seats;
  for (const pb::Player& racer : race.header.racers()) seats.push_back({.is_person = !racer.bot()});
  std::vector<bool> is_racing(seats.size(), true);
  for (const Event& event : race.events) {
    SeatHistory& seat = seats[event.seat];
    seat.has_moved |= event.action <= Action::Left;
    seat.has_left |= event.action == Action::Leave;
    seat.has_finished |= event.action == Action::Finish;
    if (seat.has_left || seat.has_finished || event.action == Action::Out)
      is_racing[event.seat] = false;
    if (event.action != Action::Pause || event.time == RaceTime()) continue;
    for (size_t index = 0; index < seats.size(); ++index)
      seats[index].was_interrupted |= is_racing[index];
  }
  return seats;
}

void check_result(server::Rows& result, const SeatHistory& seat, std::span<const SeatHistory> seats,
                  const RaceOptions& options) {
  const auto entrant_count = std::ranges::count(seats, false, &SeatHistory::has_withdrawn);
  const auto person_count = std::ranges::count_if(
      seats, [](const SeatHistory& each) { return each.is_person && !each.has_withdrawn(); });
  const bool is_rated = !result["rating"].is_null();
  const bool has_played = seat.has_moved && !seat.has_left;

  EXPECT_TRUE(!is_rated || (person_count >= 2 && !seat.has_withdrawn() && !seat.was_interrupted));
  EXPECT_TRUE(has_played || !is_rated || result["rating_change"].to_integer() <= 0);
  EXPECT_TRUE(result["is_win"].to_integer() == 0 || (has_played && entrant_count >= 2));
  EXPECT_EQ(result["is_game"].to_integer() != 0,
            !seat.has_withdrawn() && std::ranges::contains(seats, true, &SeatHistory::has_moved));
  if (seat.has_finished && is_ranked(options)) {
    EXPECT_EQ(result["not_listed"].to_integer() == 0, !seat.was_interrupted);
  }
}

}  // namespace

void check_results_match_logs(server::Database& database) {
  for (auto races = server::run_query(database, "SELECT uid, id FROM races WHERE length(log) > 0");
       races.next_row();) {
    const StoredRace race = read_stored_race(database, races[0].to_string());
    const std::vector<SeatHistory> seats = read_seat_histories(race);
    for (size_t seat = 0; seat < seats.size(); ++seat) {
      auto result =
          server::run_query(database, R"(
          SELECT rating, rating_change, is_win, is_game, not_listed FROM results
          WHERE race = ? AND player = ?)",
                            races[1].to_integer(), race.header.racers(static_cast<int>(seat)).id());
      ASSERT_TRUE(result.next_row());
      check_result(result, seats[seat], seats, read_options(race.header.options()).value());
    }
  }
}

void check_reported_outcomes(server::Database& database, const SimulatedClient& client) {
  std::map<uint32_t, uint32_t> attempts_by_sequence;
  auto next_move = client.moves_sent.begin();
  std::map<std::string, Instant> end_times;
  for (size_t index = 0; index < client.received.size(); ++index) {
    for (; next_move != client.moves_sent.end() && next_move->first <= index; ++next_move)
      attempts_by_sequence[next_move->second.sequence()] = next_move->second.attempt();
    const auto& [message, received_at] = client.received[index];
    if (message.answer().has_lane()) {
      EXPECT_EQ(message.answer().lane().attempt(),
                attempts_by_sequence[message.answer().sequence()]);
    }
    // A race that a kill rolled back runs again, and ends later.
    if (message.has_race()) end_times.erase(message.race().id());
    if (!message.has_results()) continue;
    end_times[message.results().race_id()] = received_at;
    EXPECT_TRUE(!message.results().is_void() ||
                Millis(message.results().duration_ms()) < kMinRaceDuration);
  }
  for (const auto& [race_id, end_time] : end_times) {
    if (!has_stored_log(database, race_id) || read_stored_race(database, race_id).state.interrupted)
      continue;
    // The simulation's wall clock shows the same time as its monotonic clock.
    EXPECT_LE(server::query_integer(database, R"(
        SELECT max(played_at) FROM results JOIN races ON races.id = race WHERE uid = ?)",
                                    server::Blob{race_id}),
              std::chrono::ceil<std::chrono::seconds>(end_time.time_since_epoch()).count());
  }
}

void ReadyStateChecker::check_rooms(const server::Hub& hub) {
  for (const auto& [id, live] : hub.get_rooms().get_all_rooms()) {
    const server::Room& room = live.room;
    const auto [known, is_new] = options_.try_emplace(id, room.get_options());
    if (std::exchange(known->second, room.get_options()) == room.get_options()) continue;
    for (const server::Member& member : room.get_members())
      ASSERT_TRUE(!member.ready || member.player.bot || member.player.id == room.get_owner_id());
  }
}

}  // namespace race2048
