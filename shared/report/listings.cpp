#include "shared/report/listings.h"

#include <format>

#include "shared/base/bytes.h"
#include "shared/wire/convert.h"

namespace race2048 {
namespace {

Field make_optional_number_field(bool present, uint64_t value) {
  return present ? Field(value) : Field();
}
Field make_optional_hex_field(const std::string& bytes) {
  return bytes.empty() ? Field() : to_hex(bytes);
}

Row make_performance_row(const pb::Performance& performance) {
  return {uint64_t{performance.rank()}, performance.player().name(), performance.score(),
          make_optional_number_field(performance.time_ms() > 0, performance.time_ms())};
}

// Appends the columns mode, goal, minutes, size and rules to `row`.
void append_option_fields(Row& row, const RaceOptions& options) {
  const ModeInfo& mode = get_mode_info(options.mode);
  row.insert(
      row.end(),
      {std::string(mode.key),
       make_optional_number_field(mode.parameter == ModeParameter::Goal, options.goal),
       make_optional_number_field(mode.parameter == ModeParameter::Minutes, options.minutes),
       static_cast<uint64_t>(options.size), std::string(get_rule_set_info(options.rules).key)});
}

}  // namespace

Table make_rooms_table(std::span<const pb::RoomSummary> rooms) {
  Table table{"rooms",
              {"id", "name", "players", "racing", "mode", "goal", "minutes", "size", "rules",
               "no_limits", "spectators", "locked"}};
  for (const pb::RoomSummary& room : rooms) {
    const RaceOptions options = read_options(room.options()).value();
    Row& row = table.rows.emplace_back(
        Row{uint64_t{room.id()}, room.name(), uint64_t{room.players()}, room.racing()});
    append_option_fields(row, options);
    row.insert(row.end(), {options.no_limits, uint64_t{room.spectators()}, room.locked()});
  }
  return table;
}

Table make_standings_table(const pb::Results& results) {
  Table table{"standings", {"place", "name", "score", "time_ms"}};
  for (const pb::Performance& standing : results.standings())
    table.rows.push_back(make_performance_row(standing));
  return table;
}

Table make_series_table(const pb::Series& series) {
  Table table{"series", {"place", "name", "points"}};
  for (const pb::Series::Score& score : series.scores()) {
    table.rows.push_back(
        {uint64_t{table.rows.size() + 1}, score.player().name(), uint64_t{score.points()}});
  }
  return table;
}

Table make_leaderboard_table(std::span<const pb::Entry> entries, const pb::GetLeaderboard& query) {
  Table table{"entries", {"rank", "name", "score", "time_ms", "replay", "result"}};
  const bool rating = query.measure() == pb::MEASURE_RATING;
  const bool daily = !rating && query.options().mode() == pb::MODE_DAILY;
  if (rating) table.columns.emplace_back("rating");
  if (daily) table.columns.emplace_back("seed");
  for (const pb::Entry& entry : entries) {
    Row& row = table.rows.emplace_back(make_performance_row(entry.performance()));
    row.insert(row.end(), {make_optional_hex_field(entry.race_id()), entry.result_id()});
    if (rating) row.emplace_back(uint64_t{entry.rating()});
    if (daily) row.push_back(make_optional_hex_field(entry.seed()));
  }
  return table;
}

Table make_history_table(std::span<const pb::PlayerPage::Game> games) {
  Table table{"games",
              {"place", "name", "score", "time_ms", "racers", "left", "rating", "played_at", "mode",
               "goal", "minutes", "size", "rules", "replay", "result"}};
  for (const pb::PlayerPage::Game& game : games) {
    const pb::Entry& entry = game.entry();
    Row& row = table.rows.emplace_back(make_performance_row(entry.performance()));
    row.insert(row.end(),
               {uint64_t{game.racers()}, entry.performance().left(),
                make_optional_number_field(entry.rating() > 0, entry.rating()),
                std::format("{:%FT%TZ}", WallTime(std::chrono::seconds(entry.played_at())))});
    append_option_fields(row, read_options(game.options()).value());
    row.insert(row.end(), {make_optional_hex_field(entry.race_id()), entry.result_id()});
  }
  return table;
}

Table make_claims_table(const pb::HostReport& report) {
  Table table{"claims", {"code", "name", "address", "gives_up"}};
  for (const pb::HostReport::Claim& claim : report.claims())
    table.rows.push_back({claim.code(), claim.name(), claim.address(),
                          claim.gives_up().empty() ? Field() : claim.gives_up()});
  return table;
}

Table make_bans_table(const pb::HostReport& report) {
  Table table{"bans", {"name"}};
  for (const std::string& name : report.banned()) table.rows.push_back({name});
  return table;
}

}  // namespace race2048
