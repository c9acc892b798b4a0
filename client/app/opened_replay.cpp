#include "client/app/opened_replay.h"

#include <algorithm>

#include "client/model/replay_download.h"
#include "shared/base/format.h"
#include "shared/os/files.h"
#include "shared/wire/limits.h"
#include "shared/wire/text.h"

namespace race2048::client {

std::shared_ptr<OpenedReplay> OpenedReplay::load_from_server(Session& session,
                                                             const std::string& race_id,
                                                             uint64_t player) {
  auto opened = std::make_shared<OpenedReplay>();
  opened->player = player;
  download_replay(session, race_id, std::bind_front(&OpenedReplay::parse_contents, opened));
  return opened;
}

std::shared_ptr<OpenedReplay> OpenedReplay::load_from_file(const std::filesystem::path& path) {
  auto opened = std::make_shared<OpenedReplay>();
  opened->parse_contents(read_small_file(path, limits::kMaxReplayBytes));
  return opened;
}

const pb::Performance& OpenedReplay::get_result() const {
  return *std::ranges::find(replay->results.standings(), player,
                            [](const pb::Performance& standing) { return standing.player().id(); });
}

Result<std::filesystem::path> OpenedReplay::save_to_directory(
    const std::filesystem::path& directory) const {
  std::filesystem::path path = directory / (to_hex(replay->race_id.substr(0, 16)) + kReplaySuffix);
  return ensure_directory(directory)
      .and_then([&] { return write_atomically(path, file_contents, IfExists::Keep); })
      .transform([&] { return path; });
}

void OpenedReplay::parse_contents(const Result<std::string>& bytes) {
  auto read = bytes.and_then(read_replay);
  if (!read) {
    error = get_printable_prefix(read.error().message, limits::kMaxChatLength);
    return;
  }
  file_contents = *bytes;
  replay = std::make_shared<const Replay>(std::move(*read));
  if (!replay->find_seat(player)) player = replay->results.standings(0).player().id();
}

}  // namespace race2048::client
