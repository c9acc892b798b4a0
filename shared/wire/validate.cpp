#include "shared/wire/validate.h"

#include <algorithm>
#include <utility>

#include "shared/wire/convert.h"
#include "shared/wire/invite.h"
#include "shared/wire/limits.h"
#include "shared/wire/text.h"

namespace race2048 {
namespace {

constexpr size_t kMaxTextBytes = 4 * limits::kMaxChatLength;
constexpr int64_t kYear10000 = 253402300800;

bool is_valid_field(const std::string& text) {
  return text.size() <= kMaxTextBytes && is_printable(text);
}
bool is_valid_field(const pb::Options& options) { return static_cast<bool>(read_options(options)); }
bool is_valid_field(const pb::Player& player) { return is_valid_field(player.name()); }
bool is_valid_field(const pb::RoomSummary& room) {
  return is_valid_field(room.name()) && is_valid_field(room.options());
}
bool is_valid_field(const pb::Room::Member& member) { return is_valid_field(member.player()); }

bool is_valid_field(const pb::Series::Score& score) { return is_valid_field(score.player()); }
bool is_valid_field(const pb::HostReport::Claim& claim) {
  return is_valid_field(claim.name()) && is_valid_field(claim.code()) &&
         is_valid_field(claim.address()) && is_valid_field(claim.gives_up());
}

bool is_board_or_hidden(const std::string& cells) { return cells.empty() || read_board(cells); }

bool is_valid_field(const pb::Lane& lane) {
  return is_board_or_hidden(lane.board()) && pb::LaneStatus_IsValid(lane.status());
}

bool is_valid_field(const pb::Performance& performance) {
  return is_valid_field(performance.player()) && is_board_or_hidden(performance.board()) &&
         std::cmp_less_equal(performance.scores_size(), limits::kMaxChartPoints);
}

bool is_valid_field(const pb::Entry& entry) {
  return is_valid_field(entry.performance()) && entry.played_at() >= 0 &&
         entry.played_at() < kYear10000;
}

bool is_valid_field(const pb::PlayerPage::Game& game) {
  return is_valid_field(game.entry()) && is_valid_field(game.options());
}

template <class Items>
bool are_valid_items(const Items& items, size_t max_count) {
  return static_cast<size_t>(items.size()) <= max_count &&
         std::all_of(items.begin(), items.end(),
                     [](const auto& item) { return is_valid_field(item); });
}

template <class Sites>
bool are_valid_base_urls(const Sites& base_urls) {
  return std::cmp_less_equal(base_urls.size(), limits::kMaxPageRows) &&
         std::all_of(base_urls.begin(), base_urls.end(), [](const std::string& base_url) {
           const auto parsed = parse_base_url(base_url);
           return parsed && *parsed == base_url;
         });
}

bool is_valid_field(const pb::Race& race) {
  const auto is_valid_rate = [](uint32_t rate) { return rate > 0 && rate <= INT32_MAX; };
  return is_valid_field(race.options()) &&
         are_valid_items(race.racers(), limits::kMaxRoomPlayers) &&
         are_valid_items(race.lanes(), limits::kMaxRoomPlayers) &&
         race.lanes_size() == race.racers_size() && race.lanes_size() > 0 &&
         is_valid_rate(race.moves_per_second()) && is_valid_rate(race.move_burst());
}

bool is_valid_field(const pb::Room& room) {
  return is_valid_field(room.name()) && is_valid_field(room.options()) &&
         is_valid_field(room.code()) && are_valid_items(room.members(), limits::kMaxRoomMembers) &&
         are_valid_items(room.series().scores(), limits::kMaxSeriesScores);
}

bool is_valid_field(const pb::Error& error) {
  return is_valid_field(error.message()) && is_valid_field(error.free_name()) &&
         is_valid_field(error.claim_code());
}

bool is_valid_field(const pb::PlayerPage& page) {
  return is_valid_field(page.player()) && are_valid_items(page.history(), limits::kMaxPageRows) &&
         std::cmp_less_equal(page.ratings_size(), limits::kMaxChartPoints);
}

// Kinds that are not set read as empty, which is valid.
bool is_valid_field(const pb::Response& response) {
  const pb::Leaderboard& leaderboard = response.leaderboard();
  return is_valid_field(response.error()) && is_valid_field(response.signed_in().player()) &&
         is_valid_field(response.player_page()) && is_valid_field(response.host().done()) &&
         are_valid_base_urls(response.host().sites()) &&
         are_valid_items(response.host().claims(), limits::kMaxPageRows) &&
         are_valid_items(response.host().banned(), limits::kMaxPageRows) &&
         is_valid_field(response.solo_game().options()) &&
         are_valid_items(response.rooms().rooms(), limits::kMaxPageRows) &&
         are_valid_items(leaderboard.entries(), limits::kMaxPageRows) &&
         is_valid_field(leaderboard.own());
}

}  // namespace

bool is_valid(const pb::ServerMessage& message) {
  switch (message.kind_case()) {
    case pb::ServerMessage::kWelcome:
      return is_valid_field(message.welcome().server_name()) &&
             are_valid_base_urls(message.welcome().sites()) &&
             are_valid_items(message.welcome().addresses(), limits::kMaxPageRows);
    case pb::ServerMessage::kGoodbye:
      return is_valid_field(message.goodbye());
    case pb::ServerMessage::kResponse:
      return is_valid_field(message.response());
    case pb::ServerMessage::kAnswer:
      return !message.answer().has_lane() || is_valid_field(message.answer().lane());
    case pb::ServerMessage::kRoom:
      return is_valid_field(message.room());
    case pb::ServerMessage::kChat:
      return is_valid_field(message.chat().player()) && is_valid_field(message.chat().text());
    case pb::ServerMessage::kRace:
      return is_valid_field(message.race());
    case pb::ServerMessage::kLane:
      return is_valid_field(message.lane());
    case pb::ServerMessage::kResults:
      return message.results().standings_size() > 0 &&
             are_valid_items(message.results().standings(), limits::kMaxRoomPlayers);
    case pb::ServerMessage::kPong:
    case pb::ServerMessage::kKicked:
    case pb::ServerMessage::kLeaderboardChanged:
    case pb::ServerMessage::kDeadline:
    case pb::ServerMessage::kSaveStatus:
    case pb::ServerMessage::KIND_NOT_SET:
      break;
  }
  return true;
}

bool is_valid(const pb::DiscoveryAnswer& answer) {
  return is_valid_field(answer.server_name()) && answer.port() > 0 && answer.port() <= UINT16_MAX &&
         are_valid_items(answer.rooms(), limits::kMaxPageRows);
}

}  // namespace race2048
