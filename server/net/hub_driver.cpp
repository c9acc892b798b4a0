#include "server/net/hub_driver.h"

#include "shared/net/connection.h"
#include "shared/os/suspend.h"

namespace race2048::server {
namespace {

// A smaller frame costs less to copy than to share.
constexpr size_t kMinSharedFrameBytes = 2048;

Status decode_native(std::string_view payload, pb::ClientMessage& message) {
  return decode_message(payload, message) ? Status() : Failure{""};
}

}  // namespace

// The hub's client owns it. Any call into the hub may destroy both, which closes the channel: no
// frame comes after that, and the other handlers use only the driver.
class HubDriver::ChannelPeer final : public Peer {
 public:
  ChannelPeer(std::shared_ptr<Channel> channel, Codec codec)
      : channel_(std::move(channel)), codec_(codec) {}
  ~ChannelPeer() override { channel_->close(); }

  void start(HubDriver& driver, Client& client) {
    client_ = &client;
    Channel::Handlers handlers{
        .on_frame = [this, &driver](std::string_view payload) { forward_message(payload, driver); },
        .on_read_done = [&driver] { driver.process_timers(); },
        .on_fault =
            [&driver, id = client.id](Channel::Fault fault) {
              if (fault == Channel::Fault::FrameTooLarge) {
                driver.hub_.on_malformed_message(id, driver.read_hub_clock());
              } else {
                driver.hub_.on_disconnected(id, driver.read_hub_clock());
              }
              driver.process_timers();
            },
    };
    channel_->start(std::move(handlers), driver.get_send_budget(client.address));
  }

  void queue_frame(Frame& frame) override {
    Frame::Encoding& encoding = frame.get_encoding(codec_.transcode);
    if (encoding.bytes.size() < kMinSharedFrameBytes) return channel_->queue_frame(encoding.bytes);
    if (!encoding.shared_copy) encoding.shared_copy = std::make_shared<std::string>(encoding.bytes);
    channel_->queue_shared_frame(encoding.shared_copy);
  }
  void flush() override { channel_->flush(); }
  void pause_reading() override { channel_->pause_reading(); }
  void resume_reading() override { channel_->resume_reading(); }

 private:
  void forward_message(std::string_view payload, HubDriver& driver) const {
    if (const Status read = codec_.decode(payload, driver.message_)) {
      driver.hub_.on_message(*client_, driver.message_, driver.read_hub_clock());
    } else {
      driver.hub_.on_malformed_message(client_->id, driver.read_hub_clock(), read.error().message);
    }
  }

  std::shared_ptr<Channel> channel_;
  Codec codec_;
  Client* client_ = nullptr;  // Looking it up for each move would cost two cache misses.
};

HubDriver::HubDriver(asio::io_context& io, Environment environment)
    : io_(io),
      max_unsent_bytes_per_address_(
          static_cast<size_t>(kMaxUnsentBytesPerAddress *
                              get_address_limit_factor(environment.max_connections_per_address))),
      hub_(std::move(environment)),
      timer_(io) {}

std::shared_ptr<SendBudget> HubDriver::get_send_budget(std::string_view address) {
  std::shared_ptr<SendBudget>& budget = send_budgets_.get_or_insert(make_address_key(address));
  if (!budget)
    budget = std::make_shared<SendBudget>(max_unsent_bytes_per_address_, total_send_budget_);
  return budget;
}

void HubDriver::add_channel(const std::shared_ptr<Channel>& channel, std::string address,
                            Codec codec) {
  auto owned = std::make_unique<ChannelPeer>(channel, codec);
  ChannelPeer& peer = *owned;
  const ConnectionId id = hub_.on_connected(std::move(owned), std::move(address), read_hub_clock());
  if (Client* client = hub_.find_client(id)) peer.start(*this, *client);
  process_timers();
}

void HubDriver::add_native_connection(TcpSocket socket, std::string address) {
  add_channel(std::make_shared<Connection>(std::move(socket), limits::kMaxClientFrameBytes),
              std::move(address), {decode_native, nullptr});
}

Instant HubDriver::read_hub_clock() {
  const Instant now = Clock::now();
  return clock_.advance_to({now, get_suspended_time(now)}, hub_);
}

void HubDriver::process_timers() {
  hub_.process_timers(read_hub_clock());
  // Setting a timer is a system call, so one that is merely early is left to fire.
  const Instant deadline = clock_.to_monotonic(hub_.get_next_deadline());
  if (deadline >= timer_deadline_) return;
  timer_deadline_ = deadline;
  timer_.expires_at(deadline);
  timer_.async_wait([this](IoError cancelled) {
    if (cancelled) return;
    timer_deadline_ = kNever;
    process_timers();
  });
}

}  // namespace race2048::server
