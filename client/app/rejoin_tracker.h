// Keeps the profile's RejoinRecord in sync with the window's room membership.
#pragma once

#include <filesystem>
#include <optional>

#include "client/app/connection_controller.h"

namespace race2048::client {

class RejoinTracker {
 public:
  explicit RejoinTracker(std::filesystem::path profile) : profile_(std::move(profile)) {}

  // Reconnects to the room in the rejoin record, unless that has expired.
  std::optional<ConnectIntent> load_intent() const;

  bool has_membership() const { return saved_race_number_.has_value(); }
  void track_connection(ConnectionController& connection);
  // The next membership is written, even if it appears unchanged.
  void invalidate_record() { saved_race_number_.reset(); }
  void remove_record();

 private:
  std::filesystem::path profile_;
  std::optional<uint32_t> saved_race_number_;  // The record is rewritten for each race.
};

}  // namespace race2048::client
