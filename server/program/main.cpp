// race2048-server: declares the command line, and runs the server or an admin subcommand.
#include <CLI/CLI.hpp>

#include <format>
#include <print>

#include "server/program/admin_commands.h"
#include "server/program/backup_commands.h"
#include "server/program/databases.h"
#include "server/program/serve.h"
#include "server/store/engine/postgres/url.h"
#include "shared/base/overloaded.h"
#include "shared/base/version.h"
#include "shared/os/files.h"
#include "shared/os/log.h"
#include "shared/report/listings.h"

namespace race2048::server {
namespace {

CLI::Option* add_setting(CLI::App& app, const Setting& setting) {
  std::string name = setting.key;
  std::ranges::replace(name, '_', '-');
  const std::string flag = "--" + name;
  return std::visit(
      Overloaded{
          [&](const Setting::Text& text) {
            return app.add_option(flag, *text.value, setting.help)
                ->check([check = text.check](const std::string& input) {
                  const Status valid = check(input);
                  return valid ? "" : valid.error().message;
                });
          },
          [&](const Setting::Number& number) {
            return app.add_option(flag, *number.value, setting.help)
                ->check(CLI::Range(number.min_value, number.max_value));
          },
          [&](bool* on) {
            return app.add_flag(std::format("{},!--no-{}", flag, name), *on, setting.help);
          },
          [&](std::filesystem::path* path) { return app.add_option(flag, *path, setting.help); }},
      setting.target);
}

// CLI11 would quote every argument that it did not expect, such as the URL after a misspelt
// --database.
std::string format_usage_error(const CLI::App* app, const CLI::Error& error) {
  if (dynamic_cast<const CLI::ExtrasError*>(&error) == nullptr)
    return redact_secrets(CLI::FailureMessage::simple(app, error));
  std::string argument = app->remaining(true).front();
  if (argument.starts_with("--")) argument = argument.substr(0, argument.find('='));
  const bool is_safe_to_print =
      argument.find_first_not_of("-abcdefghijklmnopqrstuvwxyz_") == std::string::npos &&
      (argument.starts_with("--") || !argument.starts_with('-'));
  return std::format("{} was not expected.\nRun with --help for more information.\n",
                     is_safe_to_print ? argument : "An argument");
}

class CommandLine {
 public:
  explicit CommandLine(CLI::App& app) : app_(app) {
    app.set_version_flag("--version", std::format("{} {}", kProgram, get_release_version()));
    app.set_help_all_flag("--help-all", "The same, with every subcommand");
    app.require_subcommand(0, 1)->fallthrough();
    app.failure_message(format_usage_error);
    app.add_option("--config", config_file_,
                   "A TOML file of the settings below (default: server.toml in the data directory, "
                   "if it is there)");
    app.option_defaults()->always_capture_default();
    for (const Setting& setting : declare_settings(settings_))
      options_[setting.key] = add_setting(app, setting);
    add_subcommands();
  }

  Status run() {
    return read_config_file().and_then([this] { return run_ ? run_() : run_server(settings_); });
  }

 private:
  const std::filesystem::path& get_data_dir() const { return settings_.config.data_dir; }

  Status read_config_file() {
    const std::filesystem::path file = config_file_.value_or(get_data_dir() / "server.toml");
    if (std::error_code ignored_error;
        !config_file_ && !std::filesystem::exists(file, ignored_error))
      return {};
    const auto text = read_small_file(file);
    if (!text) return Failure{text.error()};
    std::set<std::string> overridden_keys;
    for (const auto& [key, option] : options_) {
      if (option->count() > 0) overridden_keys.insert(key);
    }
    return read_config(*text, file, settings_, overridden_keys);
  }

  CLI::App& add_subcommand(const char* name, const char* help, const std::function<Status()>& run) {
    return *app_.add_subcommand(name, help)->callback([this, run] { run_ = run; });
  }

