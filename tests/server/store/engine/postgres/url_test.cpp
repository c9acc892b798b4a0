#include "server/store/engine/postgres/url.h"

#include <gmock/gmock.h>

namespace race2048::server {
namespace {

TEST(PostgresUrls, AreReadAsPeopleTypeThemAndNamedWithoutThePassword) {
  for (const char* input :
       {"postgresql://racer:hunter2@db:5432/races", " POSTGRES://racer:hun%40ter2@db/races\r\n",
        "postgresql://db/races?user=me@corp&password=hunter2"}) {
    const auto url = parse_postgres_url(input);
    ASSERT_TRUE(url) << input;
    EXPECT_EQ(url->name, "races on db");
  }
}

TEST(PostgresUrls, OneWhosePasswordCouldBeTakenForSomethingElseIsRefusedWithoutQuotingIt) {
  for (const char* input :
       {"postgresql://racer:x@hunter2@db/races", "postgresql://racer:12/hunter2@db/races",
        "postgresql://racer:hunter2/races", "postgresql://racer:hunter2%@db/races",
        "postgresql://db?password=x@hunter2", "postgresql://db/races?password=x&hunter2",
        "postgresql://racer@db/races;Password=hunter2", "postgresql://racer%3Ahunter2@db/races",
        "host=db password=hunter2", "mysql://racer:hunter2@db/races", "postgresql", ""}) {
    const auto url = parse_postgres_url(input);
    ASSERT_FALSE(url) << input;
    EXPECT_THAT(url.error().message, testing::Not(testing::HasSubstr("hunter2")));
  }
}

}  // namespace
}  // namespace race2048::server
