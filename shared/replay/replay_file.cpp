#include "shared/replay/replay_file.h"

#include <sodium.h>

#include <algorithm>

#include "shared/replay/audit.h"
#include "shared/replay/event_log.h"
#include "shared/replay/payload_limits.h"
#include "shared/replay/sort_key.h"
#include "shared/wire/convert.h"
#include "shared/wire/framing.h"
#include "shared/wire/limits.h"
#include "shared/wire/names.h"
#include "shared/wire/validate.h"

namespace race2048 {
namespace {

constexpr std::string_view kMagic = "R2048\n";
constexpr char kVersion = 1;
constexpr size_t kRaceIdBytes = 16;
constexpr size_t kChecksumBytes = crypto_generichash_BYTES_MIN;

std::string compute_checksum(std::string_view bytes) {
  Bytes<kChecksumBytes> sum;
  crypto_generichash(sum.data(), sum.size(), reinterpret_cast<const uint8_t*>(bytes.data()),
                     bytes.size(), nullptr, 0);
  return to_string(sum);
}

Result<pb::Replay> decode_replay_file(std::string_view file) {
  if (file.size() > limits::kMaxReplayBytes)
    return Failure{tr("That file is larger than the limit of {} MB for a replay.",
                      limits::kMaxReplayBytes >> 20)};
  if (!file.starts_with(kMagic) || file.size() == kMagic.size() || file[kMagic.size()] == 0)
    return Failure{tr("That is not a Race 2048 replay.")};
  if (static_cast<uint8_t>(file[kMagic.size()]) > kVersion)
    return Failure{tr("That replay is from a newer Race 2048.")};
  const std::string_view checksummed_bytes =
      file.substr(0, std::max(file.size(), kChecksumBytes) - kChecksumBytes);
  const Failure corrupt{tr("That replay has been cut short or altered.")};
  if (checksummed_bytes.size() <= kMagic.size() ||
      !file.ends_with(compute_checksum(checksummed_bytes)))
    return corrupt;
  const std::string_view payload = checksummed_bytes.substr(kMagic.size() + 1);
  if (const Status checked = check_payload_limits(payload); !checked)
    return Failure{checked.error()};
  pb::Replay replay;
  if (!decode_message(payload, replay)) return corrupt;
  return replay;
}

// Returns the name of the first missing or invalid field among those that the events do not verify.
const char* find_invalid_field(const pb::Replay& replay) {
  if (replay.race_id().size() != kRaceIdBytes) return "race_id";
  const auto options = read_options(replay.header().options());
  if (!replay.header().has_options() || !options) return "header.options";
  if (!to_bytes<Seed>(replay.header().seed())) return "header.seed";
  const auto& racers = replay.header().racers();
  if (racers.empty() || (is_single_player(*options) && racers.size() > 1)) return "header.racers";
  if (std::ranges::contains(racers, uint64_t{0}, &pb::Player::id)) return "header.racers.id";
  for (const pb::Performance& standing : replay.standings()) {
    if (make_name_key(standing.player().name()).empty()) return "standings.player.name";
  }
  return nullptr;
}

Status validate_metadata(const pb::Replay& replay) {
  if (std::cmp_greater(std::max(replay.header().racers_size(), replay.standings_size()),
                       limits::kMaxRoomPlayers))
    return Failure{tr("That replay exceeds the limit of {} racers.", limits::kMaxRoomPlayers)};
  if (const char* field = find_invalid_field(replay))
    return Failure{tr("The field {} of that replay is missing or invalid.", field)};
  return {};
}

Status verify_standings(const Replay& replay, const RaceState& final_state) {
  const ModeKind mode = replay.options.mode;
  if (!final_state.ended ||
      std::cmp_not_equal(replay.results.standings_size(), final_state.lanes.size())) {
    return Failure{tr("That replay does not hold a whole race.")};
  }
  SeatSet seen = 0;
  std::pair<bool, int64_t> previous_standing{true, INT64_MAX};
  for (const pb::Performance& recorded : replay.results.standings()) {
    const auto seat = replay.find_seat(recorded.player().id());
    if (!seat || (std::exchange(seen, seen | to_seat_set(*seat)) & to_seat_set(*seat)) != 0)
      return Failure{tr("That replay does not hold a whole race.")};
    const Lane& lane = final_state.lanes[*seat];
    const std::pair standing(lane.status != LaneStatus::Left, compute_sort_key(mode, lane));
    const bool matches =
        recorded.score() == lane.best.score && recorded.moves() == lane.best.turn &&
        read_board(recorded.board()) == lane.best.board &&
        recorded.time_ms() == get_result_time(mode, lane).value_or(RaceTime()).count() &&
        recorded.left() != standing.first &&
        recorded.player().bot() == replay.racers[*seat].bot() &&
        std::cmp_equal(recorded.rank(), std::popcount(seen)) &&
        standing <= std::exchange(previous_standing, standing);
    if (!matches)
      return Failure{tr("The moves of {} do not lead to the result that is claimed.",
                        recorded.player().name())};
  }
  return {};
}

}  // namespace

std::optional<Seat> Replay::find_seat(uint64_t player_id) const {
  const auto racer = std::ranges::find(racers, player_id, &pb::Player::id);
  return racer == racers.end() ? std::nullopt
                               : std::optional(static_cast<Seat>(racer - racers.begin()));
}

Result<std::string> parse_replay_id(std::string_view hex) {
  std::string id = from_hex(hex);
  if (id.size() == kRaceIdBytes) return id;
  return Failure{"A replay's id is the 32 characters in a leaderboard's replay column."};
}

std::string write_replay(const pb::Replay& replay) {
  std::string file = std::string(kMagic) + kVersion + replay.SerializeAsString();
  return file.append(compute_checksum(file));
}

Result<Replay> read_replay(std::string_view file) {
  const auto stored = decode_replay_file(file);
  if (!stored) return Failure{stored.error()};
  if (const Status valid = validate_metadata(*stored); !valid) return Failure{valid.error()};
  const auto initial_state = start_race(stored->header());
  if (!initial_state) return Failure{initial_state.error()};
  if (to_string(hash_seed(initial_state->config.seed)) != stored->seed_hash())
    return Failure{tr("The seed does not match its seal.")};
  auto events = decode_events(stored->log());
  if (!events) return Failure{events.error()};
  const auto final_state =
      audit_events(read_options(stored->header().options()).value(), *initial_state, *events);
  if (!final_state) return Failure{final_state.error()};

  pb::ServerMessage results;
  *results.mutable_results()->mutable_standings() = stored->standings();
  if (!is_valid(results)) return Failure{tr("That replay does not hold a whole race.")};
  // No server writes the score chart to a file, and the events do not verify it.
  for (pb::Performance& standing : *results.mutable_results()->mutable_standings())
    standing.clear_scores();
  const auto& racers = stored->header().racers();
  Replay parsed{stored->race_id(),
                read_options(stored->header().options()).value(),
                {racers.begin(), racers.end()},
                results.results(),
                *initial_state,
                std::move(*events)};
  if (const Status verified = verify_standings(parsed, *final_state); !verified)
    return Failure{verified.error()};
  // The standings have the players' current names, which is_valid() has checked.
  for (const pb::Performance& recorded : parsed.results.standings())
    parsed.racers[parsed.find_seat(recorded.player().id()).value_or(0)].set_name(
        recorded.player().name());
  return parsed;
}

}  // namespace race2048
