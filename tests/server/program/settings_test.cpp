#include "server/program/settings.h"

#include <gmock/gmock.h>

namespace race2048::server {
namespace {

TEST(ServerConfig, ReadsAFileAsEditorsSaveItWithPathsRelativeToItsDirectory) {
  ServerSettings settings;
  const std::string text =
      "\xEF\xBB\xBF# Ours\r\n  Name = \"熊猫\"\r\nMAX-MOVES-PER-SECOND=99 \r\ndata_dir = "
      "'data'\r\nport = 1";
  ASSERT_TRUE(read_config(text, "/etc/race/server.toml", settings, {"port"}));
  EXPECT_EQ(settings.config.name, "熊猫");
  EXPECT_EQ(settings.config.max_moves_per_second, 99);
  EXPECT_EQ(settings.config.data_dir, "/etc/race/data");
  EXPECT_EQ(settings.port, kDefaultPort);
}

TEST(ServerConfig, AnErrorNamesItsLineAndKey) {
  for (const auto& [text, expected_error] : std::vector<std::pair<std::string, std::string>>{
           {"\nprot = 1", "line 2, prot: There is no such setting"},
           {"port = 65536", "line 1, port: This must be a whole number from 0 to 65535"},
           {"port = 4294967297", "line 1, port:"},
           {"port = 80.5", "line 1, port:"},
           {"port = 1\nPort = 2", "line 2, Port: This is set twice"},
           {"port = 1\nport = 2", "line 2, port:"},
           {"\r\n\r\nname = den\r\n", "line 3, name:"},
           {"name = 7", "line 1, name: This must be text"},
           {R"(name = "a\u001b")", "line 1, name: A name can hold only printable"},
           {"bind = 'everywhere'", "line 1, bind:"},
           {"discovery = 'no'", "line 1, discovery: This must be true or false"},
           {"[server]\nport = 1", "line 1, server: There is no such setting"},
           {std::string("p\0o\0", 4), "Save it as UTF-8"},
       }) {
    ServerSettings settings;
    const Status read = read_config(text, "server.toml", settings, {"port"});
    ASSERT_FALSE(read) << text;
    EXPECT_THAT(read.error().message, testing::HasSubstr(expected_error));
  }
}

}  // namespace
}  // namespace race2048::server
