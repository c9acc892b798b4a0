// The native protocol's channel for client and server: messages are length-prefixed.
#pragma once

#include "shared/net/channel.h"
#include "shared/wire/framing.h"

namespace race2048 {

class Connection final : public Channel {
 public:
  Connection(TcpSocket socket, size_t max_payload)
      : Channel(std::move(socket)), reader_(max_payload) {}

 private:
  void deliver_frames() override;
  void start_read();

  FrameReader reader_;
  bool reading_ = false;
};

}  // namespace race2048
