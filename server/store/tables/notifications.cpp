#include "server/store/tables/notifications.h"

#include <format>
#include <sstream>
#include <utility>

#include "server/store/engine/sql.h"
#include "server/store/tables/players.h"

namespace race2048::server {
namespace {

// Adds every current ban and host-assigned name, since their notifications may have been lost.
void add_all_player_changes(Database& database, StoreChanges& changes) {
  for (Rows rows = run_query(database, R"(
           SELECT id, name, banned_at FROM players
           WHERE id > 0 AND (banned_at IS NOT NULL OR name <> asked_name))");
       rows.next_row();) {
    const Player player{rows[0].to_integer<PlayerId>(), rows[1].to_string()};
    if (rows[2].is_null()) {
      changes.renamed_players.push_back(player);
    } else {
      changes.banned_players.push_back(player.id);
    }
  }
}

}  // namespace

void publish_changes(Database& database, const StoreChanges& changes) {
  for (const PlayerId player : changes.banned_players)
    database.publish_notification(std::format("banned {}", to_value(player).integer));
  for (const Player& player : changes.renamed_players)
    database.publish_notification(std::format("renamed {}", to_value(player.id).integer));
  for (const std::string& leaderboard : changes.leaderboards)
    database.publish_notification("list " + leaderboard);
  if (changes.affects_all_leaderboards) database.publish_notification("lists");
}

StoreChanges receive_changes(Database& database) {
  StoreChanges changes;
  for (const std::string& notification : database.poll_notifications()) {
    std::istringstream tokens(notification);
    std::string kind;
    tokens >> kind;
    int64_t id = 0;
    if (std::string leaderboard; kind == "list" && tokens >> leaderboard) {
      changes.leaderboards.insert(leaderboard);
    } else if (kind == "banned" && tokens >> id) {
      changes.banned_players.push_back(static_cast<PlayerId>(id));
    } else if (kind == "renamed" && tokens >> id) {
      if (auto player = find_player(database, static_cast<PlayerId>(id)))
        changes.renamed_players.push_back(std::move(*player));
    } else {
      if (notification.empty()) add_all_player_changes(database, changes);
      changes.affects_all_leaderboards = true;
    }
  }
  return changes;
}

}  // namespace race2048::server
