#include "server/web/api.h"

#include <format>
#include <ranges>
#include <utility>

#include "server/hub/requests/query_service.h"
#include "shared/base/bytes.h"
#include "shared/cli/options.h"
#include "shared/replay/replay_file.h"
#include "shared/report/listings.h"
#include "shared/wire/leaderboard_keys.h"
#include "shared/wire/names.h"
#include "shared/wire/text.h"

namespace race2048::server {
namespace {

std::string decode_percent_escapes(std::string_view text) {
  std::string decoded;
  for (size_t offset = 0; offset < text.size(); ++offset) {
    const std::string byte = text[offset] == '%' ? from_hex(text.substr(offset + 1, 2)) : "";
    decoded += !byte.empty() ? byte[0] : text[offset] == '+' ? ' ' : text[offset];
    offset += 2 * byte.size();
  }
  return decoded;
}

// Reads `a=1&b` as the command line `--a=1 --b`.
Status parse_query_string(CLI::App& options, std::string_view query) {
  // CLI11 takes quadratic time in the number of arguments.
  if (std::cmp_greater_equal(std::ranges::count(query, '&'), limits::kMaxQueryParameters)) {
    return Failure{
        std::format("A query can have at most {} parameters.", limits::kMaxQueryParameters)};
  }
  std::vector<std::string> arguments;
  for (const auto part : std::views::split(query, '&')) {
    const auto parameter = normalise_name(decode_percent_escapes({part.begin(), part.end()}), 100);
    if (!parameter && !part.empty()) return Failure{"A parameter is too long, or is not text."};
    if (!parameter) continue;
    std::string word = make_name_key(*parameter);
    std::ranges::replace(word, '_', '-');
    // A form sends its blank fields too.
    if (!word.ends_with('=')) arguments.insert(arguments.begin(), "--" + word);
  }
  try {
    options.set_help_flag();
    options.parse(arguments);
    return {};
  } catch (const CLI::Error& error) {
    std::string reason = error.what();
    for (size_t dashes = 0; (dashes = reason.find("--")) != std::string::npos;)
      reason.erase(dashes, 2);
    return Failure{reason};
  }
}

WebReply make_error_reply(const pb::Error& error) {
  switch (error.code()) {
    case pb::ERROR_INVALID_ARGUMENT:
      return make_api_error_reply(400, error.message());
    case pb::ERROR_SEALED:
      return make_api_error_reply(403, error.message());
    case pb::ERROR_NO_RACE:
      return make_api_error_reply(404, error.message());
    default:
      return make_api_error_reply(503, error.message());
  }
}

WebReply make_table_chunk(const Table& table, Format format, bool is_first, bool has_more) {
  return {.content_type = format == Format::Csv ? "text/csv; charset=utf-8" : kJsonType,
          .body = render_table_chunk(table, format, is_first, !has_more),
          .has_more = has_more};
}

// A ChunkSource. It fetches large pages, which suit the store, and renders each in small chunks,
// which suit the network thread.
class LeaderboardExport {
 public:
  LeaderboardExport(pb::GetLeaderboard first_request, Format format, uint32_t max_row_count)
      : request_(std::move(first_request)), format_(format), max_row_count_(max_row_count) {
    request_.set_limit(std::min(max_row_count, QueryService::kMaxExportPageRows));
  }

  void operator()(const QueryService& queries, ChunkCallback callback) {
    if (next_row_index_ < page_.entries_size()) return callback(render_next_chunk());
    const auto query =
        QueryService::parse_leaderboard_request(request_, QueryService::kMaxExportPageRows);
    if (!query) return callback(make_error_reply(query.error()));
    queries.get_leaderboard_page(*query, [this, callback = std::move(callback)](
                                             QueryResult<pb::Leaderboard> page, Instant) mutable {
      if (!page) return callback(make_error_reply(page.error()));
      page_ = *std::move(page);
      next_row_index_ = 0;
      has_more_pages_ = advance_page_offset(request_, page_, max_row_count_);
      callback(render_next_chunk());
    });
  }

 private:
  WebReply render_next_chunk() {
    std::vector<pb::Entry> entries;
    while (next_row_index_ < page_.entries_size() && entries.size() < limits::kMaxPageRows)
      entries.push_back(std::move(*page_.mutable_entries(next_row_index_++)));
    return make_table_chunk(make_leaderboard_table(entries, request_), format_,
                            std::exchange(is_first_chunk_, false),
                            has_more_pages_ || next_row_index_ < page_.entries_size());
  }

  pb::GetLeaderboard request_;  // For the next page.
  Format format_;
  uint32_t max_row_count_;
  pb::Leaderboard page_;
  int next_row_index_ = 0;
  bool has_more_pages_ = false;
  bool is_first_chunk_ = true;
};

Route route_leaderboard(const LeaderboardOptions& choice, Format format) {
  auto first_request = choice.make_first_page_query();
  if (!first_request) return make_api_error_reply(400, first_request.error().message);
  return LeaderboardExport(*std::move(first_request), format, choice.get_row_limit());
}

Route route_rooms(Format format) {
  return [request = pb::ListRooms(), format](const QueryService& queries,
                                             ChunkCallback callback) mutable {
    const pb::RoomList page = queries.list_rooms(request);
    const std::vector<pb::RoomSummary> rooms(page.rooms().begin(), page.rooms().end());
    const bool is_first = request.after_id() == 0;
    if (page.more()) request.set_after_id(rooms.back().id());
    callback(make_table_chunk(make_rooms_table(rooms), format, is_first, page.more()));
  };
}

Route route_replay(std::string_view name) {
  if (name.ends_with(kReplaySuffix)) name.remove_suffix(std::string_view(kReplaySuffix).size());
  const auto id = parse_replay_id(name);
  if (!id) return make_api_error_reply(400, id.error().message);
  pb::GetReplay request;
  request.set_race_id(*id);
  return [request](const QueryService& queries, ChunkCallback callback) mutable {
    queries.get_replay_piece(request, [&, callback = std::move(callback)](
                                          QueryResult<pb::ReplayPiece> piece, Instant) mutable {
      if (!piece) return callback(make_error_reply(piece.error()));
      request.set_offset(request.offset() + static_cast<uint32_t>(piece->bytes().size()));
      callback({.content_type = "application/octet-stream",
                .body = std::move(*piece->mutable_bytes()),
                .file_name = to_hex(request.race_id()) + kReplaySuffix,
                .has_more = request.offset() < piece->size()});
    });
  };
}

}  // namespace

WebReply make_api_error_reply(unsigned status, std::string_view reason) {
  return {status, kJsonType,
          render_report(Record{{"error", get_printable_prefix(reason, 300)}}, Format::Json)};
}

Route route_api(std::string_view path, std::string_view query) {
  constexpr std::string_view kReplays = "replays/";
  if (path.starts_with(kReplays)) return route_replay(path.substr(kReplays.size()));
  if (path != "leaderboard" && path != "rooms")
    return make_api_error_reply(404, "There are /api/leaderboard, /api/rooms and /api/replays/ID.");

  CLI::App options;
  Format format = Format::Json;
  add_choice_option(options, "--format", std::span(kFormats).subspan(1), "",
                    [&](const auto& chosen) { format = chosen.kind; });
  std::optional<LeaderboardOptions> choice;
  if (path == "leaderboard") choice.emplace(options);
  if (const Status parsed = parse_query_string(options, query); !parsed)
    return make_api_error_reply(400, parsed.error().message);
  return choice ? route_leaderboard(*choice, format) : route_rooms(format);
}

}  // namespace race2048::server
