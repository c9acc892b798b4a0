// Converts between rules types and protobuf messages. The read functions validate their input.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "proto/game.pb.h"
#include "shared/base/result.h"
#include "shared/rules/options.h"
#include "shared/rules/slide.h"

namespace race2048 {

pb::Direction to_proto(Direction direction);
std::optional<Direction> read_direction(pb::Direction direction);

pb::Options to_proto(const RaceOptions& options);
// Replaces fields that are 0 with their defaults, then validates the options.
Result<RaceOptions> read_options(const pb::Options& options);

// Server-run bots have the top bit of `player_id` set.
constexpr bool is_server_bot(uint64_t player_id) { return player_id >> 63 != 0; }

void write_board(const Board& board, std::string& cells);
std::optional<Board> read_board(std::string_view cells);

}  // namespace race2048
