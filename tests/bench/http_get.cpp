#include "tests/bench/http_get.h"

#include "shared/net/asio.h"
// Not sorted with the line above.
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>

#include "shared/wire/address.h"

namespace race2048 {

void measure_http_get(benchmark::State& state, const std::string& path) {
  asio::io_context io;
  std::string reply;
  for ([[maybe_unused]] const auto iteration : state) {
    TcpSocket socket(io);
    socket.connect({asio::ip::address_v4::loopback(), kDefaultWebPort});
    asio::write(socket, asio::buffer("GET " + path + " HTTP/1.0\r\n\r\n"));
    reply.clear();
    IoError error;
    asio::read(socket, asio::dynamic_buffer(reply), error);
    if (reply.substr(9, 3) != "200") state.SkipWithError("HTTP status is not 200");
  }
  state.counters["bytes"] = static_cast<double>(reply.size());
}

}  // namespace race2048
