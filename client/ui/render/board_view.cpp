#include "client/ui/render/board_view.h"

#include <numbers>
#include <utility>

namespace race2048::ui {
namespace {

constexpr Seconds kSlideTime{0.1};
constexpr Seconds kMinSlideTime{0.03};
// A slide starts at this age, so that the first frame after a key press shows movement.
constexpr Seconds kSlideStartOffset{0.008};
constexpr Seconds kNudgeTime{0.14};
constexpr Cell kMinBurstCell = 7;

// A stage unit is one cell's side.
constexpr double kGap = 0.125;

double get_board_width_units(int size) { return size + (size + 1) * kGap; }

Point get_cell_centre(int index, int size) {
  const auto get_offset = [](int cells) { return kGap + 0.5 + cells * (1 + kGap); };
  return {get_offset(index % size), get_offset(index / size)};
}

}  // namespace

Cell BoardView::animate_slide(const Board& from, Direction direction) {
  // At the current move rate, the slide ends early enough for the new tile to be seen.
  const Seconds time = std::clamp(std::exchange(since_slide_, {}) * 0.6, kMinSlideTime, kSlideTime);
  displayed_board_ = race2048::slide_board(from, direction).board;
  slide_remaining_ = time - kSlideStartOffset;
  nudge_remaining_ = {};
  tiles_.clear();
  const int size = from.get_size();
  std::array<bool, kMaxCells> merged{};
  for (const TileMove tile_move : trace_slide(from, direction)) {
    merged[tile_move.to] = displayed_board_[tile_move.to] != from[tile_move.from];
    const Cell after = age_stone(from[tile_move.from]);
    if (after == kEmpty)
      add_burst(bursts_, get_cell_centre(tile_move.to, size), kStone, slide_remaining_);
    tiles_.add({.sprite = TileSprite{after == kEmpty ? from[tile_move.from] : after},
                .motion = {get_cell_centre(tile_move.from, size),
                           get_cell_centre(tile_move.to, size), time},
                .age = kSlideStartOffset,
                .lifetime = merged[tile_move.to] || after == kEmpty ? time : Seconds::max()});
  }
  displayed_board_.age_stones();
  Cell largest = kEmpty;
  for (int index = 0; index < displayed_board_.get_cell_count(); ++index) {
    if (!merged[index]) continue;
    const Cell cell = displayed_board_[index];
    tiles_.add({TileSprite{cell}, {get_cell_centre(index, size)}, Effect::Pop, -slide_remaining_});
    if (cell >= kMinBurstCell)
      add_burst(bursts_, get_cell_centre(index, size), cell, slide_remaining_);
    largest = std::max(largest, cell);
  }
  return largest;
}

void BoardView::set_board(const Board& board) {
  if (board == displayed_board_) return;
  bool only_additions = board.get_size() == displayed_board_.get_size();
  for (int index = 0; index < displayed_board_.get_cell_count(); ++index) {
    only_additions &= displayed_board_[index] == kEmpty || displayed_board_[index] == board[index];
  }
  if (!only_additions) {
    tiles_.clear();
    slide_remaining_ = {};
  }
  for (int index = 0; index < board.get_cell_count(); ++index) {
    if (board[index] == kEmpty || (only_additions && displayed_board_[index] != kEmpty)) continue;
    tiles_.add({TileSprite{board[index]},
                {get_cell_centre(index, board.get_size())},
                only_additions ? Effect::Appear : Effect::None,
                -slide_remaining_});
  }
  displayed_board_ = board;
}

void BoardView::animate_blocked_move(Direction direction) {
  nudge_direction_ = direction;
  nudge_remaining_ = kNudgeTime;
}

void BoardView::update(Seconds step) {
  tiles_.update(step);
  bursts_.update(step);
  since_slide_ += step;
  slide_remaining_ = std::max(slide_remaining_ - step, Seconds());
  nudge_remaining_ = std::max(nudge_remaining_ - step, Seconds());
}

void BoardView::draw(Canvas& canvas, const Rect& square) const {
  draw_static_board(canvas, Board(displayed_board_.get_size()), square);
  const double unit = square.w / get_board_width_units(displayed_board_.get_size());
  constexpr std::array<Point, 4> kDirectionVectors{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  const Point direction_vector = kDirectionVectors[static_cast<size_t>(nudge_direction_)];
  const double nudge_offset =
      unit * kGap * 0.7 * std::sin(std::numbers::pi * (nudge_remaining_ / kNudgeTime));
  if (nudge_remaining_ > Seconds()) canvas.request_redraw({});
  tiles_.draw(
      canvas,
      {square.x + direction_vector.x * nudge_offset, square.y + direction_vector.y * nudge_offset},
      unit);
  bursts_.draw(canvas, {square.x, square.y}, unit);
}

void draw_static_board(Canvas& canvas, const Board& board, const Rect& square) {
  const int size = board.get_size();
  const double unit = square.w / get_board_width_units(size);
  canvas.draw_surface(square, canvas.get_theme().board, get_board_radius(square));
  for (int index = 0; index < board.get_cell_count(); ++index) {
    const Point centre = get_cell_centre(index, size);
    const Rect area =
        Rect::from_centre({square.x + centre.x * unit, square.y + centre.y * unit}, unit, unit);
    if (board[index] != kEmpty) {
      draw_tile(canvas, board[index], area);
    } else {
      canvas.fill_rect(area, canvas.get_theme().cells[(index / size + index % size) % 2],
                       get_tile_radius(area));
    }
  }
}

double get_board_radius(const Rect& square) { return std::max(4.0, square.w * 0.025); }

}  // namespace race2048::ui
