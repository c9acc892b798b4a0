#include "client/model/replay_download.h"

#include <memory>

#include "shared/wire/errors.h"
#include "shared/wire/limits.h"

namespace race2048::client {

void download_replay(Session& session, const std::string& race_id,
                     const std::function<void(const Result<std::string>&)>& callback,
                     std::string downloaded) {
  pb::GetReplay query;
  query.set_race_id(race_id);
  query.set_offset(static_cast<uint32_t>(downloaded.size()));
  session.request_replay_chunk(query, [&session, race_id, callback,
                                       file = std::make_shared<std::string>(std::move(downloaded))](
                                          const pb::Response& response) {
    if (response.has_error()) return callback(Failure{translate_error(response.error())});
    const pb::ReplayPiece& chunk = response.replay();
    *file += chunk.bytes();
    // A truncated or oversized file is passed on, for the parser to reject.
    if (chunk.bytes().empty() || file->size() >= chunk.size() ||
        file->size() > limits::kMaxReplayBytes)
      return callback(*file);
    download_replay(session, race_id, callback, std::move(*file));
  });
}

}  // namespace race2048::client
