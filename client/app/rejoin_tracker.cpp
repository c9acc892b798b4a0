#include "client/app/rejoin_tracker.h"

#include <utility>

#include "client/profile/rejoin_record.h"

namespace race2048::client {

std::optional<ConnectIntent> RejoinTracker::load_intent() const {
  const auto record = read_rejoin_record(profile_);
  if (!record) return std::nullopt;
  return ConnectIntent{.kind = ConnectIntent::Kind::Rejoin,
                       .server = record->server,
                       .server_id = record->server_id,
                       .hosting = record->hosting};
}

void RejoinTracker::track_connection(ConnectionController& connection) {
  const Session& session = connection.get_session();
  if (session.get_room() == nullptr || session.get_room()->options().mode() == pb::MODE_SOLO) {
    if (has_membership()) remove_record();
    return;
  }
  if (std::exchange(saved_race_number_, session.get_race_generation()) ==
      session.get_race_generation())
    return;
  write_rejoin_record(
      profile_,
      {session.get_welcome()->server_id(),
       connection.get_intent().server ? std::optional(connection.get_address()) : std::nullopt,
       connection.get_intent().kind == ConnectIntent::Kind::OpenRoom ||
           connection.get_intent().hosting});
}

void RejoinTracker::remove_record() {
  saved_race_number_.reset();
  remove_rejoin_record(profile_);
}

}  // namespace race2048::client
