// What a screen can request. Screens return actions, and AppController executes them.
#pragma once

#include <filesystem>
#include <functional>
#include <variant>
#include <vector>

#include "client/app/connect_intent.h"
#include "client/app/opened_replay.h"
#include "client/app/route.h"
#include "client/model/leaderboard_pages.h"
#include "client/profile/settings.h"
#include "client/ui/platform/sound.h"

namespace race2048::client {

struct ViewState;

// An `on_result` callback runs during execution, so it may refer to the screen. An `on_response`
// callback runs when the server answers, and must not: the screen may have been destroyed.
namespace action {

// Navigation.

// Opens a page, a player's page or the name editor. Other routes follow from the session.
struct OpenRoute {
  Route route;
};
// Closes the current route, which reveals the one below it.
struct CloseRoute {};
struct ToggleHelp {};
struct OpenReplay {
  std::shared_ptr<const OpenedReplay> replay;
  ReplayPurpose purpose = ReplayPurpose::Watch;
};
// Starts the download, then acts as OpenReplay.
struct DownloadReplay {
  std::string race_id;
  uint64_t player_id = 0;
  ReplayPurpose purpose = ReplayPurpose::Watch;
};

// The connection.

struct Connect {
  ConnectIntent intent;
};
struct RetryConnection {};
struct LeaveRoom {};
struct ReturnHome {};

// Requests to the server. They are ignored if there is no connection.

// See make_request and make_query.
struct SendRequest {
  std::function<void(Session&, Session::ResponseCallback)> send;
  Session::ResponseCallback on_response;
  bool shows_error = true;  // As a notification.
};
struct SendMove {
  std::optional<Direction> direction;  // Empty for an undo.
  std::function<void(InputResult)> on_result;
};
struct SendHostCommand {
  pb::HostCommand command;
  std::function<void()> on_response;
};
// This and PollClaims also schedule the update in which they are next due.
struct FetchLeaderboardRows {
  std::shared_ptr<LeaderboardPages> pages;
  size_t first_row = 0;
  size_t end_row = 0;
};
struct PollClaims {};
struct DeferClaim {
  std::string code;
};
struct ClaimName {};
struct OpenRoom {};
struct QuickJoin {};
struct PlaySolo {
  RaceOptions options;
};
struct SetMuted {
  uint64_t player_id = 0;
  bool is_muted = false;
};

// Local state.

struct SetName {
  std::string name;
};
struct ChangeSettings {
  std::function<void(Settings&)> edit;
};
struct DismissSettingsError {};
struct ChangeViewState {
  std::function<void(ViewState&)> edit;
};
struct ShowNotification {
  std::string text;
};
// For screens without a chat panel: shows a newly received chat line as a notification.
struct ShowNewChatLine {};

// The platform.

struct PlaySound {
  ui::Sound sound;
};
struct CopyText {
  std::string text;
};
struct SaveReplay {
  std::shared_ptr<const OpenedReplay> replay;
  std::function<void(const Result<std::filesystem::path>&)> on_result;
};
struct Quit {};

}  // namespace action

using AppAction =
    std::variant<action::OpenRoute, action::CloseRoute, action::ToggleHelp, action::OpenReplay,
                 action::DownloadReplay, action::Connect, action::RetryConnection,
                 action::LeaveRoom, action::ReturnHome, action::SendRequest, action::SendMove,
                 action::SendHostCommand, action::FetchLeaderboardRows, action::PollClaims,
                 action::DeferClaim, action::ClaimName, action::OpenRoom, action::QuickJoin,
                 action::PlaySolo, action::SetMuted, action::SetName, action::ChangeSettings,
                 action::DismissSettingsError, action::ChangeViewState, action::ShowNotification,
                 action::ShowNewChatLine, action::PlaySound, action::CopyText, action::SaveReplay,
                 action::Quit>;
using AppActions = std::vector<AppAction>;

// Calls a request method of Session, as in make_request(&Session::set_ready, true).
template <class Method, class... Arguments>
action::SendRequest make_request(Method method, const Arguments&... arguments) {
  return {[=](Session& session, Session::ResponseCallback on_response) {
    (session.*method)(arguments..., std::move(on_response));
  }};
}

// A request whose `on_response` handles errors itself.
template <class Method, class Query>
action::SendRequest make_query(Method method, const Query& query,
                               Session::ResponseCallback on_response) {
  return {make_request(method, query).send, std::move(on_response), false};
}

}  // namespace race2048::client
