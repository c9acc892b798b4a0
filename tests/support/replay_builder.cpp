#include "tests/support/replay_builder.h"

#include <sodium.h>

#include <algorithm>
#include <numeric>

#include "shared/replay/event_log.h"
#include "shared/replay/sort_key.h"
#include "shared/wire/convert.h"
#include "tests/support/boards.h"

namespace race2048 {

std::vector<Event> generate_moves(const RaceOptions& options, size_t move_count) {
  RaceState state = start_race(make_game_config(options, make_test_seed(1)), 1);
  std::vector<Event> events;
  for (size_t try_count = 0; state.lanes[0].move_count < move_count; ++try_count) {
    const Event event{.action = state.lanes[0].status == LaneStatus::Stuck
                                    ? Action::Restart
                                    : to_move_action(kDirections[try_count % kDirections.size()])};
    if (apply_event(state, event)) events.push_back(event);
  }
  return events;
}

pb::Replay make_replay(const RaceOptions& options, std::vector<Event> events, size_t seat_count) {
  pb::Replay replay;
  replay.set_race_id(std::string(16, 'r'));
  replay.set_seed_hash(to_string(hash_seed(make_test_seed(1))));
  pb::RaceHeader& header = *replay.mutable_header();
  *header.mutable_options() = to_proto(options);
  header.set_seed(to_string(make_test_seed(1)));
  for (size_t seat = 0; seat < seat_count; ++seat) header.add_racers()->set_id(seat + 1);
  events.push_back({.time = events.empty() ? RaceTime() : events.back().time});
  encode_events(events, *replay.mutable_log());

  const RaceState state = replay_events(start_race(header).value(), events).value();
  std::vector<size_t> seats(seat_count);
  std::ranges::iota(seats, 0);
  std::ranges::stable_sort(seats, std::greater(), [&](size_t seat) {
    return compute_sort_key(options.mode, state.lanes[seat]);
  });
  for (const size_t seat : seats) {
    const Lane& lane = state.lanes[seat];
    pb::Performance& standing = *replay.add_standings();
    standing.mutable_player()->set_id(seat + 1);
    standing.mutable_player()->set_name("racer " + std::to_string(seat + 1));
    standing.set_rank(replay.standings_size());
    standing.set_score(lane.best.score);
    standing.set_moves(lane.best.turn);
    standing.set_time_ms(get_result_time(options.mode, lane).value_or(RaceTime()).count());
    write_board(lane.best.board, *standing.mutable_board());
  }
  return replay;
}

std::string wrap_replay_payload(const std::string& payload) {
  const std::string file = "R2048\n\x01" + payload;
  Bytes<crypto_generichash_BYTES_MIN> checksum;
  crypto_generichash(checksum.data(), checksum.size(),
                     reinterpret_cast<const uint8_t*>(file.data()), file.size(), nullptr, 0);
  return file + to_string(checksum);
}

std::string repeat_bytes(const std::string& bytes, size_t count) {
  std::string repeated;
  repeated.reserve(bytes.size() * count);
  for (size_t index = 0; index < count; ++index) repeated += bytes;
  return repeated;
}

}  // namespace race2048
