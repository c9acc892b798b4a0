// A room's chat log for one player: messages, events in the room, and the mute list.
#pragma once

#include <deque>
#include <set>
#include <vector>

#include "proto/room.pb.h"

namespace race2048::client {

class ChatLog {
 public:
  struct Line {
    enum class Kind : uint8_t { Message, Joined, Left, SeriesReset, ReadyCleared };
    Kind kind = Kind::Message;
    pb::ChatLine chat;  // Only `player` is set, unless `kind` is Message.

    // One translated line.
    std::string format_text() const;
  };

  void on_message(const pb::ChatLine& chat);
  void on_room(const pb::Room& before, const pb::Room& after, uint64_t own_player_id);
  // Call when the room changes. Keeps the mute list.
  void clear() { lines_.clear(); }

  void set_muted(uint64_t player, bool muted);
  bool is_muted(uint64_t player) const { return muted_.contains(player); }

  // The number of lines worth a notification: messages from unmuted players, and changes by the
  // owner.
  uint64_t get_message_count() const { return message_count_; }
  // Oldest first, excluding messages from muted players.
  std::vector<const Line*> get_visible_lines() const;

 private:
  void add_line(Line line);
  void add_notice(Line::Kind kind);
  void log_missing_members(const pb::Room& from, const pb::Room& other, Line::Kind kind);

  std::deque<Line> lines_;
  std::set<uint64_t> muted_;
  uint64_t message_count_ = 0;
};

}  // namespace race2048::client
