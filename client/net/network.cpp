#include "client/net/network.h"

#include "shared/net/io_thread.h"

namespace race2048::client {

Network::Network(std::function<void()> on_update)
    : on_update_(std::move(on_update)), thread_(std::make_unique<IoThread>()) {}

Network::~Network() = default;

void Network::notify_update() {
  update_event_.notify();
  if (on_update_) on_update_();
}

}  // namespace race2048::client
