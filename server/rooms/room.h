// A room: its members, owner, settings and current race.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "proto/record.pb.h"
#include "server/rooms/member.h"
#include "server/rooms/race.h"
#include "server/rooms/series.h"
#include "server/rooms/start_timer.h"

namespace race2048::server {

enum class RoomId : uint32_t {};

// A call that changes nothing does not mark the room as changed.
class Room {
 public:
  Room(RoomId id, std::string name, std::string code, const RaceOptions& options)
      : id_(id), name_(std::move(name)), code_(std::move(code)), options_(options) {}
  // Restores `stored` with all members but server bots away. Its options must be valid.
  Room(const pb::StoredRoom& stored, Instant now);

  RoomId get_id() const { return id_; }
  const std::string& get_name() const { return name_; }
  const std::string& get_code() const { return code_; }
  const RaceOptions& get_options() const { return options_; }
  uint32_t get_options_revision() const { return options_revision_; }
  const pb::RoomSettings& get_settings() const { return settings_; }
  const std::vector<Member>& get_members() const { return members_; }
  const Member* find_member(PlayerId player) const;
  // Excludes inactive members.
  size_t count_members(pb::Role role) const;
  bool is_full() const;
  // The longest inactive member other than the owner, or null.
  const Member* find_evictable_member() const;
  bool can_admit_member() const { return !is_full() || find_evictable_member() != nullptr; }
  // When the last member went away, if all but the server bots are inactive. Otherwise kNever.
  Instant get_abandon_time() const;
  size_t get_anonymous_spectator_count() const { return anonymous_spectator_count_; }
  PlayerId get_owner_id() const { return owner_; }
  // Who may start a race while the owner is inactive. Otherwise 0.
  PlayerId get_acting_owner_id() const;
  bool has_kicked(PlayerId player) const;

  // A single-player room is never listed.
  bool is_single_player() const { return race2048::is_single_player(options_); }
  bool is_resumable() const { return get_mode_info(options_.mode).is_resumable; }
  bool is_public() const { return !is_single_player() && !settings_.is_private(); }
  // Null between races.
  Race* get_race() const { return race_.get(); }

  // Seats `player`, or queues them if no seat is free.
  void add_member(Player player);
  void add_bot(size_t level);
  size_t count_server_bots() const;
  // Also removes the server bots if no other member remains.
  void remove_member(PlayerId player, Instant now);
  void add_to_kick_list(PlayerId player);
  void set_anonymous_spectator_count(size_t count) {
    changed_ |= std::exchange(anonymous_spectator_count_, count) != count;
  }
  void rename_member(const Player& player);
  void set_ready(PlayerId player, bool ready);
  void set_spectator(PlayerId player, bool spectator);
  // A change clears the ready flag of every person.
  void set_options(const RaceOptions& options);
  void set_settings(pb::RoomSettings settings);
  void set_code(std::string code) {
    code_ = std::move(code);
    changed_ = true;
  }

  // Clears the ready flag, and reserves the seat until the seat timeout.
  void set_away(PlayerId player, Instant now);
  // An inactive member is seated again, or queued if no seat is free.
  void clear_away(PlayerId player);
  // Releases the seats, in the room and in its race, of those past the seat timeout.
  void deactivate_away_members(Instant now);
  // Those past the membership timeout, whom the caller must remove.
  std::vector<PlayerId> get_expired_members(Instant now) const;

  // Call after a change, before take_changed() and to_message(). It updates the next two.
  void update_timers(Instant now);
  // When the next member becomes inactive or expires.
  Instant get_member_deadline() const;
  // When the next race should start by itself, or kNever.
  Instant get_start_time() const { return start_timer_.get_start_time(); }

  std::vector<Player> get_ready_players() const;
  void start_race(RaceSetup setup, SavedRace* saved);
  // Returns to the lobby after the race has ended or the solo game is suspended.
  void close_race(Instant now);

  // Whether anything but the lanes changed since the last call.
  bool take_changed() { return std::exchange(changed_, false); }
  pb::Room to_message() const;
  pb::StoredRoom to_stored_room() const;

 private:
  // Marks the room as changed.
  Member& get_mutable_member(PlayerId player);
  // The racers who are still members, other than bots.
  std::vector<PlayerId> get_racing_people() const;
  Instant get_expiry_time(const Member& member) const;
  void update_member_deadlines();
  // For a member who has just been removed or become inactive.
  void release_seat(PlayerId player, Instant now);
  void promote_queued_members();

  RoomId id_;
  std::string name_;
  std::string code_;
  RaceOptions options_;
  uint32_t options_revision_ = 1;
  pb::RoomSettings settings_;
  Series series_;
  StartTimer start_timer_;
  Instant timers_updated_at_;
  std::vector<Member> members_;
  // These two avoid scanning `members_` on each move.
  Instant next_deactivation_at_ = kNever;
  Instant next_expiry_at_ = kNever;
  size_t anonymous_spectator_count_ = 0;
  PlayerId owner_{};
  std::vector<PlayerId> kicked_;
  std::unique_ptr<Race> race_;
  std::string last_race_id_;
  bool changed_ = false;
};

}  // namespace race2048::server
