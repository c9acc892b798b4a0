// What the hub does when its process has stalled or its machine was suspended.
#include "server/hub/hub.h"

namespace race2048::server {

void Hub::on_interruption(Instant now) {
  // Their connections may not have survived. As after a restart, the race waits for each racer,
  // and any message from a racer ends that wait.
  for (auto& [id, client] : clients_) {
    if (client.seat && !std::exchange(client.is_away, true)) rooms_.set_away(client, true, now);
  }
  rooms_.interrupt_races(now);
}

}  // namespace race2048::server