  // `fill` builds the command from the subcommand's parsed arguments.
  CLI::App& add_host_command(const char* name, const char* help,
                             const std::function<void(pb::HostCommand&)>& fill) {
    return add_subcommand(name, help, [this, fill]() -> Status {
      pb::HostCommand command;
      fill(command);
      const auto report = run_host_command(settings_, command);
      if (!report) return Failure{report.error()};
      std::println("{}", report->done());
      return {};
    });
  }

  void add_report_command(const char* name, const char* help,
                          Table (*make_table)(const pb::HostReport&)) {
    add_subcommand(name, help, [this, make_table]() -> Status {
      const auto report = read_full_report(std::bind_front(run_host_command, std::cref(settings_)));
      if (!report) return Failure{report.error()};
      std::print("{}", render_report(make_table(*report), Format::Table));
      return {};
    });
  }

  void add_subcommands() {
    const auto add_required_argument = [this](CLI::App& subcommand, const char* argument_name) {
      subcommand.add_option(argument_name, argument_)->required();
    };
    add_required_argument(
        add_subcommand("backup", "Copy the database to a new file, or with - to stdout",
                       [this] { return run_backup(settings_, argument_); }),
        "FILE");
    add_required_argument(
        add_subcommand(
            "restore",
            "With the server stopped, replace the database by a backup, or with - by stdin",
            [this] { return run_restore(settings_, argument_); }),
        "FILE");
    add_subcommand("health", "Fail unless the server answers and can write to its database",
                   [this] { return check_health(settings_); });
    add_subcommand("move", "Copy race2048.db, whole, into the empty database that --database names",
                   [this] { return run_sqlite_import(settings_); });
    add_required_argument(add_host_command("ban", "Disconnect a player, and keep them out",
                                           [this](auto& command) { command.set_ban(argument_); }),
                          "NAME");
    add_required_argument(add_host_command("unban", "Let a banned player back in",
                                           [this](auto& command) { command.set_unban(argument_); }),
                          "NAME");
    add_report_command("bans", "List the banned players, the most recently banned first",
                       make_bans_table);
    add_host_command("strike", "Take a result off the leaderboards",
                     [this](auto& command) { command.set_strike(result_id_); })
        .add_option("RESULT", result_id_, "Its number, from race2048-cli leaderboard or player")
        ->required();
    CLI::App& rename =
        add_host_command("rename", "Give a player another name", [this](auto& command) {
          command.mutable_rename()->set_name(argument_);
          command.mutable_rename()->set_new_name(new_name_);
        });
    add_required_argument(rename, "NAME");
    rename.add_option("NEW_NAME", new_name_)->required();
    add_report_command("claims", "List who has said \"That's me\" about a taken name",
                       make_claims_table);
    add_required_argument(
        add_host_command(
            "approve", "Give a claimed name, with its history, to the device that shows this code",
            [this](auto& command) { command.set_approve(argument_); }),
        "CODE");
    add_required_argument(
        add_host_command("decline", "Turn a claim down",
                         [this](auto& command) { command.set_decline(argument_); }),
        "CODE");
  }

  CLI::App& app_;
  ServerSettings settings_{{.program = kProgram, .data_dir = get_default_data_directory()}};
  std::map<std::string, CLI::Option*> options_;
  std::optional<std::string> config_file_;
  std::function<Status()> run_;  // Empty without a subcommand.
  std::string argument_;
  std::string new_name_;
  uint64_t result_id_ = 0;
};

}  // namespace
}  // namespace race2048::server

int main(int argc, char** argv) {
  using namespace race2048;
  return run_program(server::kProgram, [&] {
    CLI::App app(
        "Hosts Race 2048 rooms and their leaderboard. With a subcommand, looks after them.",
        server::kProgram);
    server::CommandLine command_line(app);
    CLI11_PARSE(app, argc, argv);
    const Status status = command_line.run();
    return status ? 0 : report_failure(server::redact_secrets(status.error().message));
  });
}
