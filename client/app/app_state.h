// Everything that a screen may read. AppController owns it, and screens get a const reference.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/app/admin_client.h"
#include "client/app/connection_controller.h"
#include "client/app/known_servers.h"
#include "client/app/notifications.h"
#include "client/app/opened_replay.h"
#include "client/profile/settings_store.h"

namespace race2048::client {

// Display choices that outlive a screen, but are not saved.
struct ViewState {
  pb::GetLeaderboard leaderboard_query;
  std::string typed_address;
  std::string invite_base_url;  // Which of the server's addresses the invitation shows.
  // When a host whom nobody has joined is shown the firewall advice.
  Instant hosting_advice_time = kNever;
  bool is_gamepad_active = false;  // The last input came from a gamepad.
};

struct AppState {
  const Profile& profile;
  SettingsStore settings_store;
  KnownServers known_servers;
  Notifications notifications;
  ViewState view;
  WallTime wall_time;  // Of the last update.

  std::optional<ConnectIntent> intent;  // Empty on the home screen.
  // Null without an intent, while the intent waits for a name, and after a `local_server_error`.
  const ConnectionController* connection = nullptr;
  // Null unless the intent has completed on this profile's own server.
  const AdminClient* admin_client = nullptr;
  std::optional<std::string> local_server_error;
  // A persistent problem: the connection is interrupted, or the server cannot save.
  std::optional<std::string> alert;
  std::optional<pb::SoloGame> saved_solo;     // The game that "Continue solo" resumes.
  std::shared_ptr<const OpenedReplay> ghost;  // The replay being raced against.

  const Settings& get_settings() const { return settings_store.get_settings(); }
  // The chosen name, or a suggestion if there is none.
  std::string get_player_name() const {
    return get_settings().name.empty() ? profile.get_suggested_name() : get_settings().name;
  }
  // Why the intent failed, if it did.
  std::optional<std::string> get_connection_error() const {
    return connection != nullptr ? connection->get_error() : local_server_error;
  }
};

}  // namespace race2048::client
