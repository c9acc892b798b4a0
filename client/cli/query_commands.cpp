// discover, rooms, leaderboard and player.
#include <print>

#include "client/cli/blocking_client.h"
#include "client/cli/commands.h"
#include "client/cli/output.h"
#include "client/net/discovery_client.h"
#include "shared/os/wait.h"
#include "shared/report/listings.h"
#include "shared/report/table_stream.h"
#include "shared/wire/leaderboard_keys.h"
#include "shared/wire/names.h"

namespace race2048::client {
namespace {

// Long enough for two discovery requests and the answers to the second.
constexpr Millis kDiscoveryDuration{600};

}  // namespace

Status run_discover(const CommonArguments& common) {
  Network network;
  const DiscoveryClient discovery_client(network);
  sleep_until(Clock::now() + kDiscoveryDuration);

  Table table{"servers", {"name", "address", "port", "rooms", "protocol"}};
  for (const FoundServer& server : discovery_client.get_servers()) {
    table.rows.push_back({server.answer.server_name(), server.address.host,
                          uint64_t{server.address.port}, uint64_t{server.answer.room_count()},
                          uint64_t{server.answer.protocol_version()}});
  }
  if (Status written = write_output(render_report(table, common.format)); !written) return written;
  if (table.rows.empty() && common.format == Format::Table) {
    std::print(
        stderr,
        "No server answered. A firewall or a guest Wi-Fi can block the search (UDP port {}); "
        "--server HOST needs none.\n",
        kDiscoveryPort);
  }
  return {};
}

Status run_rooms(const CommonArguments& common) {
  BlockingClient blocking_client(common.server);
  std::vector<pb::RoomSummary> rooms;
  for (bool has_more = true; has_more && rooms.size() < limits::kMaxRooms;) {
    const uint32_t after_id = rooms.empty() ? 0 : rooms.back().id();
    const auto page = blocking_client.send_request([&](const auto& callback) {
      blocking_client.get_session().list_rooms(after_id, callback);
    });
    if (!page) return Failure{page.error()};
    rooms.insert(rooms.end(), page->rooms().rooms().begin(), page->rooms().rooms().end());
    has_more = page->rooms().more() && !page->rooms().rooms().empty();
  }
  return write_output(render_report(make_rooms_table(rooms), common.format));
}

Status run_leaderboard(const CommonArguments& common, pb::GetLeaderboard query, uint32_t limit) {
  BlockingClient blocking_client(common.server);
  TableStream stream(make_leaderboard_table({}, query), common.format, write_output);
  for (bool has_more = true; has_more;) {
    const auto response = blocking_client.send_request([&](const auto& callback) {
      blocking_client.get_session().request_leaderboard(query, callback);
    });
    if (!response) return Failure{response.error()};
    const pb::Leaderboard& page = response->leaderboard();
    const std::vector entries(page.entries().begin(), page.entries().end());
    if (Status added = stream.add_rows(make_leaderboard_table(entries, query).rows); !added)
      return added;
    has_more = advance_page_offset(query, page, limit);
  }
  return stream.finish();
}

Status run_player(const CommonArguments& common, const std::string& name, uint32_t limit) {
  const auto cleaned_name = normalise_name(name, limits::kMaxPlayerNameLength);
  if (!cleaned_name) return Failure{cleaned_name.error()};
  pb::GetPlayer query;
  query.set_name(*cleaned_name);
  BlockingClient blocking_client(common.server);
  TableStream stream(make_history_table({}), common.format, write_output);
  size_t remaining_count = limit;
  for (bool has_more = true; has_more && remaining_count > 0;) {
    const auto response = blocking_client.send_request([&](const auto& callback) {
      blocking_client.get_session().request_player_page(query, callback);
    });
    if (!response) return Failure{response.error()};
    const auto& page = response->player_page().history();
    std::vector games(page.begin(), page.end());
    games.resize(std::min(games.size(), remaining_count));
    remaining_count -= games.size();
    if (Status added = stream.add_rows(make_history_table(games).rows); !added) return added;
    has_more = response->player_page().more() && !page.empty();
    if (has_more) query.set_before(games.back().entry().result_id());
  }
  return stream.finish();
}

}  // namespace race2048::client
