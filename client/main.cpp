// race2048: the game.
#include <CLI/CLI.hpp>

#include <format>

#include "client/screens/app_scene.h"
#include "client/ui/platform/shell.h"
#include "shared/base/version.h"
#include "shared/os/files.h"
#include "shared/os/log.h"

namespace race2048::client {
namespace {

constexpr const char* kProgram = "race2048";

struct Arguments {
  std::filesystem::path data_dir = get_default_data_directory();
  std::optional<std::string> name;
  std::optional<std::string> join;
  std::optional<std::string> replay;
  bool host = false;
  bool solo = false;
};

void declare_options(CLI::App& app, Arguments& arguments) {
  app.set_version_flag("--version", std::format("{} {}", kProgram, get_release_version()));
  app.set_help_all_flag("--help-all")->group("");  // For the manual page.
  CLI::Option* solo =
      app.add_flag("--solo", arguments.solo, "Go on with your solo game, or start one");
  CLI::Option* host = app.add_flag("--host", arguments.host, "Host a race at once")->excludes(solo);
  app.add_option("--join", arguments.join,
                 "Join the server at HOST[:PORT], or follow an invite link")
      ->excludes(solo, host);
  app.add_option("--replay,FILE", arguments.replay, "Watch this replay file")
      ->excludes(solo, host, "--join");
  app.add_option("--name", arguments.name, "Play under this name from now on");
  app.add_option("--data-dir", arguments.data_dir, "Where your key, settings and results are kept")
      ->capture_default_str();
}

int run_game(const Arguments& arguments) {
  std::optional<ConnectIntent> intent;
  if (arguments.solo) intent = {ConnectIntent::Kind::Solo};
  if (arguments.host) intent = {ConnectIntent::Kind::OpenRoom};
  if (arguments.join) {
    const auto invite = parse_invite(*arguments.join);
    if (!invite) return report_failure("--join: " + invite.error().message);
    intent = ConnectIntent::make_from_invite(*invite);
  }
  // A window that shows a replay file must not make the next window a second player.
  auto profile = arguments.replay ? open_unlocked_profile(arguments.data_dir)
                                  : open_free_profile(arguments.data_dir);
  if (!profile) return report_failure(profile.error().message);
  const auto opened = ui::Shell::open();
  if (!opened) return report_failure(opened.error().message);
  ui::Shell& shell = **opened;

  AppController controller(std::move(*profile),
                           {.on_update = ui::wake_shell,
                            .play_sound = std::bind_front(&ui::Shell::play_sound, &shell),
                            .locale_directory = ui::get_program_directory() + "../share/locale"});
  if (arguments.replay) {
    const auto replay = OpenedReplay::load_from_file(*arguments.replay);
    if (replay->error) return report_failure("--replay: " + *replay->error);
    controller.execute_action(action::OpenReplay{replay});
  }
  if (arguments.name) {
    const Status named = controller.set_name(*arguments.name);
    if (!named) return report_failure("--name: " + named.error().message);
  }
  if (!arguments.replay) intent ? controller.connect(*intent) : controller.rejoin_last_room();
  AppScene scene(controller);
  shell.run(scene);
  const Status closed = controller.close();
  return closed ? 0 : report_failure(closed.error().message);
}

}  // namespace
}  // namespace race2048::client

int main(int argc, char** argv) {
  using namespace race2048::client;
  return race2048::run_program(kProgram, [&] {
    CLI::App app("Race your friends at 2048.", kProgram);
    Arguments arguments;
    declare_options(app, arguments);
    CLI11_PARSE(app, argc, argv);
    return run_game(arguments);
  });
}
