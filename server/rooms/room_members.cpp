// Room's member list: seats, ownership, and the timeouts of members who are away.
#include <algorithm>
#include <bit>
#include <cassert>
#include <ranges>
#include <tuple>

#include "server/rooms/room.h"
#include "shared/wire/limits.h"

namespace race2048::server {
namespace {

// A set of palette indexes.
using ColourSet = uint64_t;

ColourSet to_colour_set(const Member& member) {
  return ColourSet{1} << (member.player.colour % limits::kMaxRoomPlayers);
}

ColourSet get_seated_colours(std::span<const Member> members) {
  ColourSet colours = 0;
  for (const Member& member : members)
    colours |= member.role == pb::ROLE_PLAYER ? to_colour_set(member) : 0;
  return colours;
}

// Avoids the colours of inactive members while others are free, so that they get theirs back.
uint32_t select_colour(std::span<const Member> members) {
  const ColourSet seated = get_seated_colours(members);
  ColourSet reserved = seated;
  for (const Member& member : members)
    reserved |= member.inactive && member.role == pb::ROLE_QUEUED ? to_colour_set(member) : 0;
  return std::countr_one(~reserved != 0 ? reserved : seated);
}

bool is_active_client(const Member& member) { return !member.inactive && !member.is_server_bot(); }

// Lower is preferred as owner: humans, then connected, then seated members. Ties go to the
// earliest.
auto get_succession_key(const Member& member) {
  return std::tuple(member.is_server_bot(), member.player.bot, member.inactive, member.is_away(),
                    member.role);
}

}  // namespace

const Member* Room::find_member(PlayerId player) const {
  const auto found = std::ranges::find(members_, player, &Member::get_id);
  return found == members_.end() ? nullptr : &*found;
}

size_t Room::count_members(pb::Role role) const {
  return std::ranges::count_if(
      members_, [&](const Member& member) { return member.role == role && !member.inactive; });
}

size_t Room::count_server_bots() const {
  return std::ranges::count_if(members_, &Member::is_server_bot);
}

bool Room::is_full() const { return members_.size() >= limits::kMaxRoomMembers; }

const Member* Room::find_evictable_member() const {
  const Member* longest = nullptr;
  for (const Member& member : members_) {
    if (member.inactive && member.get_id() != owner_ &&
        (longest == nullptr || member.away_since < longest->away_since))
      longest = &member;
  }
  return longest;
}

PlayerId Room::get_acting_owner_id() const {
  const Member* owner = find_member(owner_);
  if (owner == nullptr || !owner->inactive) return {};
  auto candidates = members_ | std::views::filter(is_active_client);
  const auto found = std::ranges::min_element(candidates, {}, get_succession_key);
  return found == candidates.end() ? PlayerId{} : found->get_id();
}

Instant Room::get_abandon_time() const {
  if (members_.empty() || std::ranges::any_of(members_, is_active_client)) return kNever;
  Instant latest = Instant::min();
  for (const Member& member : members_) {
    if (member.inactive) latest = std::max(latest, member.away_since);
  }
  return latest;
}

void Room::add_member(Player player) {
  assert(!is_full() && find_member(player.id) == nullptr);
  if (members_.empty()) owner_ = player.id;
  members_.push_back({std::move(player), pb::ROLE_QUEUED});
  promote_queued_members();
}

void Room::add_bot(size_t level) {
  size_t index = 0;
  while (find_member(make_server_bot(level, index).id) != nullptr) ++index;
  add_member(make_server_bot(level, index));
  members_.back().ready = true;
}

void Room::remove_member(PlayerId player, Instant now) {
  members_.erase(std::ranges::find(members_, player, &Member::get_id));
  start_timer_.on_member_removed(player);
  release_seat(player, now);
  if (count_server_bots() == members_.size()) members_.clear();
  if (player == owner_ && !members_.empty())
    owner_ = std::ranges::min_element(members_, {}, get_succession_key)->get_id();
}

void Room::rename_member(const Player& player) {
  const Player& existing = find_member(player.id)->player;
  if (existing.name == player.name && existing.bot == player.bot) return;
  get_mutable_member(player.id).player = {player.id, player.name, player.bot, existing.colour};
}

void Room::set_ready(PlayerId player, bool ready) {
  if (find_member(player)->ready != ready) get_mutable_member(player).ready = ready;
}

void Room::set_spectator(PlayerId player, bool spectator) {
  if (spectator == (find_member(player)->role == pb::ROLE_SPECTATOR)) return;
  Member& member = get_mutable_member(player);
  member.role = spectator ? pb::ROLE_SPECTATOR : pb::ROLE_QUEUED;
  member.ready = false;
  promote_queued_members();
}

void Room::set_away(PlayerId player, Instant now) {
  if (find_member(player)->is_away()) return;
  Member& member = get_mutable_member(player);
  member.away_since = now;
  member.ready = false;
}

void Room::clear_away(PlayerId player) {
  if (!find_member(player)->is_away()) return;
  Member& member = get_mutable_member(player);
  member.away_since = kNever;
  if (!std::exchange(member.inactive, false) || member.role != pb::ROLE_QUEUED) return;
  // A free colour implies a free seat.
  if ((get_seated_colours(members_) & to_colour_set(member)) == 0) member.role = pb::ROLE_PLAYER;
  promote_queued_members();
}

void Room::deactivate_away_members(Instant now) {
  for (Member& member : members_) {
    if (member.inactive || member.away_since > now - limits::kSeatTimeout) continue;
    member.inactive = true;
    if (member.role == pb::ROLE_PLAYER) member.role = pb::ROLE_QUEUED;
    release_seat(member.get_id(), now);
  }
}

std::vector<PlayerId> Room::get_expired_members(Instant now) const {
  std::vector<PlayerId> expired;
  for (const Member& member : members_) {
    if (member.inactive && get_expiry_time(member) <= now) expired.push_back(member.get_id());
  }
  return expired;
}

Instant Room::get_member_deadline() const {
  return std::min(next_deactivation_at_, next_expiry_at_);
}

Member& Room::get_mutable_member(PlayerId player) {
  changed_ = true;
  const auto found = std::ranges::find(members_, player, &Member::get_id);
  assert(found != members_.end());
  return *found;
}

Instant Room::get_expiry_time(const Member& member) const {
  const Instant deactivated_at = member.away_since + limits::kSeatTimeout;
  // A bot takes no breaks, and a single-player room has nothing to return to without its seat.
  if (member.player.bot || is_single_player()) return deactivated_at;
  const bool is_series_under_way =
      series_.get_phase() == Series::Phase::Running && (race_ || series_.get_table().played() > 0);
  return is_series_under_way ? kNever : deactivated_at + limits::kMembershipTimeout;
}

void Room::update_member_deadlines() {
  next_deactivation_at_ = next_expiry_at_ = kNever;
  for (const Member& member : members_) {
    if (member.inactive) {
      next_expiry_at_ = std::min(next_expiry_at_, get_expiry_time(member));
    } else if (member.is_away()) {
      next_deactivation_at_ =
          std::min(next_deactivation_at_, member.away_since + limits::kSeatTimeout);
    }
  }
}

void Room::release_seat(PlayerId player, Instant now) {
  if (const auto seat = race_ ? race_->find_seat(player) : std::nullopt)
    race_->leave_seat(*seat, now);
  // Server bots do not race on with nobody to watch them.
  if (race_ && std::ranges::none_of(members_, is_active_client)) race_->end_race(now);
  promote_queued_members();
}

void Room::promote_queued_members() {
  size_t player_count = count_members(pb::ROLE_PLAYER);
  for (Member& member : members_) {
    if (player_count >= limits::kMaxRoomPlayers) break;
    if (member.role != pb::ROLE_QUEUED || member.inactive) continue;
    member.player.colour = select_colour(members_);
    member.role = pb::ROLE_PLAYER;
    ++player_count;
  }
  changed_ = true;
}

}  // namespace race2048::server
