#include <benchmark/benchmark.h>

#include "tests/isolation.h"

int main(int argc, char** argv) {
  race2048::isolate_network(argc, argv);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  benchmark::RunSpecifiedBenchmarks();
}
