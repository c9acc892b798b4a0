#include "tests/support/store_client.h"

#include <atomic>

#include "server/store/tables/players.h"
#include "server/store/tables/races.h"

namespace race2048::server {

QueryResult<Player> StoreClient::claim_name(const std::string& key, const std::string& name) {
  return store->run_query(server::claim_name, {key, name}, now).and_then(&NameClaimReply::player);
}

Player StoreClient::get_or_create_player(const std::string& name) {
  return {claim_name(name, name).value().id, name};
}

RaceBatch StoreClient::make_race_batch(const std::vector<Player>& racers, uint64_t score,
                                       const RaceOptions& options) {
  static std::atomic<unsigned> races;
  const unsigned number = ++races;
  const RaceId id{static_cast<uint8_t>(number), static_cast<uint8_t>(number >> 8)};
  RaceBatch batch{.opened = {{.id = id, .options = options, .racers = racers}},
                  .closed = {{id, options, {Event()}}}};
  uint32_t place = 0;
  for (const Player& racer : racers) {
    const uint64_t points = score - place;
    batch.closed[0].standings.push_back({racer,
                                         ++place,
                                         {.score = points, .turn = 1},
                                         std::chrono::seconds(1),
                                         static_cast<int64_t>(points)});
  }
  return batch;
}

bool StoreClient::write_races(const RaceBatch& batch) {
  return store->run_query(server::write_races, std::make_shared<RaceBatch>(batch), now).has_value();
}

pb::Leaderboard StoreClient::read_leaderboard(LeaderboardQuery request) {
  if (request.list.empty()) request.list = make_leaderboard_key(kTimed, false);
  if (request.limit == 0) request.limit = 100;
  return store->run_query(server::read_leaderboard, std::move(request), now).value();
}

std::vector<std::string> StoreClient::read_leaderboard_rows(const LeaderboardQuery& request) {
  std::vector<std::string> rows;
  const pb::Leaderboard page = read_leaderboard(request);
  for (const pb::Entry& entry : page.entries()) {
    const pb::Performance& row = entry.performance();
    rows.push_back(std::to_string(row.rank()) + ' ' + row.player().name() + ' ' +
                   std::to_string(row.score()));
  }
  return rows;
}

}  // namespace race2048::server
