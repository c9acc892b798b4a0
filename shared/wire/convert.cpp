#include "shared/wire/convert.h"

namespace race2048 {

static_assert(kModes.size() == pb::Mode_ARRAYSIZE && kRuleSets.size() == pb::Rules_ARRAYSIZE);

pb::Direction to_proto(Direction direction) {
  return static_cast<pb::Direction>(static_cast<int>(direction) + pb::DIRECTION_UP);
}

std::optional<Direction> read_direction(pb::Direction direction) {
  if (direction < pb::DIRECTION_UP || direction > pb::DIRECTION_LEFT) return std::nullopt;
  return static_cast<Direction>(direction - pb::DIRECTION_UP);
}

pb::Options to_proto(const RaceOptions& options) {
  pb::Options out;
  out.set_mode(static_cast<pb::Mode>(options.mode));
  out.set_rules(static_cast<pb::Rules>(options.rules));
  out.set_size(options.size);
  out.set_goal(options.goal);
  out.set_minutes(options.minutes);
  out.set_no_limits(options.no_limits);
  out.set_practice(options.practice);
  out.set_hide_boards(options.hide_boards);
  out.set_ghost(static_cast<pb::Ghost>(options.ghost));
  return out;
}

Result<RaceOptions> read_options(const pb::Options& options) {
  if (!pb::Mode_IsValid(options.mode())) return Failure{"options.mode is not a valid Mode."};
  if (!pb::Rules_IsValid(options.rules()))
    return Failure{"options.rules is not a valid Rules value."};
  if (!pb::Ghost_IsValid(options.ghost())) return Failure{"options.ghost is not a valid Ghost."};
  const auto get_or_default = [](uint32_t value, int default_value) {
    return value == 0 ? default_value : static_cast<int>(value);
  };
  RaceOptions out{.mode = static_cast<ModeKind>(options.mode()),
                  .rules = static_cast<RuleSet>(options.rules()),
                  .no_limits = options.no_limits(),
                  .practice = options.practice(),
                  .hide_boards = options.hide_boards(),
                  .ghost = static_cast<Ghost>(options.ghost())};
  out.size = get_or_default(options.size(), out.size);
  out.goal = get_or_default(options.goal(), get_default_goal(out.size));
  out.minutes = get_or_default(options.minutes(), out.minutes);
  // A mode without a goal ignores it, so an invalid goal is reset instead of rejected.
  if (!has_goal(out.mode)) out = change_board_size(out, out.size);
  if (const Status valid = validate_options(out); !valid) return Failure{valid.error()};
  return out;
}

void write_board(const Board& board, std::string& cells) {
  cells.assign(reinterpret_cast<const char*>(board.get_cells().data()), board.get_cells().size());
}

std::optional<Board> read_board(std::string_view cells) {
  for (const int size : kBoardSizes) {
    Board board(size);
    if (board.get_cells().size() != cells.size()) continue;
    for (int index = 0; index < board.get_cell_count(); ++index) {
      board[index] = static_cast<Cell>(cells[index]);
      if (is_tile(board[index]) && board[index] > kMaxExponent) return std::nullopt;
    }
    return board;
  }
  return std::nullopt;
}

}  // namespace race2048
