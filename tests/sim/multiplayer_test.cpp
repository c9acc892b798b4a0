// Seeded random scenarios in every mode: bots, cheaters, move floods, players who leave or join
// late, network outages, locked phones, store stalls and failures, and servers that stall, are
// suspended, stop or are killed.
#include <gtest/gtest.h>

#include <set>

#include "tests/sim/cheaters.h"
#include "tests/sim/fairness_invariants.h"
#include "tests/sim/invariants.h"
#include "tests/sim/outages.h"
#include "tests/support/stored_race.h"

namespace race2048 {
namespace {

using namespace std::chrono_literals;

class RandomScenario {
 public:
  explicit RandomScenario(uint32_t seed)
      : random_(seed), simulation_({.seed = seed, .max_delay = 40ms}) {
    simulation_.after_each_step = [this](const server::Hub& hub) {
      check_rooms(hub);
      ready_state_checker_.check_rooms(hub);
    };
  }

  void run() {
    room_count_ = 1 + draw_random_below(2);
    for (int count = 0; count < 4; ++count) add_client();
    for (int turn = 0; turn < 30; ++turn) {
      simulation_.run_for(Millis(draw_random_below(6000)));
      simulation_.store_fails = simulation_.store_stalls = false;
      apply_random_action(*clients_[draw_random_below(clients_.size())]);
    }

    // Stop all bots. Every race must still end and be saved.
    simulation_.store_fails = simulation_.store_stalls = false;
    for (SimulatedClient* client : clients_) {
      stopped_bots_.push_back(std::move(client->bot));
      client->session->set_ready(false, {});
    }
    simulation_.run_for(10s);
    ASSERT_TRUE(simulation_.run_until([&] {
      return std::ranges::none_of(
          simulation_.get_hub().get_rooms().get_all_rooms(),
          [](const auto& entry) { return entry.second.room.get_race() != nullptr; });
    }));
    simulation_.run_for(100s);
  }

  void check_invariants() {
    check_database(simulation_.get_database());
    check_results_match_logs(simulation_.get_database());
    for (const SimulatedClient* client : clients_) {
      check_received_messages(simulation_.get_database(), *client);
      check_reported_outcomes(simulation_.get_database(), *client);
      if (!flooding_clients_.contains(client))
        check_moves_were_played_once(simulation_.get_database(), *client);
      if (!client->auto_reconnect) continue;
      EXPECT_TRUE(client->session->is_online());
      EXPECT_FALSE(client->session->is_racing());
      const client::RaceOutcome* outcome = client->session->get_outcome();
      EXPECT_TRUE(outcome == nullptr ||
                  outcome->save_state == client::RaceOutcome::SaveState::Saved);
    }
  }

  // Adds this scenario's race and event kinds to `counts`, for the test's coverage assertions.
  void accumulate_coverage(std::map<std::string, int>& counts) {
    for (auto races = server::run_query(simulation_.get_database(),
                                        "SELECT uid FROM races WHERE length(log) > 0");
         races.next_row();) {
      const StoredRace race = read_stored_race(simulation_.get_database(), races[0].to_string());
      const std::string mode = pb::Mode_Name(race.header.options().mode());
      std::set<uint64_t> scores;
      for (const Lane& lane : race.state.lanes) scores.insert(lane.best.score);
      counts[mode + " tie"] += scores.size() < race.state.lanes.size() ? 1 : 0;
      counts[mode + " leaver"] +=
          std::ranges::contains(race.events, Action::Leave, &Event::action) ? 1 : 0;
      for (const Event& event : race.events)
        ++counts[pb::Action_Name(static_cast<pb::Action>(event.action))];
    }
    for (const char* condition :
         {"struck = 1", "left_early = 1 AND moves = 0", "left_early = 1 AND rating IS NOT NULL"}) {
      counts[condition] += static_cast<int>(
          server::query_integer(simulation_.get_database(),
                                std::string("SELECT count(*) FROM results WHERE ") + condition));
    }
    for (const SimulatedClient* client : clients_) {
      for (const pb::ServerMessage& message :
           client->get_received_messages(pb::ServerMessage::kResults))
        counts["void"] += message.results().is_void() ? 1 : 0;
      for (const pb::ServerMessage& message :
           client->get_received_messages(pb::ServerMessage::kRace)) {
        const bool seated =
            std::ranges::count(message.race().racers(), client->session->get_player_id(),
                               &pb::Player::id) > 0;
        counts[pb::Mode_Name(message.race().options().mode()) + " latecomer"] +=
            !seated && message.race().clock_ms() > 0 ? 1 : 0;
      }
    }
  }

