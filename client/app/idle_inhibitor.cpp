#include "client/app/idle_inhibitor.h"

namespace race2048::client {
namespace {

bool is_needed_by_room(const ConnectionController& connection) {
  const Session& session = connection.get_session();
  if (session.get_room() == nullptr || !session.is_online() || connection.get_error()) return false;
  // Members who are away count, so that the host stays awake while their phones are locked.
  const bool has_guests = session.has_other_members() || session.get_room()->onlookers() > 0;
  return !session.has_seat() || (!connection.get_intent().server && has_guests);
}

}  // namespace

Instant IdleInhibitor::update(const ConnectionController* connection,
                              const LocalServer& local_server, Instant now) {
  if (local_server.is_hosting() && now >= next_poll_time_) {
    next_poll_time_ = now + kGuestPollInterval;
    // A sign-in that is in flight could be counted as a guest's.
    if (connection == nullptr || connection->is_intent_complete() || connection->get_error())
      has_server_guests_ = count_guests(connection, local_server) > 0;
  }
  is_active_ = has_server_guests_ || (connection != nullptr && is_needed_by_room(*connection));
  return local_server.is_hosting() ? next_poll_time_ : kNever;
}

size_t count_guests(const ConnectionController* connection, const LocalServer& local_server) {
  const bool is_signed_in_locally = connection != nullptr && !connection->get_intent().server &&
                                    connection->get_session().get_own_player() != nullptr;
  const size_t player_count = local_server.get_player_count();
  return is_signed_in_locally && player_count > 0 ? player_count - 1 : player_count;
}

}  // namespace race2048::client
