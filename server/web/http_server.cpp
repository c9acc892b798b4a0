#include "server/web/http_server.h"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include <format>

#include "server/web/json.h"
#include "server/web/response_encoder.h"
#include "server/web/round_robin_lock.h"
#include "server/web/routes.h"
#include "server/web/web_socket.h"

namespace race2048::server {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
using asio::awaitable;
using asio::use_awaitable;

// Shared with the connections, which outlive the listener.
struct HttpServerState {
  HubDriver& driver;
  WebPolicy policy;
  AddressLimits rate_limits{policy.max_connections_per_address};
  AddressCounter connections;
  AddressCounter proxied_requests;  // To the API, by forwarded address.
  AddressCounter api_responses;
  // Held for each chunk. The store's queue then holds at most one HTTP query, so a sign-in or a
  // race's batch waits for no more than that.
  RoundRobinLock query_lock;
};

// Counts one use by `address` for as long as it exists.
class AddressSlot {
 public:
  AddressSlot(AddressCounter& counter, std::string address)
      : counter_(counter),
        address_(std::move(address)),
        initial_count_(counter_.increment_count(address_)) {}
  AddressSlot(const AddressSlot&) = delete;
  AddressSlot& operator=(const AddressSlot&) = delete;
  ~AddressSlot() { counter_.decrement_count(address_); }

  const std::string& get_address() const { return address_; }
  bool exceeds_limit(int max_count) const { return initial_count_ > max_count; }

 private:
  AddressCounter& counter_;
  std::string address_;
  int initial_count_;
};

constexpr std::chrono::seconds kRetryDelay{1};
constexpr size_t kReadBytes = 2048;

WebReply make_retry_reply(const HttpRequest& request, unsigned status, std::string_view reason) {
  WebReply reply = make_refusal_reply(parse_target(request).path_and_query, status, reason);
  reply.retry_after_seconds = kRetryDelay.count();
  return reply;
}

awaitable<WebReply> fetch_chunk(ChunkSource& source, const QueryService& queries) {
  return asio::async_initiate<decltype(use_awaitable), void(WebReply)>(
      [&source, &queries](auto handler) {
        // Posted, because the callback may run inside this call, or inside the hub.
        source(queries, [handler = std::move(handler)](WebReply chunk) mutable {
          const auto executor = handler.get_executor();
          asio::post(executor, std::bind_front(std::move(handler), std::move(chunk)));
        });
      },
      use_awaitable);
}

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(std::shared_ptr<HttpServerState> server, TcpSocket socket, std::string address)
      : server_(std::move(server)),
        slot_(server_->connections, std::move(address)),
        socket_(std::move(socket)),
        timer_(socket_.get_executor()) {}

  // Throws boost::system::system_error if the socket fails or times out.
  awaitable<void> serve_connection() {
    if (auto refusal = check_connection_counts()) {
      // Without waiting for the peer to close, so that the refusal holds no descriptor.
      const HttpRequest unread_request;
      co_return co_await write_bytes(
          ResponseEncoder(unread_request, false).encode_reply(std::move(*refusal)));
    }
    socket_.set_option(Tcp::no_delay(true));
    set_timeout(limits::kHttpTimeout);
    uint8_t first_byte = 0;
    co_await socket_.async_receive(asio::buffer(&first_byte, 1), Tcp::socket::message_peek,
                                   use_awaitable);
    // HTTP starts with a method name, and the native protocol with the small length of a Hello.
    if (first_byte < ' ')
      co_return server_->driver.add_native_connection(std::move(socket_), slot_.get_address());
    while (socket_.is_open()) co_await serve_request();
  }

 private:
  bool is_trusted_proxy() const { return slot_.get_address() == server_->policy.trusted_proxy; }

  WebReply make_address_full_reply(const HttpRequest& request) const {
    return make_retry_reply(
        request, 503,
        std::format("This server takes at most {} HTTP connections from one address.",
                    server_->policy.max_connections_per_address));
  }

  std::optional<WebReply> check_connection_counts() const {
    if (std::cmp_greater(server_->connections.get_total_count(), limits::kMaxHttpConnections)) {
      return make_retry_reply({}, 503,
                              std::format("This server takes at most {} HTTP connections.",
                                          limits::kMaxHttpConnections));
    }
    if (!is_trusted_proxy() && slot_.exceeds_limit(server_->policy.max_connections_per_address))
      return make_address_full_reply({});
    return std::nullopt;
  }