  std::string get_transcript() const {
    std::string bytes;
    for (const SimulatedClient* client : clients_) {
      for (const ReceivedMessage& received : client->received)
        bytes += received.message.SerializeAsString();
    }
    return bytes;
  }

 private:
  uint32_t draw_random_below(size_t bound) { return random_() % bound; }

  void apply_random_action(SimulatedClient& client) {
    client::Session& session = *client.session;
    switch (draw_random_below(30)) {
      case 0:
      case 1:
      case 2:
        return add_client();
      case 3:
        return client.disconnect();
      case 4:
        return session.leave_room({});
      case 5:
        return client.send_message({});
      case 6:
        return flood_moves(client);
      case 7:
      case 8:
        return session.set_options(make_random_options(), {});
      case 9:
        simulation_.store_fails = true;
        return;
      case 10:
        simulation_.store_stalls = true;
        return;
      case 11:
      case 12:
        if (client.auto_reconnect)
          client.drop_network_for(
              Millis(draw_random_below(draw_random_below(4) == 0 ? 80000 : 8000)));
        return;
      case 13:
        return restart_server();
      case 14:
        return session.kick_player(
            clients_[draw_random_below(clients_.size())]->session->get_player_id(), {});
      case 15:
        return draw_random_below(2) == 0 ? session.end_race({})
                                         : session.set_spectator(draw_random_below(2) == 0, {});
      case 17:
        return session.add_bot(draw_random_below(3), {});
      case 16:
        return session.set_room_settings(make_random_settings(), {});
      case 18:
      case 19:
      case 20:
        return schedule_cheat(simulation_, client, static_cast<CheatKind>(draw_random_below(3)));
      case 21:
        return run_rare_action();
      case 22:
        return freeze_server();
      case 23:
        return strike_random_result();
      default:
        return;
    }
  }

  RaceOptions make_random_options() {
    const bool usual = draw_random_below(2) == 0;  // Only classic 4x4 races are rated.
    RaceOptions options{
        .mode = kRaceModes[draw_random_below(kRaceModes.size())].kind,
        .rules = usual ? RuleSet::Classic : kRuleSets[draw_random_below(kRuleSets.size())].kind,
        .size = usual ? 4 : kBoardSizes[draw_random_below(kBoardSizes.size())],
        .minutes = 1,
        .no_limits = draw_random_below(8) == 0,
        .hide_boards = draw_random_below(4) == 0};
    options.goal = get_allowed_goals(options.size)[draw_random_below(2)];
    return options;
  }

  pb::RoomSettings make_random_settings() {
    pb::RoomSettings settings;
    settings.set_is_private(draw_random_below(4) == 0);
    settings.set_locked(draw_random_below(4) == 0);
    settings.set_series(2 + draw_random_below(2));
    return settings;
  }

  void add_client() {
    SimulatedClient& client = simulation_.sign_in_player('p' + std::to_string(clients_.size()),
                                                         draw_random_below(3) == 0);
    client.auto_reconnect = true;
    client.session->open_room(std::to_string(draw_random_below(room_count_)), make_random_options(),
                              {});
    // Bots with equal moves_per_second play identical games, which produces ties.
    const BotLevel level{.depth = 1, .moves_per_second = 2.0 + 4 * draw_random_below(4)};
    client.bot =
        std::make_unique<client::BotPlayer>(*client.session, level, 1 + draw_random_below(3));
    clients_.push_back(&client);
  }

