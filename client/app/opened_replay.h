// A requested replay, which may still be loading.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "client/model/session.h"
#include "shared/replay/replay_file.h"

namespace race2048::client {

enum class ReplayPurpose : uint8_t { Watch, Review, Ghost };

// Shared with the download's callback.
struct OpenedReplay {
  static std::shared_ptr<OpenedReplay> load_from_server(Session& session,
                                                        const std::string& race_id,
                                                        uint64_t player);
  static std::shared_ptr<OpenedReplay> load_from_file(const std::filesystem::path& path);

  uint64_t player = 0;  // Once loaded, the id of one of its racers.
  std::string file_contents;
  std::shared_ptr<const Replay> replay;  // Null until loaded.
  std::optional<std::string> error;

  Seat get_seat() const { return replay->find_seat(player).value_or(0); }
  const pb::Performance& get_result() const;
  // Returns the path of the file. An existing file is kept.
  Result<std::filesystem::path> save_to_directory(const std::filesystem::path& directory) const;

 private:
  void parse_contents(const Result<std::string>& bytes);
};

}  // namespace race2048::client