  std::optional<WebReply> check_rate_limit(const HttpRequest& request) const {
    const AddressLimit limit = is_dynamic_target(parse_target(request).path_and_query)
                                   ? AddressLimit::DynamicHttpRequests
                                   : AddressLimit::HttpRequests;
    AddressLimits& rate_limits = server_->rate_limits;
    if (rate_limits.get_bucket(get_client_address(request), limit).try_consume(Clock::now()))
      return std::nullopt;
    return make_retry_reply(request, 429, rate_limits.describe_limit(limit));
  }

  std::optional<WebReply> check_response_counts(const HttpRequest& request,
                                                const AddressSlot& response_slot) const {
    if (response_slot.exceeds_limit(limits::kMaxApiResponsesPerAddress)) {
      return make_retry_reply(request, 429,
                              std::format("One address can read at most {} API responses at once.",
                                          limits::kMaxApiResponsesPerAddress));
    }
    if (server_->api_responses.get_total_count() <= limits::kMaxApiResponses) return std::nullopt;
    return make_retry_reply(request, 503,
                            std::format("This server sends at most {} API responses at once.",
                                        limits::kMaxApiResponses));
  }

  // Beast's own reader applies its size limit to each read, so small fields could add up without
  // end.
  awaitable<void> read_request_head() {
    for (size_t search_offset = 0; buffer_.size() < buffer_.max_size();) {
      const std::string_view bytes(static_cast<const char*>(buffer_.data().data()), buffer_.size());
      if (contains_head_end(bytes.substr(search_offset))) break;
      search_offset = std::max<size_t>(bytes.size(), 2) - 2;
      const auto space = buffer_.prepare(std::min(kReadBytes, buffer_.max_size() - bytes.size()));
      buffer_.commit(co_await socket_.async_read_some(space, use_awaitable));
    }
  }

  // Leaves the socket open only if another request may follow.
  awaitable<void> serve_request() {
    set_timeout(limits::kHttpTimeout);
    co_await read_request_head();
    HttpRequest request;
    auto parse_refusal = parse_request(buffer_, request);
    buffer_.shrink_to_fit();
    if (parse_refusal) co_return co_await send_final_reply(request, std::move(*parse_refusal));

    const std::string_view target = parse_target(request).path_and_query;
    const bool keep_alive = request.keep_alive() && request.version() >= 11;
    ResponseEncoder encoder(request, keep_alive);
    if (auto refusal = check_rate_limit(request)) {
      co_await write_bytes(encoder.encode_reply(std::move(*refusal)));
      // Bounds the cost of refusals. A proxy's next request may be another client's.
      if (keep_alive && !is_trusted_proxy()) co_await wait_for_retry_delay();
    } else if (beast::websocket::is_upgrade(request) &&
               target.substr(0, target.find('?')) == kSocketPath) {
      co_return co_await upgrade_connection(request);
    } else if (Route route = route_request(target, server_->driver.get_hub());
               auto* reply = std::get_if<WebReply>(&route)) {
      co_await write_bytes(encoder.encode_reply(std::move(*reply)));
    } else {
      co_await stream_chunks(request, std::get<ChunkSource>(route), encoder);
    }
    if (!keep_alive && socket_.is_open()) co_await close_gracefully();
  }

  awaitable<void> wait_for_retry_delay() {
    asio::steady_timer delay(socket_.get_executor(), kRetryDelay);
    co_await delay.async_wait(use_awaitable);
  }

  awaitable<void> stream_chunks(const HttpRequest& request, ChunkSource& source,
                                ResponseEncoder& encoder) {
    const std::string address = get_client_address(request);
    std::optional<AddressSlot> proxied_slot;
    if (is_trusted_proxy()) proxied_slot.emplace(server_->proxied_requests, address);
    if (proxied_slot && proxied_slot->exceeds_limit(server_->policy.max_connections_per_address))
      co_return co_await send_final_reply(request, make_address_full_reply(request));

    std::optional<AddressSlot> response_slot;
    while (!encoder.is_complete()) {
      set_timeout(limits::kResponseTimeout);
      co_await acquire_query_lock(address);
      WebReply chunk;
      if (socket_.is_open())
        chunk = co_await fetch_chunk(source, server_->driver.get_hub().get_query_service());
      server_->query_lock.release_lock();

      // A request that waits for its first chunk holds no page, so it is not counted until now.
      if (!response_slot) {
        response_slot.emplace(server_->api_responses, address);
        if (auto refusal = check_response_counts(request, *response_slot)) {
          source = nullptr;
          chunk = std::move(*refusal);
        }
      }
      // After the head, only a missing last chunk can report a failure.
      if (chunk.status != 200 && encoder.has_started()) co_return socket_.close();
      std::string bytes = encoder.encode_reply(std::move(chunk));
      co_await write_bytes(std::move(bytes));
    }
  }

