// Runs the hub on an event loop, with the real clock and one timer for everything.
#pragma once

#include "server/hub/hub.h"
#include "server/hub/hub_clock.h"
#include "shared/net/channel.h"

namespace race2048::server {

class HubDriver {
 public:
  // A channel's message encoding.
  struct Codec {
    Status (*decode)(std::string_view payload, pb::ClientMessage& message);
    Frame::Transcoder transcode;  // Null for the native protocol.
  };

  // For unsent bytes. One address's budget fits the results of a full room behind one NAT.
  static constexpr size_t kMaxUnsentBytes = size_t{128} << 20;
  static constexpr size_t kMaxUnsentBytesPerAddress = size_t{48} << 20;

  HubDriver(asio::io_context& io, Environment environment);

  Hub& get_hub() { return hub_; }
  asio::io_context& get_io_context() { return io_; }

  // Registers `channel` as a client of the hub.
  void add_channel(const std::shared_ptr<Channel>& channel, std::string address, Codec codec);
  void add_native_connection(TcpSocket socket, std::string address);

  // The time to pass to the hub. It is behind Clock::now() once the process has stalled.
  Instant read_hub_clock();
  // Call after reporting events to the hub.
  void process_timers();

 private:
  class ChannelPeer;

  std::shared_ptr<SendBudget> get_send_budget(std::string_view address);

  asio::io_context& io_;
  size_t max_unsent_bytes_per_address_;
  std::shared_ptr<SendBudget> total_send_budget_ = std::make_shared<SendBudget>(kMaxUnsentBytes);
  LruMap<std::string, std::shared_ptr<SendBudget>> send_budgets_{limits::kMaxRateLimitEntries, {}};
  Hub hub_;
  HubClock clock_;
  asio::steady_timer timer_;
  Instant timer_deadline_ = kNever;
  pb::ClientMessage message_;  // Reused, so that a move allocates nothing.
};

}  // namespace race2048::server
