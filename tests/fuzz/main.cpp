// libFuzzer's entry points, for the target that RACE2048_FUZZ names. scripts/fuzz runs it.

#include <cstdint>
#include <format>
#include <print>

#include "tests/fuzz/targets.h"
#include "tests/support/temp_dir.h"

namespace {

void (*run_target)(std::string_view) = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)

// Puts the target's seeds into the corpus, which is the last argument. With no target, lists them.
extern "C" int LLVMFuzzerInitialize(const int* argument_count, char*** arguments) {
  const char* requested_name = std::getenv("RACE2048_FUZZ");
  const std::filesystem::path corpus = (*arguments)[*argument_count - 1];
  for (const race2048::FuzzTarget& target : race2048::get_fuzz_targets()) {
    if (requested_name == nullptr) std::println("{}", target.name);
    if (requested_name == nullptr || target.name != requested_name) continue;
    run_target = target.run;
    for (size_t index = 0; index < target.seeds.size(); ++index)
      race2048::write_file(corpus / std::format("seed-{}", index), target.seeds[index]);
  }
  if (run_target == nullptr) std::exit(requested_name == nullptr ? 0 : 1);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  run_target({reinterpret_cast<const char*>(data), size});
  return 0;
}

// NOLINTEND(readability-identifier-naming)
