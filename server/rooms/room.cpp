#include "server/rooms/room.h"

#include <google/protobuf/util/message_differencer.h>

#include <algorithm>
#include <cassert>

#include "server/rooms/result_classification.h"
#include "shared/wire/convert.h"
#include "shared/wire/limits.h"

namespace race2048::server {

Room::Room(const pb::StoredRoom& stored, Instant now)
    : id_(RoomId{stored.room().id()}),
      name_(stored.room().name()),
      code_(stored.room().code()),
      options_(read_options(stored.room().options()).value()),
      options_revision_(std::max(stored.room().options_revision(), 1U)),
      settings_(stored.room().settings()),
      series_(settings_.series(), stored.room().series()),
      owner_(PlayerId{stored.room().owner_id()}),
      last_race_id_(stored.last_race()),
      changed_(true) {
  for (const pb::Room::Member& member : stored.room().members()) {
    Member& restored = members_.emplace_back(Member{.player = read_player(member.player()),
                                                    .role = member.role(),
                                                    .wins = member.wins(),
                                                    .inactive = member.inactive()});
    restored.ready = restored.is_server_bot();
    if (!restored.ready) restored.away_since = restored.inactive ? now - limits::kSeatTimeout : now;
  }
  for (const uint64_t player : stored.kicked()) kicked_.push_back(PlayerId{player});
  std::vector<PlayerId> last_racers;
  for (const uint64_t player : stored.last_racers()) last_racers.push_back(PlayerId{player});
  start_timer_ = StartTimer(std::move(last_racers));
}

bool Room::has_kicked(PlayerId player) const { return std::ranges::contains(kicked_, player); }

void Room::add_to_kick_list(PlayerId player) {
  if (kicked_.size() == limits::kMaxKickedPlayers) kicked_.erase(kicked_.begin());
  kicked_.push_back(player);
  changed_ = true;
}

void Room::set_options(const RaceOptions& options) {
  if (std::exchange(options_, options) == options) return;
  ++options_revision_;
  for (Member& member : members_) member.ready &= member.player.bot;
  changed_ = true;
}

void Room::set_settings(pb::RoomSettings settings) {
  settings.DiscardUnknownFields();
  if (google::protobuf::util::MessageDifferencer::Equals(settings, settings_)) return;
  series_.set_length(settings.series());
  settings_ = std::move(settings);
  changed_ = true;
}

void Room::update_timers(Instant now) {
  timers_updated_at_ = now;
  if (!changed_) return;
  update_member_deadlines();
  if (race_ || settings_.manual_start()) return start_timer_.cancel();
  using enum StartTimer::SeriesProgress;
  const auto progress = series_.get_table().played() > 0 ? AfterFirstRace : BeforeFirstRace;
  start_timer_.update(members_, settings_.series() > 0 ? progress : NoSeries, now);
}

std::vector<Player> Room::get_ready_players() const {
  std::vector<Player> players;
  for (const Member& room_member : members_) {
    if (room_member.ready) players.push_back(room_member.player);
  }
  return players;
}

void Room::start_race(RaceSetup setup, SavedRace* saved) {
  assert(!race_ && !setup.racers.empty());
  for (Member& room_member : members_) room_member.ready = room_member.is_server_bot();
  start_timer_.cancel();
  series_.on_race_started();
  race_ = std::make_unique<Race>(std::move(setup), saved);
  changed_ = true;
}

void Room::close_race(Instant now) {
  assert(race_ && (race_->has_ended() || is_resumable()));
  if (race_->get_abort_kind() != AbortKind::Void) {
    const std::vector<Standing> standings = race_->get_standings();
    for (const Standing& standing : standings) {
      if (is_win(standing, standings) && find_member(standing.player.id) != nullptr)
        ++get_mutable_member(standing.player.id).wins;
    }
    series_.on_race_ended(standings);
    start_timer_.on_race_ended(get_racing_people(), now);
  }
  changed_ = true;
  last_race_id_ = to_string(race_->get_setup().id);
  race_.reset();
}

pb::Room Room::to_message() const {
  pb::Room out;
  out.set_id(static_cast<uint32_t>(id_));
  out.set_name(name_);
  out.set_code(code_);
  *out.mutable_options() = to_proto(options_);
  *out.mutable_settings() = settings_;
  *out.mutable_series() = series_.get_table();
  for (const Member& room_member : members_) {
    pb::Room::Member& entry = *out.add_members();
    *entry.mutable_player() = to_player_message(room_member.player);
    entry.set_role(room_member.role);
    entry.set_ready(room_member.ready);
    entry.set_wins(room_member.wins);
    entry.set_away(room_member.is_away());
    entry.set_inactive(room_member.inactive);
  }
  out.set_owner_id(static_cast<uint64_t>(owner_));
  out.set_acting_owner_id(static_cast<uint64_t>(get_acting_owner_id()));
  out.set_options_revision(options_revision_);
  if (const Instant start = get_start_time(); start != kNever && start > timers_updated_at_) {
    out.set_starts_in_ms(
        static_cast<uint32_t>(std::chrono::ceil<Millis>(start - timers_updated_at_).count()));
  }
  out.set_racing(race_ != nullptr);
  out.set_onlookers(static_cast<uint32_t>(anonymous_spectator_count_));
  return out;
}

pb::StoredRoom Room::to_stored_room() const {
  pb::StoredRoom out;
  *out.mutable_room() = to_message();
  out.set_last_race(last_race_id_);
  for (const PlayerId player : kicked_) out.add_kicked(static_cast<uint64_t>(player));
  for (const PlayerId player : start_timer_.get_last_racers())
    out.add_last_racers(static_cast<uint64_t>(player));
  return out;
}

std::vector<PlayerId> Room::get_racing_people() const {
  std::vector<PlayerId> people;
  for (const Player& racer : race_->get_setup().racers) {
    if (!racer.bot && find_member(racer.id) != nullptr) people.push_back(racer.id);
  }
  return people;
}

}  // namespace race2048::server
