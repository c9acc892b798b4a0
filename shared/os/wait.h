// Every timed wait outside an event loop. They all end in one ppoll() on the monotonic clock.
//
// libstdc++ can be built to time its own waits by the system clock. A deadline of kNever then
// overflows and the wait returns at once, and setting the date changes the length of a wait.
#pragma once

#include <chrono>
#include <optional>

#include "shared/base/time.h"
#include "shared/os/descriptor.h"

namespace race2048 {

// The time left until `deadline`: zero if it has passed, and std::nullopt for kNever.
std::optional<std::chrono::nanoseconds> get_timeout(Instant deadline);

enum class Readiness : uint8_t { Readable, ReadableOrWritable };

// Returns false if `deadline` passed before `descriptor` was ready.
bool wait_for_descriptor(int descriptor, Readiness readiness, Instant deadline);

void sleep_until(Instant deadline);

// Wakes one waiting thread. A notification is kept until a wait consumes it.
class WakeEvent {
 public:
  WakeEvent();

  void notify();
  // Returns false if `deadline` passed without a notification.
  bool wait_until(Instant deadline);

 private:
  FileDescriptor event_;
};

}  // namespace race2048
