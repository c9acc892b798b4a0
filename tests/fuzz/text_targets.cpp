// Fuzz targets for text input and user-edited files.
#include "client/net/key_file.h"
#include "client/profile/rejoin_record.h"
#include "client/profile/settings.h"
#include "server/program/settings.h"
#include "server/store/confusables.h"
#include "server/store/engine/postgres/url.h"
#include "shared/rules/board_text.h"
#include "shared/rules/slide.h"
#include "shared/wire/invite.h"
#include "shared/wire/names.h"
#include "shared/wire/text.h"
#include "tests/fuzz/targets.h"
#include "tests/support/temp_dir.h"

namespace race2048 {
namespace {

void fuzz_text_input(std::string_view input) {
  if (const auto invite = parse_invite(input)) {
    const auto reparsed = parse_invite(format_invite(*invite));
    require_true(is_printable(format_invite(*invite)) &&
                 (!reparsed || reparsed->code == invite->code));
  }
  if (const auto code = parse_room_code(input)) require_true(parse_room_code(*code) == code);
  if (const auto name = normalise_name(input, limits::kMaxPlayerNameLength)) {
    require_true(is_printable(*name) &&
                 *normalise_name(*name, limits::kMaxPlayerNameLength) == *name);
    require_true(!make_name_key(*name).empty() &&
                 server::get_skeleton(*name) == server::get_skeleton(" " + *name));
  }
  if (const auto line = normalise_chat_line(input))
    require_true(line->size() <= 4 * limits::kMaxChatLength);
  require_true(is_printable(get_printable_prefix(input, input.size())));
}

void fuzz_board_text(std::string_view input) {
  const auto board = parse_board(input);
  if (!board) return;
  require_true(*parse_board(format_board(*board)) == *board);
  for (const Direction direction : kDirections)
    require_true(slide_board(*board, direction).board.get_tile_sum() == board->get_tile_sum());
}

void fuzz_server_config(std::string_view input) {
  server::ServerSettings settings;
  const Status status = server::read_config(input, "server.toml", settings);
  require_true(status ? settings.port >= 0 && settings.port <= UINT16_MAX
                      : is_printable(status.error().message));
}

void fuzz_database_url(std::string_view input) {
  const auto url = server::parse_postgres_url(input);
  if (!url) return;
  const auto reparsed = server::parse_postgres_url(url->connection_string);
  require_true(is_printable(url->name) && reparsed && reparsed->name == url->name);
}

void fuzz_profile_files(std::string_view input) {
  static const TempDir profile;
  write_file(profile / "last-room", std::string(input));
  std::ignore = client::read_rejoin_record(profile.get_path());
  std::ignore = client::load_identity(profile / "last-room");

  const std::filesystem::path file = profile / "settings.toml";
  write_file(file, std::string(input));
  const client::LoadedSettings loaded = client::read_settings(file);
  require_true(static_cast<bool>(validate_options(loaded.settings.room.to_race_options())));
  client::Settings changed = loaded.settings;
  changed.volume = (changed.volume + 1) % 100;
  if (client::save_changes(file, loaded.settings, changed))
    require_true(client::read_settings(file).settings == changed);
}

}  // namespace

std::vector<FuzzTarget> get_text_targets() {
  return {
      {"typed_text",
       fuzz_text_input,
       {"race2048://[::1]:4000/r/kq7-mxb/", "１９２.168.1.20：20480",
        " Zoë  张伟 m\u0430ple\u200B"}},
      {"boards", fuzz_board_text, {"2 2 4 0/0 # 0 0/0 0 0 0/0 0 0 8", "2 4 2/4 2 4/2 4 131072"}},
      {"server_config",
       fuzz_server_config,
       {"name = 'den'\r\nport = 4000\ndiscovery = false\nbind = \"::\"\ndata_dir = 'x' # c"}},
      {"database_url",
       fuzz_database_url,
       {"postgresql://race:p%40ss@db:5432/race?sslmode=require",
        " Postgres:///race?host=/run\r\n"}},
      {"profile_files",
       fuzz_profile_files,
       {"name = \"熊猫\"\nvolume = 20 # low\nkeys_up = [\"Up\", \"W\"]\nroom_mode = "
        "'battle'\nroom_goal = 64\n",
        "00ff at den:4000", std::string(64, 'a')}},
  };
}

}  // namespace race2048
