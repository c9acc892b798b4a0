// Options that race2048-cli takes on its command line, and the web API as query parameters.
#pragma once

#include <CLI/CLI.hpp>

#include "proto/leaderboard.pb.h"
#include "shared/base/join.h"
#include "shared/base/result.h"
#include "shared/report/table.h"
#include "shared/rules/modes.h"
#include "shared/wire/names.h"

namespace race2048 {

template <class Value>
struct NamedValue {
  std::string_view key;
  Value kind;
};

inline constexpr std::array<NamedValue<Format>, 3> kFormats{
    {{"table", Format::Table}, {"json", Format::Json}, {"csv", Format::Csv}}};

// An option whose value is the `key` of one of `choices`, in any letter case.
template <class Choices, class OnChosen>
CLI::Option* add_choice_option(CLI::App& app, const std::string& flag, const Choices& choices,
                               const std::string& help, OnChosen on_chosen) {
  std::vector<std::string_view> keys;
  keys.reserve(choices.size());
  for (const auto& choice : choices) keys.push_back(choice.key);
  const std::string joined_keys = join_strings(keys, "|");
  const auto choose = [=](const std::string& input) {
    const auto chosen = std::ranges::find(keys, make_name_key(input));
    if (chosen == keys.end()) throw CLI::ValidationError(flag, "must be one of " + joined_keys);
    on_chosen(choices[chosen - keys.begin()]);
  };
  return app.add_option_function<std::string>(flag, choose, help)->type_name(joined_keys);
}

// Returns the modes for which `predicate` is true.
std::vector<NamedValue<ModeKind>> filter_modes(bool (*predicate)(const ModeInfo&));

// Unlike CLI::Range, rejects "nan".
CLI::Validator make_range_validator(double min_value, double max_value);

void add_rules_option(CLI::App& command, pb::Options& options);
void add_size_option(CLI::App& command, pb::Options& options);
// Adds --goal, --minutes, --size and --rules.
void add_race_options(CLI::App& command, pb::Options& options);
void add_row_limit_option(CLI::App& command, uint32_t& limit);

// The options that select a leaderboard and limit its row count.
class LeaderboardOptions {
 public:
  // `command` stores pointers to this object, which must not move until parsing is complete.
  explicit LeaderboardOptions(CLI::App& command);

  Result<pb::GetLeaderboard> make_first_page_query() const;
  uint32_t get_row_limit() const { return limit_; }

 private:
  pb::GetLeaderboard query_;
  bool mean_of_five_ = false;
  bool bots_ = false;
  uint32_t limit_ = 0;
};

}  // namespace race2048
