// Expectimax on a packed board, with the learned evaluation at its leaves.
#pragma once

#include "shared/bot/packed_board.h"
#include "shared/bot/search.h"

namespace race2048 {

// Play searches to depth 2 and Review to depth 3. Both search one move deeper when the best moves
// are nearly tied and the board is nearly full.
enum class SearchProfile : uint8_t { Play, Review };

// The values are expected future points.
MoveValues evaluate_moves_with_weights(PackedBoard board, RuleSet rules, SearchProfile profile);

}  // namespace race2048
