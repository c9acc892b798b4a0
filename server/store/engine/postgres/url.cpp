#include "server/store/engine/postgres/url.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <libpq-fe.h>

#include <algorithm>
#include <map>
#include <memory>
#include <sstream>

#include "shared/wire/text.h"

namespace race2048::server {
namespace {

// Empty if libpq cannot parse `url`. libpq's error is discarded, since it would quote the URL.
std::map<std::string, std::string> parse_connection_options(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  std::map<std::string, std::string> parts;
  for (const auto* option = options.get(); option != nullptr && option->keyword != nullptr;
       ++option)
    parts[option->keyword] = option->val != nullptr ? option->val : "";
  return parts;
}

}  // namespace

Result<PostgresUrl> parse_postgres_url(std::string_view input) {
  const std::string url = boost::trim_copy(std::string(strip_bom(input)));
  const std::string scheme = boost::to_lower_copy(url.substr(0, url.find(':')));
  const std::string rest = url.substr(scheme.size());
  if ((scheme != "postgresql" && scheme != "postgres") || !rest.starts_with("://")) {
    return Failure{"This must be a URL that starts with postgresql://."};
  }
  auto parts = parse_connection_options(scheme + rest);
  const bool is_unparsable = parts.empty();
  // A misplaced or unescaped delimiter makes libpq parse part of the password as the user, host,
  // port or database name, all of which its error messages quote.
  const size_t userinfo_end = rest.find_first_of("@/", 3);
  const bool is_ambiguous =
      (parts["host"] + parts["dbname"]).find_first_of("@=") != std::string::npos ||
      parts["user"].find_first_of(":=") != std::string::npos ||
      parts["port"].find_first_not_of("0123456789,") != std::string::npos ||
      (userinfo_end != std::string::npos && rest[userinfo_end] == '@' &&
       rest.find('?') < userinfo_end);
  if (is_unparsable || is_ambiguous) {
    return Failure{
        "This URL cannot be read. Its form is USER:PASSWORD@HOST:PORT/NAME?OPTION=VALUE, and a "
        "password needs %40 for @, %2F for /, %3F for ? and %25 for %."};
  }
  const std::string name = (parts["dbname"].empty() ? "PostgreSQL" : parts["dbname"]) + " on " +
                           (parts["host"].empty() ? "this machine" : parts["host"]);
  return PostgresUrl{scheme + rest, get_printable_prefix(name, name.size())};
}

std::string redact_secrets(const std::string& message) {
  std::string redacted;
  std::istringstream lines(message);
  for (std::string line; std::getline(lines, line);) {
    const size_t url = line.contains('@') ? line.find("://") : std::string::npos;
    const size_t secret_start = std::min(url, line.find("password="));
    redacted += line.substr(0, secret_start) + (secret_start != std::string::npos ? "..." : "");
    if (!lines.eof()) redacted += '\n';
  }
  return redacted;
}

}  // namespace race2048::server
