// The parts of Asio that the project uses. Slow to compile: keep it out of widely included headers.
#pragma once

// Boost 1.74 uses std::exchange without including it.
#include <utility>
// Not sorted with the line above.
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

namespace race2048 {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using Udp = asio::ip::udp;
using IoError = boost::system::error_code;

// Naming the executor spares each operation a type-erased call.
using TcpSocket = asio::basic_stream_socket<Tcp, asio::io_context::executor_type>;

}  // namespace race2048
