// Sends host commands, for a window that is connected to its own profile's server.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "client/model/session.h"

namespace race2048::client {

class AdminClient {
 public:
  static constexpr Millis kPollInterval{2000};

  AdminClient(Session& session, std::function<std::string()> get_token)
      : session_(session), get_token_(std::move(get_token)) {}

  // Requests a new report, at most once per kPollInterval.
  void poll_claims(Instant now);
  // A claim that is not deferred at `now`, or null.
  const pb::HostReport::Claim* find_due_claim(Instant now) const;
  // Hides the claim from find_due_claim for a minute.
  void defer_claim(const std::string& code, Instant now);
  void send_command(pb::HostCommand command, Session::ResponseCallback callback);

  bool has_report() const { return has_report_; }
  const pb::HostReport& get_report() const { return report_; }
  bool is_banned(const std::string& name) const { return banned_names_.contains(name); }

 private:
  // Pages of the ban list, from the first to the newest received.
  struct BanListing {
    std::set<std::string> names;
    uint32_t next_offset = 0;
  };

  void send_with_token(pb::HostCommand command, Session::ResponseCallback callback);
  // Adds `page` to `ban_listing_`, then requests the next page or publishes the list.
  void add_ban_page(const pb::HostReport& page);

  Session& session_;  // Destroyed first, with the callbacks that capture `this`.
  std::function<std::string()> get_token_;
  pb::HostReport report_;
  bool has_report_ = false;
  std::set<std::string> banned_names_;
  std::shared_ptr<BanListing> ban_listing_;  // Null unless a page is pending.
  Instant next_poll_time_;
  std::map<std::string, Instant> claim_due_times_;  // By claim code.
};

}  // namespace race2048::client
