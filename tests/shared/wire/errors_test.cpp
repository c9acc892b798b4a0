#include "shared/wire/errors.h"

#include <gtest/gtest.h>

#include <set>

#include "shared/wire/names.h"

namespace race2048 {
namespace {

pb::Error make_name_too_long_error() {
  return make_error(pb::ERROR_INVALID_ARGUMENT, normalise_name("abcd", 3).error());
}

TEST(Errors, AnErrorCarriesItsIdItsArgumentsAndEnglishText) {
  const pb::Error error = make_name_too_long_error();
  EXPECT_EQ(error.message(), "A name can be at most 3 characters long.");
  EXPECT_EQ(error.localized().id(), "name.too_long");
  ASSERT_EQ(error.localized().arguments_size(), 1);
  EXPECT_EQ(error.localized().arguments(0).count(), 3);
}

TEST(Errors, TranslationUsesTheIdAndNotTheEnglishText) {
  pb::Error error = make_name_too_long_error();
  error.set_message("Reworded by a later server.");
  EXPECT_EQ(translate_error(error), "A name can be at most 3 characters long.");
}

TEST(Errors, AnUnknownIdFallsBackToTheEnglishText) {
  pb::Error error = make_error(pb::ERROR_UNSUPPORTED, "From a later server.");
  error.mutable_localized()->set_id("not.in_this_version");
  EXPECT_EQ(translate_error(error), "From a later server.");
}

TEST(Errors, EveryMessageHasAUniqueIdAndFormatsWithAnyArgumentCount) {
  std::set<std::string_view> ids;
  for (const CatalogEntry& entry : kMessageCatalog) {
    EXPECT_TRUE(ids.insert(entry.id).second) << entry.id;
    for (const size_t argument_count : {0, 1, 100}) {
      const LocalizedMessage message{*MessageId::find(entry.id),
                                     std::vector<Count>(argument_count)};
      EXPECT_FALSE(translate_message(message).contains('{')) << entry.id;
    }
  }
}

}  // namespace
}  // namespace race2048
