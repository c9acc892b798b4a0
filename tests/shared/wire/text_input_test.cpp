#include <gmock/gmock.h>

#include "shared/wire/address.h"
#include "shared/wire/invite.h"
#include "shared/wire/names.h"

namespace race2048 {
namespace {

TEST(Names, AreTrimmedAndComposed) {
  EXPECT_EQ(*normalise_name("\uFEFF  Zoe\u0308 \t\u3000Lee\r\n", 24), "Zo\u00EB Lee");
}

TEST(Names, WorkInAnyScriptAndAreCountedInCharacters) {
  for (const char* name : {"さくら", "张伟", "김민준", "Владимир", "محمد", "अर्जुन", "🐼"}) {
    EXPECT_EQ(*normalise_name(name, 8), name);
  }
  EXPECT_THAT(normalise_name("123456789", 8).error().message, testing::HasSubstr("at most 8"));
}

TEST(Names, MustBeVisibleAndPrintable) {
  using namespace std::string_literals;
  for (const std::string& name : {""s, "  "s, "\u200B"s, "\u3164"s, "\u2800"s, "a\x1b[2J"s, "a\0b"s,
                                  "a\xE2\x80\xAE"s, "a\u0085"s, "cut\xE3\x81"s}) {
    EXPECT_FALSE(normalise_name(name, 24)) << testing::PrintToString(name);
  }
}

TEST(Names, ShareAKeyAcrossCaseWidthSpacingAndInvisibleCharacters) {
  for (const char* variant : {"MAPLE", "ｍａｐｌｅ", "ma ple", "map\u200Ble"}) {
    EXPECT_EQ(make_name_key(variant), "maple");
  }
  EXPECT_EQ(make_name_key("Straße"), make_name_key("STRASSE"));
  EXPECT_NE(make_name_key("Zoë"), make_name_key("Zoe"));
}

TEST(Addresses, ParsingIgnoresCaseWidthAndWhitespace) {
  for (const char* input : {"den:2000", " DEN:2000\r\n", "den : 2000", "ｄｅｎ：２０００"}) {
    EXPECT_EQ(*parse_address(input), (Address{"den", 2000})) << input;
  }
  EXPECT_EQ(*parse_address("10.0.0.7"), (Address{"10.0.0.7", kDefaultPort}));
}

TEST(Addresses, RoundTripThroughFormatting) {
  for (const Address& address : {Address{"den", kDefaultPort}, Address{"10.0.0.7", 1},
                                 Address{"::1", kDefaultPort}, Address{"fe80::1", 2000}}) {
    EXPECT_EQ(*parse_address(format_address(address)), address);
  }
}

TEST(Addresses, ParseErrorsNameTheCause) {
  for (const char* input : {"den:", "den:0", "den:65536", "den:http", "den:-1"}) {
    EXPECT_THAT(parse_address(input).error().message, testing::HasSubstr("port")) << input;
  }
  for (const char* input : {"", ":2000", "my laptop", "10.0.0.7 2000", "http://den", "a;b"}) {
    EXPECT_THAT(parse_address(input).error().message, testing::HasSubstr("looks like")) << input;
  }
}

TEST(Invites, ParsingIgnoresSchemeCaseAndSeparators) {
  for (const char* input : {"den:4000/r/KQ7MXB", " DEN:4000/R/kq7mxb\r\n",
                            "http://den:4000/r/KQ7-MXB/", "race2048://den:4000/r/ＫＱ７ ＭＸＢ"}) {
    EXPECT_EQ(format_invite(*parse_invite(input)), "den:4000/r/KQ7MXB") << input;
  }
  EXPECT_EQ(parse_invite("[::1]:4000")->code, "");
  for (const char* input :
       {"den/r/", "den/r/KQ7MX", "den/r/KQ7MXO", "/r/KQ7MXB", "my laptop", "den/x/KQ7MXB", ""}) {
    EXPECT_FALSE(parse_invite(input)) << input;
  }
}

TEST(Sites, AreNormalisedToTheOriginHeaderForm) {
  EXPECT_EQ(*parse_base_url(" HTTPS://Race.Example.org:443/ "), "https://race.example.org");
  EXPECT_EQ(*parse_base_url("http://[::1]:2048"), "http://[::1]:2048");
  for (const char* input : {"", "race.example.org", "ftp://den", "https://den/race", "http://:80",
                            "https://[x:1]:443/"})
    EXPECT_FALSE(parse_base_url(input)) << input;
}

}  // namespace
}  // namespace race2048