  // The event loop owns the waiting coroutine, and so destroys it if the server stops.
  awaitable<void> acquire_query_lock(const std::string& address) {
    asio::steady_timer acquired(socket_.get_executor(), kNever);
    if (server_->query_lock.acquire_lock(make_address_key(address), [&] { acquired.cancel(); }))
      co_return;
    IoError cancelled;
    co_await acquired.async_wait(asio::redirect_error(use_awaitable, cancelled));
  }

  awaitable<void> upgrade_connection(const HttpRequest& request) {
    if (auto refusal = check_web_socket_handshake(request, server_->policy.public_url))
      co_return co_await send_final_reply(request, std::move(*refusal));
    const auto channel =
        accept_web_socket(std::move(socket_), get_header(request, http::field::sec_websocket_key));
    if (channel)
      server_->driver.add_channel(channel, get_client_address(request),
                                  {read_json, append_web_frame});
  }

  // The last address in X-Forwarded-For is the one that the trusted proxy added.
  std::string get_client_address(const HttpRequest& request) const {
    if (!is_trusted_proxy()) return slot_.get_address();
    std::string_view addresses;
    for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field)
      addresses = std::string_view(field->value());
    IoError error;
    const auto address = asio::ip::make_address(
        std::string(addresses.substr(addresses.find_last_of(", ") + 1)), error);
    return error ? slot_.get_address() : normalize_address(address);
  }

  awaitable<void> send_final_reply(const HttpRequest& request, WebReply reply) {
    co_await write_bytes(ResponseEncoder(request, false).encode_reply(std::move(reply)));
    co_await close_gracefully();
  }

  awaitable<void> write_bytes(std::string bytes) {
    set_timeout(limits::kHttpTimeout);
    co_await asio::async_write(socket_, asio::buffer(bytes), use_awaitable);
  }

  // Closing with unread input would reset the connection, and could lose the response.
  awaitable<void> close_gracefully() {
    socket_.shutdown(Tcp::socket::shutdown_send);
    buffer_.clear();
    for (IoError error; !error;) {
      co_await socket_.async_read_some(buffer_.prepare(kReadBytes),
                                       asio::redirect_error(use_awaitable, error));
    }
    socket_.close();
  }

  // Closes the socket after `timeout`, unless this is called again first.
  void set_timeout(Millis timeout) {
    timer_.expires_after(timeout);
    timer_.async_wait([weak = weak_from_this()](IoError cancelled) {
      const auto self = weak.lock();
      IoError ignored;
      if (!cancelled && self) self->socket_.close(ignored);
    });
  }

  std::shared_ptr<HttpServerState> server_;
  AddressSlot slot_;
  TcpSocket socket_;
  asio::steady_timer timer_;
  beast::flat_buffer buffer_{limits::kMaxHttpHeaderBytes};
};

awaitable<void> run_connection(std::shared_ptr<HttpConnection> connection) {
  try {
    co_await connection->serve_connection();
  } catch (const boost::system::system_error&) {
    co_return;  // The peer is gone or timed out.
  }
}

}  // namespace

Listener::AcceptHandler make_http_accept_handler(HubDriver& driver, WebPolicy policy) {
  return [server = std::make_shared<HttpServerState>(driver, std::move(policy))](
             TcpSocket socket, std::string address) {
    auto connection =
        std::make_shared<HttpConnection>(server, std::move(socket), std::move(address));
    asio::co_spawn(server->driver.get_io_context(), run_connection(std::move(connection)),
                   [](const std::exception_ptr& error) {
                     if (error) std::rethrow_exception(error);
                   });
  };
}

}  // namespace race2048::server
