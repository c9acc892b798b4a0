#include "server/web/routes.h"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>
#include <format>

#include "server/web/api.h"
#include "server/web/assets.h"
#include "server/web/client_config.h"
#include "server/web/metrics.h"
#include "shared/report/qr.h"

namespace race2048::server {
namespace {

constexpr std::string_view kApiPrefix = "/api/";
constexpr size_t kMaxQrUrlBytes = 2 * limits::kMaxAddressLength;

const char* get_content_type(std::string_view path) {
  return path.ends_with(".js")    ? "text/javascript; charset=utf-8"
         : path.ends_with(".css") ? "text/css; charset=utf-8"
         : path.ends_with(".svg") ? "image/svg+xml"
                                  : "text/html; charset=utf-8";
}

// These paths are routed on the client.
bool is_page_path(std::string_view path) {
  const std::string_view section = path.substr(0, path.find('/', 1));
  return std::ranges::contains(std::array{"", "/r", "/solo", "/leaderboard", "/player", "/watch"},
                               section);
}

WebReply make_qr_reply(std::string_view url) {
  const auto code = url.starts_with("http") && url.size() <= kMaxQrUrlBytes
                        ? QrCode::encode_text(std::string(url))
                        : std::nullopt;
  if (!code) {
    return make_text_reply(
        400, std::format("The query string must be an http or https URL of at most {} bytes.",
                         kMaxQrUrlBytes));
  }
  return {.content_type = get_content_type(".svg"), .body = code->to_svg()};
}

std::string normalize_path(std::string_view target) {
  std::string path = boost::to_lower_copy(std::string(target.substr(0, target.find('?'))));
  if (path.ends_with('/')) path.pop_back();
  return path;
}

}  // namespace

bool is_dynamic_target(std::string_view target) {
  const std::string path = normalize_path(target);
  return path.starts_with(kApiPrefix) || path == "/qr.svg" || path == "/metrics";
}

WebReply make_refusal_reply(std::string_view target, unsigned status, std::string_view reason) {
  return normalize_path(target).starts_with(kApiPrefix) ? make_api_error_reply(status, reason)
                                                        : make_text_reply(status, reason);
}

Route route_request(std::string_view target, const Hub& hub) {
  const size_t query_start = std::min(target.find('?'), target.size());
  const std::string_view query = target.substr(std::min(query_start + 1, target.size()));
  std::string path = normalize_path(target);
  if (is_page_path(path)) path = "/index.html";

  const std::span<const Asset> assets = get_page_assets();
  if (const auto asset = std::ranges::find(assets, path, &Asset::path); asset != assets.end())
    return WebReply{200, get_content_type(path), std::string(asset->body), std::string(asset->hash),
                    asset->gzipped};
  if (path.starts_with(kApiPrefix))
    return route_api(std::string_view(path).substr(kApiPrefix.size()), query);
  if (path == "/catalogue.js") {
    static const std::string client_config = generate_client_config();
    return WebReply{200, get_content_type(path), client_config};
  }
  if (path == "/qr.svg") return make_qr_reply(query);
  if (path == "/metrics")
    return WebReply{200, "text/plain; version=0.0.4; charset=utf-8", format_metrics(hub)};
  if (path == "/healthz") {
    return hub.has_write_failure()
               ? WebReply{.status = 503, .body = hub.describe_write_failure() + '\n'}
               : WebReply{.body = "ok\n"};
  }
  if (path == kSocketPath) {
    return WebReply{.status = 426,
                    .body = "This is a WebSocket. A proxy must pass on the Upgrade header.\n"};
  }
  return WebReply{.status = 404, .body = "There is no such page. The game is at /\n"};
}

bool is_origin_allowed(std::string_view origin, std::string_view host,
                       std::string_view public_url) {
  const std::string lowercase_origin = boost::to_lower_copy(std::string(origin));
  const std::string lowercase_host = boost::to_lower_copy(std::string(host));
  return lowercase_origin.empty() || lowercase_origin == public_url ||
         lowercase_origin == "http://" + lowercase_host ||
         lowercase_origin == "https://" + lowercase_host;
}

}  // namespace race2048::server
