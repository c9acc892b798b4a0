#include "client/screens/race/rival_picker.h"

#include <algorithm>
#include <cstdlib>

namespace race2048::client {
namespace {

constexpr size_t kMaxUnfilteredRivals = 8;
constexpr size_t kFilteredRivalCount = 6;
// Places change with every move, so the selection is throttled to keep the boards readable.
constexpr Millis kSelectionInterval{1000};

}  // namespace

const std::vector<size_t>& RivalPicker::select_rivals(const RaceView& race, size_t own_seat,
                                                      Instant now) {
  if (now < next_selection_at_) return seats_;
  next_selection_at_ = now + kSelectionInterval;

  std::vector<size_t> selected_seats = race.get_seats_by_place();
  std::erase(selected_seats, own_seat);
  if (selected_seats.size() > kMaxUnfilteredRivals) {
    const auto distance = [&](size_t seat) {
      return std::abs(int64_t{race.get_lanes()[seat].place} - race.get_lanes()[own_seat].place);
    };
    std::ranges::stable_sort(selected_seats.begin() + 1, selected_seats.end(), {}, distance);
    selected_seats.resize(kFilteredRivalCount);
  }
  if (seats_.empty()) return seats_ = selected_seats;

  const std::vector<size_t> previous_seats = seats_;
  auto next_added = selected_seats.begin();
  for (size_t& seat : seats_) {
    if (std::ranges::contains(selected_seats, seat)) continue;
    while (std::ranges::contains(previous_seats, *next_added)) ++next_added;
    seat = *next_added++;
  }
  return seats_;
}

}  // namespace race2048::client
