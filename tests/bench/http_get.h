// Measures a GET of `path` from kDefaultWebPort on loopback, with a new connection per iteration.
#pragma once

#include <benchmark/benchmark.h>

#include <string>

namespace race2048 {

void measure_http_get(benchmark::State& state, const std::string& path);

}  // namespace race2048
