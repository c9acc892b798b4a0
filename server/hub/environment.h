// The hub's settings and I/O callbacks, which a simulation replaces.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "server/hub/rooms/bot_move_task.h"
#include "server/store/task.h"
#include "shared/wire/limits.h"

namespace race2048::server {

struct Environment {
  std::string server_id;
  std::string server_name;
  std::string host_token;
  int max_connections_per_address = limits::kMaxConnectionsPerAddress;
  int max_moves_per_second = limits::kUnrestrictedMovesPerSecond;

  std::function<void(std::span<uint8_t>)> fill_random;
  // Then Hub::on_task_finished(), but never within this call.
  std::function<void(std::unique_ptr<StoreTask>)> submit_task;
  std::function<void(BotMoveTask)> submit_bot_task;  // Completes in Hub::on_bot_move().
  std::function<std::vector<std::string>()> get_lan_addresses;
  std::function<std::vector<std::string>()> get_base_urls;
  std::function<WallTime()> read_wall_clock;  // Only for dating results.
};

}  // namespace race2048::server
