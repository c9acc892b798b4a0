// What nobody may gain, checked against the stored logs without the server's classification.
#pragma once

#include <map>

#include "tests/support/simulation.h"

namespace race2048 {

// Ratings, games, wins and listings follow from what the log shows that each racer did.
void check_results_match_logs(server::Database& database);

// Void races are false starts, results are dated when they were played, and an answer carries the
// board that its move was made on.
void check_reported_outcomes(server::Database& database, const SimulatedClient& client);

// A step invariant with state: when a room's options change, no guest is left ready.
class ReadyStateChecker {
 public:
  void check_rooms(const server::Hub& hub);

 private:
  std::map<server::RoomId, RaceOptions> options_;
};

}  // namespace race2048