  // Sends 60 moves at once, ignoring the rate limit and the session's sequence numbers.
  void flood_moves(SimulatedClient& client) {
    if (!client.session->is_racing() || !client.session->is_online()) return;
    flooding_clients_.insert(&client);
    const client::RaceView& race = *client.session->get_race();
    const uint32_t attempt = race.get_lanes()[race.get_own_seat().value_or(0)].attempt;
    for (int count = 0; count < 60; ++count)
      client.send_move(++flood_sequence_, kDirections[draw_random_below(4)], attempt);
  }

  // These two take longer to simulate.
  void run_rare_action() {
    if (std::exchange(has_run_rare_action_, true)) return;
    if (draw_random_below(2) == 0) return try_to_refill_limits(simulation_, "spammer");
    std::vector<SimulatedClient*> phones;
    for (SimulatedClient* client : clients_) {
      if (client->auto_reconnect && client->session->is_online() && draw_random_below(4) != 0)
        phones.push_back(client);
    }
    lock_phones(simulation_, phones);
  }

  void freeze_server() {
    const auto kind = static_cast<Simulation::FreezeKind>(draw_random_below(2));
    freeze_server_and_check_clocks(simulation_, kind, Millis(4000 + draw_random_below(90000)));
  }

  void strike_random_result() {
    const int64_t result_count = simulation_.count_rows("results");
    if (result_count == 0) return;
    pb::HostCommand command;
    command.set_token(Simulation::kHostToken);
    command.set_strike(1 + draw_random_below(result_count));
    clients_.front()->session->send_host_command(command, {});
  }

  void restart_server() {
    // Lets pending writes retry first: those delayed by a store failure are lost in a restart.
    simulation_.run_for(1500ms);
    simulation_.restart_server(draw_random_below(2) == 0 ? Simulation::ShutdownKind::Killed
                                                         : Simulation::ShutdownKind::Stopped,
                               Millis(draw_random_below(10000)));
  }

  std::mt19937 random_;
  Simulation simulation_;
  ReadyStateChecker ready_state_checker_;
  bool has_run_rare_action_ = false;
  uint32_t room_count_ = 1;
  std::vector<SimulatedClient*> clients_;
  std::set<const SimulatedClient*> flooding_clients_;
  std::vector<std::unique_ptr<client::BotPlayer>>
      stopped_bots_;  // Their requests may be in flight.
  uint32_t flood_sequence_ = 100000;
};

uint32_t get_env_number(const char* name, uint32_t usual) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::stoul(value) : usual;
}

TEST(Simulation, EveryRaceEndsAndReceivedMessagesMatchTheDatabase) {
  const uint32_t first = get_env_number("RACE2048_FIRST_SEED", 1);
  const uint32_t end = first + get_env_number("RACE2048_SEEDS", 60);
  std::map<std::string, int> counts;
  for (uint32_t seed = first; seed < end; ++seed) {
    SCOPED_TRACE(seed);
    RandomScenario scenario(seed);
    scenario.run();
    scenario.check_invariants();
    if (HasFailure()) return;
    scenario.accumulate_coverage(counts);
  }
  for (const ModeInfo& mode : kRaceModes) {
    for (const char* suffix : {" tie", " leaver", " latecomer"}) {
      EXPECT_GT(counts[pb::Mode_Name(static_cast<pb::Mode>(mode.kind)) + suffix], 0)
          << mode.key << suffix;
    }
  }
  for (const char* occurrence :
       {"ACTION_OUT", "ACTION_ROUND", "ACTION_FIRE", "ACTION_DEFLECT", "ACTION_LAND",
        "ACTION_PAUSE", "void", "struck = 1", "left_early = 1 AND moves = 0",
        "left_early = 1 AND rating IS NOT NULL"}) {
    EXPECT_GT(counts[occurrence], 0) << occurrence;
  }
}

TEST(Simulation, SameSeedProducesTheSameTranscript) {
  RandomScenario first(2048);
  RandomScenario second(2048);
  first.run();
  second.run();
  EXPECT_TRUE(first.get_transcript() == second.get_transcript());
  EXPECT_GT(first.get_transcript().size(), 10000);
}

}  // namespace
}  // namespace race2048
