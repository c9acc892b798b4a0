#include "client/app/admin_client.h"

#include <utility>

namespace race2048::client {

void AdminClient::poll_claims(Instant now) {
  if (now < next_poll_time_ || ban_listing_) return;
  next_poll_time_ = now + kPollInterval;
  send_command({}, {});
}

const pb::HostReport::Claim* AdminClient::find_due_claim(Instant now) const {
  for (const pb::HostReport::Claim& claim : report_.claims()) {
    const auto due_time = claim_due_times_.find(claim.code());
    if (due_time == claim_due_times_.end() || now >= due_time->second) return &claim;
  }
  return nullptr;
}

void AdminClient::defer_claim(const std::string& code, Instant now) {
  claim_due_times_[code] = now + std::chrono::minutes(1);
}

void AdminClient::send_command(pb::HostCommand command, Session::ResponseCallback callback) {
  send_with_token(std::move(command),
                  [this, callback = std::move(callback)](const pb::Response& response) {
                    if (response.has_host()) {
                      report_ = response.host();
                      has_report_ = true;
                      // The command may have shifted the offsets of a listing in progress.
                      ban_listing_ = std::make_shared<BanListing>();
                      add_ban_page(report_);
                    }
                    if (callback) callback(response);
                  });
}

void AdminClient::send_with_token(pb::HostCommand command, Session::ResponseCallback callback) {
  command.set_token(get_token_());
  session_.send_host_command(command, std::move(callback));
}

void AdminClient::add_ban_page(const pb::HostReport& page) {
  ban_listing_->names.insert(page.banned().begin(), page.banned().end());
  ban_listing_->next_offset += page.banned_size();
  if (!page.more_banned() || page.banned().empty()) {
    banned_names_ = std::move(ban_listing_->names);
    ban_listing_.reset();
    return;
  }
  pb::HostCommand command;
  command.set_banned_offset(ban_listing_->next_offset);
  send_with_token(command, [this, listing = ban_listing_](const pb::Response& response) {
    if (listing != ban_listing_) return;
    response.has_host() ? add_ban_page(response.host()) : ban_listing_.reset();
  });
}

}  // namespace race2048::client
