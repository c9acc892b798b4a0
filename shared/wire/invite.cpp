#include "shared/wire/invite.h"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>
#include <bit>

#include "shared/base/translate.h"
#include "shared/wire/names.h"

namespace race2048 {
namespace {

constexpr std::string_view kRoomCodeAlphabet = "23456789BCDFGHJKMNPQRTVWXYZ";
constexpr std::string_view kRoomPath = "/r/";

}  // namespace

std::string make_room_code(const Bytes<8>& random) {
  std::string code;
  for (auto rest = std::bit_cast<uint64_t>(random); code.size() < kRoomCodeLength;
       rest /= kRoomCodeAlphabet.size()) {
    code += kRoomCodeAlphabet[rest % kRoomCodeAlphabet.size()];
  }
  return code;
}

std::optional<std::string> parse_room_code(std::string_view input) {
  const auto normalised = normalise_name(input, 4 * kRoomCodeLength);
  std::string code = normalised ? make_name_key(*normalised) : "";
  std::erase(code, '-');
  boost::to_upper(code, std::locale::classic());
  if (code.size() != kRoomCodeLength ||
      code.find_first_not_of(kRoomCodeAlphabet) != std::string::npos) {
    return std::nullopt;
  }
  return code;
}

Result<Invite> parse_invite(std::string_view input) {
  const auto normalised = normalise_name(input, limits::kMaxAddressLength);
  const std::string folded = normalised ? make_name_key(*normalised) : "";
  std::string_view link = folded;
  for (const std::string_view scheme : {"race2048://", "http://", "https://"}) {
    if (link.starts_with(scheme)) link.remove_prefix(scheme.size());
  }
  if (link.ends_with('/')) link.remove_suffix(1);

  const size_t path_offset = link.find(kRoomPath);
  // Folding removes spaces, so a bare address is parsed from `input` to report them as an error.
  const auto address = parse_address(link.size() == folded.size() && path_offset == link.npos
                                         ? input
                                         : link.substr(0, path_offset));
  if (!address) return Failure{address.error()};
  if (path_offset == link.npos) return Invite{*address};
  const auto code = parse_room_code(link.substr(path_offset + kRoomPath.size()));
  if (!code) return Failure{tr("The link does not end in a room code, such as KQ7MXB.")};
  return Invite{*address, *code};
}

std::string format_invite(const Invite& invite) {
  return make_invite_link(format_address(invite.address), invite.code);
}

std::string make_invite_link(std::string_view server, std::string_view code) {
  return code.empty() ? std::string(server) : std::string(server).append(kRoomPath).append(code);
}

std::string make_base_url(const Address& address) {
  return "http://" + format_host_and_port(address);
}

Result<std::string> parse_base_url(std::string_view input) {
  const auto normalised = normalise_name(input, limits::kMaxAddressLength);
  std::string base_url = normalised ? make_name_key(*normalised) : "";
  if (base_url.ends_with('/')) base_url.pop_back();
  const bool secure = base_url.starts_with("https://");
  while (base_url.ends_with(secure ? ":443" : ":80")) base_url.erase(base_url.rfind(':'));
  if ((!secure && !base_url.starts_with("http://")) ||
      !parse_address(base_url.substr(base_url.find("//") + 2)))
    return Failure{
        "This must look like https://race.example.org or http://192.168.1.20:2048, with no path."};
  return base_url;
}

}  // namespace race2048
