// The replay file format: magic bytes, a version byte, a pb::Replay, and a checksum of those.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "proto/record.pb.h"
#include "shared/base/result.h"
#include "shared/replay/race_state.h"
#include "shared/rules/options.h"

namespace race2048 {

inline constexpr const char* kReplaySuffix = ".r2048";

// A verified replay: its events reproduce its recorded results.
struct Replay {
  std::string race_id;
  RaceOptions options;
  std::vector<pb::Player> racers;  // By seat.
  pb::Results results;
  RaceState initial_state;
  std::vector<Event> events;

  std::optional<Seat> find_seat(uint64_t player_id) const;
};

// Decodes a 16-byte race id from the hex form that leaderboards print.
Result<std::string> parse_replay_id(std::string_view hex);

std::string write_replay(const pb::Replay& replay);

// Verifies the checksum, the limits, the seed hash, every event and every recorded result.
Result<Replay> read_replay(std::string_view file);

}  // namespace race2048
