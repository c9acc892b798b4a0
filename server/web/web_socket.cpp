#include "server/web/web_socket.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/web/json.h"
#include "server/web/reply.h"
#include "shared/wire/framing.h"
#include "shared/wire/limits.h"

namespace race2048::server {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

// Twice the largest message, which leaves room for the headers of hundreds of fragments. Beast
// skips empty fragments without reporting them, so only counting bytes can bound their cost.
constexpr size_t kMaxWireBytesPerMessage = 2 * limits::kMaxWebMessageBytes;
constexpr size_t kControlFrameHeaderBytes = 6;

class WebSocket final : public Channel {
 public:
  explicit WebSocket(TcpSocket socket) : Channel(std::move(socket)) {
    stream_.read_message_max(limits::kMaxWebMessageBytes);

    // Beast answers these itself, so the hub's limits never see them.
    stream_.control_callback([this](beast::websocket::frame_type, beast::string_view payload) {
      wire_byte_count_ -= std::min(wire_byte_count_, kControlFrameHeaderBytes + payload.size());
      if (control_limit_.try_consume(Clock::now())) return;
      IoError ignored;
      this->get_socket().shutdown(Tcp::socket::shutdown_both, ignored);
    });
  }

  bool accept_handshake(std::string_view key) {
    http::request<http::empty_body> request(http::verb::get, "/", 11);
    request.set(http::field::host, "server");
    request.set(http::field::connection, "upgrade");
    request.set(http::field::upgrade, "websocket");
    request.set(http::field::sec_websocket_key, std::string(key));
    request.set(http::field::sec_websocket_version, kWebSocketVersion);
    IoError error;
    stream_.accept(request, error);
    flush();
    return !error;
  }

 private:
  // The stream that Beast uses. Its handshake, pong and close frames go to the channel's queue, so
  // they never block or interleave with a message.
  struct StreamAdapter {
    using executor_type = TcpSocket::executor_type;  // NOLINT(readability-identifier-naming)

    WebSocket& channel;

    explicit StreamAdapter(WebSocket& owner) : channel(owner) {}

    executor_type get_executor() { return channel.get_socket().get_executor(); }

    template <class... Arguments>
    size_t read_some(Arguments&&... arguments) {
      return channel.get_socket().read_some(std::forward<Arguments>(arguments)...);
    }

    template <class Buffers, class Handler>
    void async_read_some(const Buffers& buffers, Handler&& handler) {
      channel.get_socket().async_read_some(
          buffers, [&owner = channel, on_read = std::forward<Handler>(handler)](
                       IoError error, size_t byte_count) mutable {
            owner.wire_byte_count_ += byte_count;
            if (owner.wire_byte_count_ > kMaxWireBytesPerMessage) error = asio::error::message_size;
            on_read(error, byte_count);
          });
    }

    template <class Buffers>
    size_t write_some(const Buffers& buffers) {
      for (const asio::const_buffer buffer : beast::buffers_range_ref(buffers))
        channel.queue_bytes({static_cast<const char*>(buffer.data()), buffer.size()});
      return asio::buffer_size(buffers);
    }

    template <class Buffers>
    size_t write_some(const Buffers& buffers, IoError& error) {
      error = {};
      return write_some(buffers);
    }

    template <class Buffers, class Handler>
    void async_write_some(const Buffers& buffers, Handler&& handler) {
      const size_t written = write_some(buffers);
      channel.flush();
      asio::post(get_executor(),
                 beast::bind_front_handler(std::forward<Handler>(handler), IoError(), written));
    }

    // The channel closes the socket after notifying the hub.
    friend void beast_close_socket(StreamAdapter& /*wire*/) {}

    template <class Handler>
    friend void async_teardown(beast::role_type /*role*/, StreamAdapter& adapter,
                               Handler&& handler) {
      asio::post(adapter.get_executor(),
                 beast::bind_front_handler(std::forward<Handler>(handler), IoError()));
    }
  };

  bool can_queue_frames() const override { return stream_.is_open(); }

  void deliver_frames() override {
    if (reading_ || !can_deliver()) return;
    if (std::exchange(has_message_, false)) {
      get_handlers().on_frame({static_cast<const char*>(message_.data().data()), message_.size()});
      message_.clear();
      get_handlers().on_read_done();
    }
    if (!can_deliver()) return;
    reading_ = true;
    stream_.async_read(message_, [this, self = shared_from_this()](IoError error, size_t) {
      reading_ = false;
      if (error) return report_fault(Fault::Disconnected);
      has_message_ = true;
      wire_byte_count_ = 0;
      deliver_frames();
    });
  }

  beast::websocket::stream<StreamAdapter, false> stream_{*this};
  beast::flat_buffer message_;
  TokenBucket control_limit_{limits::kOtherMessageRate};
  size_t wire_byte_count_ = 0;  // Read since the last message, without control frames.
  bool reading_ = false;
  bool has_message_ = false;
};

beast::websocket::close_code get_close_code(pb::ErrorCode reason) {
  switch (reason) {
    case pb::ERROR_SERVER_STOPPING:
      return beast::websocket::close_code::going_away;
    case pb::ERROR_SERVER_FULL:
      return beast::websocket::close_code::try_again_later;
    case pb::ERROR_REPLACED:
      return beast::websocket::close_code::normal;
    default:
      return beast::websocket::close_code::policy_error;
  }
}

// Appends nothing unless `payload` is a Goodbye, after which the hub closes the connection.
void append_close_frame(std::string_view payload, std::string& out) {
  constexpr char kGoodbyeTag = pb::ServerMessage::kGoodbyeFieldNumber << 3 | 2;
  if (!payload.starts_with(kGoodbyeTag)) return;
  pb::ServerMessage message;
  decode_message(payload, message);
  const uint16_t code = get_close_code(message.goodbye().code());
  out += {'\x88', 2, static_cast<char>(code >> 8), static_cast<char>(code)};
}

}  // namespace

std::shared_ptr<Channel> accept_web_socket(TcpSocket socket, std::string_view key) {
  const auto channel = std::make_shared<WebSocket>(std::move(socket));
  return channel->accept_handshake(key) ? channel : nullptr;
}

// Beast frames a message for one recipient only, so the header (RFC 6455, 5.2) is written here.
void append_web_frame(std::string_view payload, std::string& out) {
  const size_t start = out.size();
  append_json(*pb::ServerMessage::descriptor(), payload, out);
  const size_t size = out.size() - start;
  const int size_bytes = size < 126 ? 0 : size <= UINT16_MAX ? 2 : 8;
  std::string header{'\x81', static_cast<char>(size_bytes == 0   ? size
                                               : size_bytes == 2 ? 126
                                                                 : 127)};
  for (int byte = size_bytes - 1; byte >= 0; --byte)
    header += static_cast<char>(size >> (8 * byte));
  out.insert(start, header);
  append_close_frame(payload, out);
}

}  // namespace race2048::server
