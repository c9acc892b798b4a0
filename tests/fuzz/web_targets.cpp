// Fuzz targets for request targets and WebSocket messages, after Beast has parsed them.
#include <nlohmann/json.hpp>

#include "server/web/json.h"
#include "server/web/routes.h"
#include "shared/wire/invite.h"
#include "shared/wire/text.h"
#include "tests/fuzz/targets.h"
#include "tests/support/simulation.h"

namespace race2048 {
namespace {

void fuzz_web_input(std::string_view input) {
  static Simulation simulation;
  const server::Route found = server::route_request(input, simulation.get_hub());
  if (const auto* reply = std::get_if<server::WebReply>(&found))
    require_true(std::string_view(reply->content_type) != server::kJsonType ||
                 nlohmann::json::accept(reply->body));
  if (const auto base_url = parse_base_url(input))
    require_true(is_printable(*base_url) && *parse_base_url(*base_url) == *base_url);

  pb::ClientMessage message;
  const Status status = server::read_json(input, message);
  require_true(status || is_printable(status.error().message));
}

}  // namespace

std::vector<FuzzTarget> get_web_targets() {
  return {{"web_input",
           fuzz_web_input,
           {"/api/leaderboard?list=timed&minutes=1&period=week&bots=0&format=csv&limit=%35",
            "/api/replays/00112233445566778899aabbccddeeff.r2048",
            "/qr.svg?http://den:2048/r/KQ7MXB", "https://[::1]:443/",
            R"({"move":{"race":1,"attempt":0,"sequence":2,"direction":"DIRECTION_UP"}})",
            R"({"request":{"id":1,"signIn":{"name":"\u718a","token":"AAAA","bot":true}}})"}}};
}

}  // namespace race2048
