#include "shared/os/wait.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace race2048 {

std::optional<std::chrono::nanoseconds> get_timeout(Instant deadline) {
  if (deadline == kNever) return std::nullopt;
  const Instant now = Clock::now();
  return std::max(deadline, now) - now;
}

bool wait_for_descriptor(int descriptor, Readiness readiness, Instant deadline) {
  pollfd request{.fd = descriptor, .events = POLLIN};
  if (readiness == Readiness::ReadableOrWritable) request.events |= POLLOUT;
  while (true) {
    const auto timeout = get_timeout(deadline).transform([](std::chrono::nanoseconds time) {
      constexpr std::chrono::seconds kSecond{1};
      return timespec{.tv_sec = time / kSecond, .tv_nsec = (time % kSecond).count()};
    });
    const int ready_count = ppoll(&request, 1, timeout ? &*timeout : nullptr, nullptr);
    if (ready_count >= 0) return ready_count > 0;
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "ppoll");
  }
}

void sleep_until(Instant deadline) {
  constexpr int kIgnoredDescriptor = -1;
  wait_for_descriptor(kIgnoredDescriptor, Readiness::Readable, deadline);
}

WakeEvent::WakeEvent() : event_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (!event_) throw std::system_error(errno, std::generic_category(), "eventfd");
}

void WakeEvent::notify() { eventfd_write(event_.get(), 1); }

bool WakeEvent::wait_until(Instant deadline) {
  eventfd_t notification_count = 0;
  return wait_for_descriptor(event_.get(), Readiness::Readable, deadline) &&
         eventfd_read(event_.get(), &notification_count) == 0;
}

}  // namespace race2048
