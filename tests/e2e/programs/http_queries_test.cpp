// The web port and the hub in this process, with a store that never answers by itself.
#include <gtest/gtest.h>

#include "server/web/http_server.h"
// Not sorted with the line above.
#include <boost/asio/write.hpp>

namespace race2048::server {
namespace {

TEST(Network, HttpQueriesEnterTheStoresQueueOneAtATime) {
  constexpr int kRequestCount = 20;
  asio::io_context io;
  std::vector<std::unique_ptr<StoreTask>> store_queue;
  HubDriver driver(io, {.submit_task = [&](auto task) { store_queue.push_back(std::move(task)); }});
  const auto listener =
      Listener::open(io, {asio::ip::address_v4::loopback(), 0},
                     make_http_accept_handler(driver, {.max_connections_per_address = 100}))
          .value();
  std::vector<TcpSocket> sockets;
  for (int count = 0; count < kRequestCount; ++count) {
    sockets.emplace_back(io).connect(listener->get_endpoint());
    asio::write(sockets.back(),
                asio::buffer(std::string_view("GET /api/leaderboard HTTP/1.0\r\n\r\n")));
  }
  for (int count = 0; count < kRequestCount; ++count) {
    while (store_queue.empty()) io.run_one();
    io.poll();
    ASSERT_EQ(store_queue.size(), 1);
    std::exchange(store_queue, {}).front()->run_callback({});
  }
}

}  // namespace
}  // namespace race2048::server
