#include "client/model/chat_log.h"

#include <algorithm>

#include "client/model/room_queries.h"
#include "shared/base/translate.h"

namespace race2048::client {
namespace {

constexpr size_t kMaxLines = 200;

}  // namespace

std::string ChatLog::Line::format_text() const {
  switch (kind) {
    case Kind::Joined:
      return tr("{} joined", chat.player().name());
    case Kind::Left:
      return tr("{} left", chat.player().name());
    case Kind::SeriesReset:
      return tr("The host ended the series, and its points are gone.");
    case Kind::ReadyCleared:
      return tr("The host changed the race. Get ready again.");
    case Kind::Message:
      break;
  }
  return chat.player().name() + ": " + chat.text();
}

void ChatLog::on_message(const pb::ChatLine& chat) {
  // Recent messages are resent after a reconnect, and a restarted server renumbers from 1.
  const auto is_duplicate = [&](const Line& line) {
    return line.chat.number() == chat.number() && line.chat.text() == chat.text();
  };
  if (std::ranges::any_of(lines_, is_duplicate)) return;
  add_line({Line::Kind::Message, chat});
  if (!is_muted(chat.player().id())) ++message_count_;
}

void ChatLog::on_room(const pb::Room& before, const pb::Room& after, uint64_t own_player_id) {
  log_missing_members(before, after, Line::Kind::Left);
  log_missing_members(after, before, Line::Kind::Joined);
  // A race at 0 played belongs to the next series, or is rerun after a crash of the server.
  if (is_series_under_way(before) && after.series().played() == 0 && !after.racing())
    add_notice(Line::Kind::SeriesReset);
  const auto is_ready_in = [&](const pb::Room& room) {
    const pb::Room::Member* own = find_room_member(room, own_player_id);
    return own != nullptr && own->ready();
  };
  if (before.options_revision() != after.options_revision() && is_ready_in(before) &&
      !is_ready_in(after))
    add_notice(Line::Kind::ReadyCleared);
}

void ChatLog::set_muted(uint64_t player, bool muted) {
  if (muted) {
    muted_.insert(player);
  } else {
    muted_.erase(player);
  }
}

std::vector<const ChatLog::Line*> ChatLog::get_visible_lines() const {
  std::vector<const Line*> visible_lines;
  for (const Line& line : lines_) {
    if (line.kind != Line::Kind::Message || !is_muted(line.chat.player().id()))
      visible_lines.push_back(&line);
  }
  return visible_lines;
}

void ChatLog::add_line(Line line) {
  if (lines_.size() == kMaxLines) lines_.pop_front();
  lines_.push_back(std::move(line));
}

void ChatLog::add_notice(Line::Kind kind) {
  add_line({kind});
  ++message_count_;
}

void ChatLog::log_missing_members(const pb::Room& from, const pb::Room& other, Line::Kind kind) {
  std::set<uint64_t> present;
  for (const pb::Room::Member& member : other.members()) present.insert(member.player().id());
  for (const pb::Room::Member& member : from.members()) {
    if (present.contains(member.player().id())) continue;
    Line line{kind};
    *line.chat.mutable_player() = member.player();
    add_line(std::move(line));
  }
}

}  // namespace race2048::client
