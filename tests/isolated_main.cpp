// Runs the tests in a loopback-only network namespace, however the binary was started.
#include <gtest/gtest.h>

#include "tests/isolation.h"

int main(int argc, char** argv) {
  std::vector<char*> original_arguments(argv, argv + argc + 1);
  testing::InitGoogleTest(&argc, argv);
  if (!testing::GTEST_FLAG(list_tests))
    race2048::isolate_network(static_cast<int>(original_arguments.size()) - 1,
                              original_arguments.data());
  return RUN_ALL_TESTS();
}
