#include "server/hub/rooms/room_directory.h"

#include <algorithm>
#include <cassert>

#include "server/hub/messages.h"
#include "server/rooms/server_bots.h"
#include "shared/wire/invite.h"

namespace race2048::server {

LiveRoom& RoomDirectory::create_room(std::string name, const RaceOptions& options,
                                     const pb::RoomSettings& settings, Instant now) {
  if (LiveRoom* abandoned = index_.find_room_to_evict()) evict_room(*abandoned, now);
  Room room(index_.get_next_id(), std::move(name),
            is_single_player(options) ? "" : generate_unused_code(), options);
  room.set_settings(settings);
  return index_.add(std::move(room));
}

void RoomDirectory::restore_room(SavedRoom saved, Instant now) {
  index_.reserve_id(RoomId{saved.state.room().id()});
  const auto is_client = [](const pb::Room::Member& member) {
    return find_bot_level(PlayerId{member.player().id()}) == nullptr;
  };
  if (std::ranges::count_if(saved.state.room().members(), is_client) > 1) {
    suspended_rooms_.push_back(std::move(saved));
  } else {
    open_saved_room(std::move(saved), now);
  }
}

void RoomDirectory::resume_suspended_rooms(
    const std::unordered_map<PlayerId, Client*>& signed_in_clients, Instant now) {
  for (SavedRoom& saved : std::exchange(suspended_rooms_, {}))
    open_saved_room(std::move(saved), now);
  // Membership relies on a member's connection being attached to the member's room.
  for (const auto& [player, client] : signed_in_clients) {
    if (client->room == nullptr) resume_session(*client, nullptr, now);
  }
}

void RoomDirectory::open_saved_room(SavedRoom saved, Instant now) {
  LiveRoom& live = index_.add(Room(saved.state, now));
  // A member may have started a solo game while this room was suspended.
  for (const Member& member : live.room.get_members()) leave_room(member.player.id, now);
  membership_.index_restored_members(live);
  recorder_.on_room_restored(live.room.get_id());
  if (saved.race) races_.resume_race(live, *saved.race, now);
  if (!saved.last_records.empty())
    live.last_race_messages = {
        make_save_status_event(saved.state.last_race(), true, saved.last_records)};
  commit_changes(live, now);
  close_room_if_empty(live);
}

void RoomDirectory::set_settings(LiveRoom& live, const pb::RoomSettings& settings, Instant now) {
  // Anyone could have learned the code of a public room.
  if (live.room.is_public() && settings.is_private()) replace_code(live);
  live.room.set_settings(settings);
  commit_changes(live, now);
}

void RoomDirectory::renew_code(LiveRoom& live, Instant now) {
  replace_code(live);
  commit_changes(live, now);
}

void RoomDirectory::replace_code(LiveRoom& live) {
  membership_.remove_anonymous_spectators(live);
  index_.change_code(live, generate_unused_code());
}

void RoomDirectory::join_room(Client& client, LiveRoom& live, Instant now) {
  if (client.room == &live) return;
  leave_room(client.player.id, now);
  evict_member_if_full(live, now);
  membership_.add_member(live, client);
  send_snapshot(client, now);
  commit_changes(live, now);
}

void RoomDirectory::add_bot(LiveRoom& live, size_t level, Instant now) {
  evict_member_if_full(live, now);
  live.room.add_bot(level);
  commit_changes(live, now);
}

void RoomDirectory::add_anonymous_spectator(Client& client, LiveRoom& live, Instant now) {
  if (client.room != &live) {
    disconnect_client(client, now);
    Membership::add_anonymous_spectator(live, client);
  }
  send_snapshot(client, now);
  send_last_race(client);
  commit_changes(live, now);
}

void RoomDirectory::leave_room(PlayerId player, Instant now) {
  if (LiveRoom* live = find_room(player)) remove_member(*live, player, now);
}

void RoomDirectory::remove_member(LiveRoom& live, PlayerId player, Instant now) {
  if (const Race* race = live.room.get_race(); race != nullptr && race->is_resumable()) {
    recorder_.on_race_closed(*race, {}, now);
    live.room.close_race(now);
  }
  membership_.remove_member(live, player, now);
  commit_changes(live, now);
  close_room_if_empty(live);
}

void RoomDirectory::evict_member_if_full(LiveRoom& live, Instant now) {
  if (live.room.is_full())
    membership_.remove_member(live, live.room.find_evictable_member()->get_id(), now);
}

void RoomDirectory::evict_room(LiveRoom& live, Instant now) {
  // Removing the last of these removes the server bots too.
  for (const Member& member : auto(live.room.get_members())) {
    if (!member.is_server_bot()) membership_.remove_member(live, member.get_id(), now);
  }
  commit_changes(live, now);
  close_room_if_empty(live);
}

void RoomDirectory::close_room_if_empty(LiveRoom& live) {
  if (!live.room.get_members().empty()) return;
  assert(live.room.get_race() == nullptr);
  membership_.remove_anonymous_spectators(live);
  recorder_.on_room_closed(live.room.get_id());
  index_.remove(live);
}

void RoomDirectory::rename_player(const Player& player, Instant now) {
  LiveRoom* live = find_room(player.id);
  if (live == nullptr) return;
  live->room.rename_member(player);
  commit_changes(*live, now);
}

void RoomDirectory::kick_member(LiveRoom& live, PlayerId player, Instant now) {
  if (find_bot_level(player) == nullptr) membership_.ban_member(live, player);
  remove_member(live, player, now);
}

void RoomDirectory::disconnect_client(Client& client, Instant now) {
  LiveRoom* live = client.room;
  if (live == nullptr) return;
  if (live->room.is_resumable()) return leave_room(client.player.id, now);
  Membership::disconnect_client(client, now);
  commit_changes(*live, now);
}

void RoomDirectory::set_away(Client& client, bool away, Instant now) {
  if (client.room == nullptr || !client.is_signed_in() || client.room->room.is_resumable()) return;
  Room& room = client.room->room;
  away ? room.set_away(client.player.id, now) : room.clear_away(client.player.id);
  commit_changes(*client.room, now);
}

void RoomDirectory::resume_session(Client& client, Client* previous, Instant now) {
  LiveRoom* live = find_room(client.player.id);
  if (live == nullptr) return;
  membership_.reconnect_member(*live, client, previous);
  send_snapshot(client, now);
  send_last_race(client);
  commit_changes(*live, now);
}

void RoomDirectory::broadcast_chat(Client& client, std::string text) {
  std::vector<pb::ServerMessage>& recent = client.room->recent_chat;
  const uint32_t number = recent.empty() ? 1 : recent.back().chat().number() + 1;
  if (recent.size() == limits::kMaxChatHistoryLines) recent.erase(recent.begin());
  recent.push_back(make_chat_event(number, client.room->room.find_member(client.player.id)->player,
                                   std::move(text)));
  Frame frame;
  frame.encode_message(recent.back());
  for (Client* recipient : client.room->clients) {
    if (recipient->is_signed_in()) outbox_.queue_frame(*recipient, frame);
  }
}

bool RoomDirectory::has_bot_capacity(const LiveRoom& live) const {
  const Room& room = live.room;
  const size_t bot_count = room.get_race() == nullptr ? room.count_server_bots() : 0;
  return bot_count == 0 || bot_count <= index_.count_available_bots(live);
}

void RoomDirectory::start_race_if_due(LiveRoom& live, Instant now) {
  constexpr Millis kStartRetryDelay{1000};
  if (live.room.get_start_time() > now) return;
  if (can_start_races() && has_bot_capacity(live)) return races_.start_race(live, now);
  live.start_retry_at = now + kStartRetryDelay;
}

void RoomDirectory::start_race(LiveRoom& live, Instant now) {
  races_.start_race(live, now);
  commit_changes(live, now);
}

void RoomDirectory::start_single_player_game(Client& client, const PreparedGame& game,
                                             Instant now) {
  LiveRoom& live = create_room(client.player.name, game.options, {}, now);
  join_room(client, live, now);
  live.room.set_ready(client.player.id, true);
  races_.start_race(live, now, game);
  commit_changes(live, now);
}

void RoomDirectory::apply_move(Client& client, const MoveInput& input, Instant now) {
  races_.handle_move(client, input, now);
  if (client.room != nullptr) commit_changes(*client.room, now);
}

void RoomDirectory::record_save_status(RoomId room, const pb::ServerMessage& status) {
  LiveRoom* live = index_.find_any(room);
  if (live == nullptr || live->last_race_messages.empty()) return;
  if (live->last_race_messages.front().race().id() != status.save_status().race_id()) return;
  if (live->last_race_messages.back().has_save_status()) live->last_race_messages.pop_back();
  live->last_race_messages.push_back(status);
}

void RoomDirectory::commit_changes(LiveRoom& live, Instant now) {
  Room& room = live.room;
  if (room.get_race() != nullptr) races_.publish_race(live, now);
  room.update_timers(now);
  start_race_if_due(live, now);
  if (room.take_changed()) {
    index_.update_indexes(live);
    outbox_.on_room_changed(live, now);
    if (!room.is_resumable()) recorder_.on_room_changed(room, now);
  }
  scheduler_.reschedule(live);
}

void RoomDirectory::process_timers(Instant now) {
  while (const auto id = scheduler_.find_due_room(now)) {
    LiveRoom& live = *index_.find_any(*id);
    if (Race* race = live.room.get_race()) race->process_timers(now);
    if (live.room.get_member_deadline() <= now) {
      live.room.deactivate_away_members(now);
      for (const PlayerId player : live.room.get_expired_members(now))
        membership_.remove_member(live, player, now);
    }
    commit_changes(live, now);
    close_room_if_empty(live);
  }
  bots_.process_timers(now);
}

void RoomDirectory::on_bot_move(const BotMoveTask& task, Instant now) {
  process_timers(now);
  if (LiveRoom* live = stopped_ ? nullptr : bots_.on_bot_move(task, now))
    commit_changes(*live, now);
}

void RoomDirectory::interrupt_races(Instant now) {
  for (auto& [id, live] : index_.get_all_rooms()) {
    const Race* race = live.room.get_race();
    if (race == nullptr || race->is_self_paced()) continue;
    races_.interrupt_race(live, now);
    commit_changes(live, now);
  }
}

void RoomDirectory::stop(Instant now) {
  stopped_ = true;
  scheduler_.stop();
  bots_.stop();
  for (auto& [id, live] : index_.get_all_rooms()) {
    if (live.room.is_resumable()) continue;
    if (Race* race = live.room.get_race()) race->pause_clock(now);
    commit_changes(live, now);
    if (const Race* race = live.room.get_race()) recorder_.on_race_closed(*race, {}, now);
  }
}

void RoomDirectory::send_snapshot(Client& client, Instant now) {
  LiveRoom& live = *client.room;
  live.room.update_timers(now);
  outbox_.send_message(client, make_room_event(live.room));
  for (const pb::ServerMessage& line : live.recent_chat) {
    if (client.is_signed_in()) outbox_.send_message(client, line);
  }
  if (live.room.get_race() != nullptr) races_.send_race(client, now);
}

void RoomDirectory::send_last_race(Client& client) {
  for (const pb::ServerMessage& message : client.room->last_race_messages)
    outbox_.send_message(client, message);
}

std::string RoomDirectory::generate_unused_code() const {
  for (Bytes<8> random;;) {
    environment_.fill_random(random);
    if (std::string code = make_room_code(random); index_.find_by_code(code) == nullptr)
      return code;
  }
}

}  // namespace race2048::server
