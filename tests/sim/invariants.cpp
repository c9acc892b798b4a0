#include "tests/sim/invariants.h"

#include <gtest/gtest.h>

#include <set>

#include "shared/wire/convert.h"
#include "tests/support/recount.h"
#include "tests/support/stored_race.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;
using server::query_integer;

void check_race(const server::Room& room) {
  const server::Race& race = *room.get_race();
  ASSERT_FALSE(race.has_ended());
  const auto log = race.get_log();
  ASSERT_TRUE(log.size() < 2 || log[log.size() - 2].time <= log.back().time);
  ASSERT_LE(race.get_last_event_time(), race.get_deadline());
  for (size_t place = 0; place < race.get_order().size(); ++place) {
    const Seat seat = race.get_order()[place];
    ASSERT_EQ(race.get_place(seat), place + 1);
    ASSERT_TRUE(!race.get_state().lanes[seat].is_active() ||
                room.find_member(race.get_setup().racers[seat].id) != nullptr);
  }
}

void check_rate_limit(const StoredRace& race) {
  const int rate = race.header.options().no_limits() ? 60 : 10;
  // The burst is one higher than the limit because the log rounds timestamps down.
  const std::vector full(race.state.lanes.size(),
                         TokenBucket({static_cast<double>(rate), 2 * rate + 1}));
  std::vector buckets = full;
  for (const Event& event : race.events) {
    if (event.action == Action::Pause) buckets = full;
    if (event.action > Action::Left) continue;
    ASSERT_TRUE(buckets[event.seat].try_consume(Instant(1h) + event.time));
  }
}

struct ObservedRace {
  pb::Race race;
  pb::Results results;
};

void check_saved(server::Database& database, const ObservedRace& observed) {
  const StoredRace stored = read_stored_race(database, observed.race.id());
  EXPECT_EQ(to_string(hash_seed(stored.state.config.seed)), observed.race.seed_hash());
  ASSERT_EQ(observed.results.standings_size(), observed.race.lanes_size());
  for (const pb::Lane& lane : observed.race.lanes()) {
    const Lane& replayed = stored.state.lanes[lane.seat()];
    EXPECT_EQ(lane.score(), replayed.game.score);
    EXPECT_EQ(read_board(lane.board()).value_or(replayed.game.board), replayed.game.board);
    const pb::Performance& standing =
        observed.results.standings(static_cast<int>(lane.place()) - 1);
    EXPECT_EQ(standing.player().id(), observed.race.racers(static_cast<int>(lane.seat())).id());
    EXPECT_EQ(standing.score(), replayed.best.score);
    EXPECT_EQ(query_integer(database, R"(
        SELECT count(*) FROM results JOIN races ON races.id = race
        WHERE uid = ? AND player = ? AND score = ? AND place = ?)",
                            server::Blob{observed.race.id()}, standing.player().id(),
                            standing.score(), standing.rank()),
              1);
  }
}

// The final lane updates can be sent after the race ends, when boards are no longer hidden.
void check_board_visibility(const SimulatedClient& client, size_t index, const pb::Race& race,
                            const pb::Lane& lane) {
  const bool own =
      race.racers(static_cast<int>(lane.seat())).id() == client.session->get_player_id();
  const bool should_hide = race.options().hide_boards() && !own;
  if (lane.board().empty() == should_hide) return;
  while (client.received.at(index).message.has_lane() ||
         client.received.at(index).message.has_answer())
    ++index;
  EXPECT_TRUE(should_hide && client.received.at(index).message.has_results());
}

}  // namespace

void check_rooms(const server::Hub& hub) {
  std::set<server::PlayerId> seated;
  for (const auto& [id, live] : hub.get_rooms().get_all_rooms()) {
    const server::Room& room = live.room;
    ASSERT_NE(room.find_member(room.get_owner_id()), nullptr);
    for (const server::Member& member : room.get_members()) {
      if (is_server_bot(static_cast<uint64_t>(member.player.id))) continue;
      ASSERT_TRUE(seated.insert(member.player.id).second);
      ASSERT_FALSE(room.has_kicked(member.player.id));
      ASSERT_TRUE(!member.ready || (member.role == pb::ROLE_PLAYER && !member.is_away()));
      ASSERT_TRUE(!member.inactive || (member.role != pb::ROLE_PLAYER && member.is_away()));
      const auto clients = std::ranges::count_if(
          live.clients, [&](const auto* client) { return client->player.id == member.player.id; });
      ASSERT_TRUE(clients == 1 || (clients == 0 && member.is_away()));
    }
    if (room.get_race() != nullptr) check_race(room);
  }
}

