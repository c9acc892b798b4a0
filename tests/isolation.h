// Prevents broadcasts by tests and benchmarks from reaching the LAN.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace race2048 {

// Re-executes the program in a loopback-only network namespace, unless RACE2048_ISOLATED is set.
inline void isolate_network(int argc, char** argv) {
  // Disables audio output, and selects English because the tests match on message text.
  setenv("SDL_AUDIODRIVER", "none", 1);
  setenv("LANGUAGE", "en", 1);
  if (std::getenv("RACE2048_ISOLATED") != nullptr) return;
  std::string script = RACE2048_SOURCE_DIR "/scripts/lib/isolate";
  std::vector<char*> command{script.data()};
  command.insert(command.end(), argv, argv + argc + 1);
  execv(script.c_str(), command.data());
  std::perror(script.c_str());
  std::exit(1);
}

}  // namespace race2048
