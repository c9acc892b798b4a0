#include <gtest/gtest.h>

#include "shared/wire/names.h"
#include "shared/wire/text.h"

namespace race2048 {
namespace {

TEST(CombiningMarks, CountTowardsTheLengthOnlyIfTheyDoNotCompose) {
  // Alpha and three marks compose to U+1F82.
  const std::u32string decomposed = U"\u03B1\u0313\u0300\u0345";
  EXPECT_EQ(normalise_name(to_utf8(decomposed + decomposed), 2).value(), "\u1F82\u1F82");
  EXPECT_TRUE(normalise_name(to_utf8(decomposed + std::u32string(9, U'\u0350')), 10));
  for (const size_t mark_count : {10, 2000}) {
    EXPECT_EQ(normalise_name(to_utf8(decomposed + std::u32string(mark_count, U'\u0350')), 10)
                  .error()
                  .message,
              "A name can be at most 10 characters long.");
  }
}

}  // namespace
}  // namespace race2048