void check_database(server::Database& database) {
  EXPECT_EQ(query_integer(database, "SELECT count(*) FROM races WHERE ended_at IS NULL"), 0);
  for (auto races = server::run_query(database, "SELECT uid, id FROM races WHERE length(log) > 0");
       races.next_row();) {
    const StoredRace race = read_stored_race(database, races[0].to_string());
    EXPECT_TRUE(race.state.ended);
    check_rate_limit(race);
    EXPECT_EQ(query_integer(database, "SELECT count(*) FROM results WHERE race = ?",
                            races[1].to_integer()),
              race.header.racers_size());
  }
  check_derived_data(database);
  EXPECT_EQ(
      query_integer(database, "SELECT count(*) FROM results WHERE bot AND rating IS NOT NULL"), 0);
}

void check_received_messages(server::Database& database, const SimulatedClient& client) {
  std::string earlier_bytes;
  std::map<std::string, ObservedRace> observed;
  std::set<std::string> revealed;
  pb::Race* race = nullptr;
  for (size_t index = 0; index < client.received.size(); ++index) {
    const pb::ServerMessage& message = client.received[index].message;
    if (message.has_race()) race = &(observed[message.race().id()] = {message.race()}).race;
    if (message.has_lane() || message.answer().has_lane()) {
      const pb::Lane& lane = message.has_lane() ? message.lane() : message.answer().lane();
      *race->mutable_lanes()->Mutable(static_cast<int>(lane.seat())) = lane;
      check_board_visibility(client, index, *race, lane);
    }
    if (message.has_results()) {
      const pb::Results& results = observed.at(message.results().race_id()).results =
          message.results();
      if (revealed.insert(results.seed()).second) {
        EXPECT_EQ(earlier_bytes.find(results.seed()), std::string::npos) << "The seed leaked.";
      }
    }
    // A race that ended before a kill may have resumed, unobserved, with a different result.
    const auto ended = observed.find(message.save_status().race_id());
    for (const pb::Record& record : message.save_status().records()) {
      EXPECT_NE(record.not_rated() == pb::EXCLUSION_VOID,
                has_stored_log(database, message.save_status().race_id()));
    }
    if (message.save_status().saved() && ended != observed.end() &&
        ended->second.results.standings_size() > 0 && has_stored_log(database, ended->first) &&
        (ended->second.results.interrupted() ||
         !read_stored_race(database, ended->first).state.interrupted)) {
      check_saved(database, ended->second);
    }
    earlier_bytes += message.SerializeAsString();
  }
}

void check_moves_were_played_once(server::Database& database, const SimulatedClient& client) {
  std::map<std::string, std::map<uint32_t, Action>> sent;
  std::map<std::string, size_t> confirmed;
  std::string race;
  size_t message_index = 0;
  for (const auto& [received_count, move] : client.moves_sent) {
    for (; message_index < received_count; ++message_index) {
      const pb::ServerMessage& message = client.received[message_index].message;
      if (message.has_race()) race = message.race().id();
      if (message.answer().has_lane()) confirmed[race] = message.answer().lane().moves();
    }
    sent[race][move.sequence()] = to_move_action(read_direction(move.direction()).value());
  }

  for (const auto& [id, moves] : sent) {
    if (!has_stored_log(database, id)) continue;
    const StoredRace stored = read_stored_race(database, id);
    // Stone landings depend on timestamps, which differ for retransmitted moves.
    if (stored.state.interrupted && stored.header.options().mode() == pb::MODE_BATTLE) continue;
    auto next = moves.begin();
    size_t played = 0;
    for (const Event& event : stored.events) {
      if (event.action > Action::Left ||
          stored.header.racers(event.seat).id() != client.session->get_player_id())
        continue;
      ASSERT_NE(next, moves.end());
      ASSERT_EQ(event.action, (next++)->second);
      ++played;
    }
    // A kill loses up to 1 s of moves, permanently if the client never reconnects.
    EXPECT_GE(played + (stored.state.interrupted ? 14 : 0), confirmed[id]);
  }
}

}  // namespace race2048
