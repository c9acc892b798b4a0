// The operations on rooms. Each changes a room through Membership or RaceRunner, and then commits
// it.
#pragma once

#include "server/hub/rooms/membership.h"
#include "server/hub/rooms/race_runner.h"
#include "server/hub/rooms/room_index.h"
#include "server/hub/rooms/room_scheduler.h"

namespace race2048::server {

class RoomDirectory {
 public:
  RoomDirectory(const Environment& environment, Outbox& outbox, Recorder& recorder)
      : environment_(environment),
        outbox_(outbox),
        recorder_(recorder),
        races_(environment, outbox, recorder, bots_) {}

  const RoomIndex& get_index() const { return index_; }
  LiveRoom* find_room(PlayerId player) const { return membership_.find_room(player); }

  // The caller must add a member at once, because only removing the last member closes a room.
  // At the room limit it evicts a room, so the index must not be full.
  LiveRoom& create_room(std::string name, const RaceOptions& options,
                        const pb::RoomSettings& settings, Instant now);
  void restore_room(SavedRoom saved, Instant now);
  // Also attaches those of `signed_in_clients` who are members of these rooms.
  void resume_suspended_rooms(const std::unordered_map<PlayerId, Client*>& signed_in_clients,
                              Instant now);
  void set_settings(LiveRoom& live, const pb::RoomSettings& settings, Instant now);
  // Also removes the anonymous spectators, who came by the old code.
  void renew_code(LiveRoom& live, Instant now);

  // These two evict an inactive member if `live` is full.
  void join_room(Client& client, LiveRoom& live, Instant now);
  void add_bot(LiveRoom& live, size_t level, Instant now);
  void add_anonymous_spectator(Client& client, LiveRoom& live, Instant now);
  // These two do nothing if `player` is in no room. Removing the last member closes the room.
  void leave_room(PlayerId player, Instant now);
  void rename_player(const Player& player, Instant now);
  void kick_member(LiveRoom& live, PlayerId player, Instant now);

  // Suspends a resumable game. A member of any other room becomes away.
  void disconnect_client(Client& client, Instant now);
  // For a connection that has exceeded the away timeout, or has sent a message again.
  void set_away(Client& client, bool away, Instant now);
  // Attaches a client that has signed in to its player's room, in place of `previous` if not null.
  void resume_session(Client& client, Client* previous, Instant now);

  void broadcast_chat(Client& client, std::string text);

  bool can_start_races() const { return !stopped_ && !recorder_.is_backlog_full(); }
  // Only bots that are racing count towards the limit, since those in lobbies cost no CPU time.
  bool has_bot_capacity(const LiveRoom& live) const;
  void start_race(LiveRoom& live, Instant now);
  void start_single_player_game(Client& client, const PreparedGame& game, Instant now);
  void apply_move(Client& client, const MoveInput& input, Instant now);
  void on_bot_move(const BotMoveTask& task, Instant now);
  void record_save_status(RoomId room, const pb::ServerMessage& status);

  // Call after changing `live`: starts or closes its race if due, then sends, stores and schedules.
  void commit_changes(LiveRoom& live, Instant now);

  void process_timers(Instant now);
  Instant get_next_deadline() const {
    return std::min(scheduler_.get_next_deadline(), bots_.get_next_deadline());
  }

  // Pauses every race that has a clock, until its racers are back.
  void interrupt_races(Instant now);
  // Pauses and records every race. No race starts afterwards.
  void stop(Instant now);

 private:
  void open_saved_room(SavedRoom saved, Instant now);
  void remove_member(LiveRoom& live, PlayerId player, Instant now);
  void evict_member_if_full(LiveRoom& live, Instant now);
  void evict_room(LiveRoom& live, Instant now);
  void replace_code(LiveRoom& live);
  void start_race_if_due(LiveRoom& live, Instant now);
  void close_room_if_empty(LiveRoom& live);
  void send_snapshot(Client& client, Instant now);
  void send_last_race(Client& client);
  std::string generate_unused_code() const;

  const Environment& environment_;
  Outbox& outbox_;
  Recorder& recorder_;
  RoomIndex index_{environment_.max_connections_per_address};
  BotScheduler bots_{environment_, index_};
  RaceRunner races_;
  Membership membership_{outbox_};
  RoomScheduler scheduler_;
  std::vector<SavedRoom> suspended_rooms_;
  bool stopped_ = false;
};

}  // namespace race2048::server
