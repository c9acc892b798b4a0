// AppController::execute_action: the effect of each AppAction.
#include "client/app/app_controller.h"
#include "client/ui/platform/shell.h"
#include "shared/wire/errors.h"

namespace race2048::client {

struct AppController::ActionExecutor {
  AppController& controller;
  AppState& state = controller.state_;
  ConnectionController* connection = controller.connection_.get();
  AdminClient* admin_client =
      state.admin_client != nullptr ? controller.admin_client_.get() : nullptr;
  Instant now = Clock::now();

  // A response handler that shows an error as a notification, then calls `on_response`.
  Session::ResponseCallback make_error_notifier(Session::ResponseCallback on_response = {}) const {
    return [&notifications = state.notifications,
            on_response = std::move(on_response)](const pb::Response& response) {
      if (response.has_error())
        notifications.show_text(translate_error(response.error()), Clock::now());
      if (on_response) on_response(response);
    };
  }

  void schedule_update(Instant deadline) const {
    controller.next_deadline_ = std::min(controller.next_deadline_, deadline);
  }

  void operator()(const action::OpenRoute& action) const {
    controller.handle_navigation_event(action);
  }
  void operator()(action::CloseRoute action) const { controller.handle_navigation_event(action); }
  void operator()(action::ToggleHelp action) const { controller.handle_navigation_event(action); }
  void operator()(const action::OpenReplay& action) const {
    controller.handle_navigation_event(action);
  }
  void operator()(const action::DownloadReplay& action) const {
    if (connection == nullptr) return;
    controller.handle_navigation_event(action::OpenReplay{
        OpenedReplay::load_from_server(connection->get_session(), action.race_id, action.player_id),
        action.purpose});
  }

  void operator()(const action::Connect& action) const { controller.connect(action.intent); }
  void operator()(action::RetryConnection) const { controller.retry_connection(); }
  void operator()(action::ReturnHome) const { controller.return_home(); }
  void operator()(action::LeaveRoom) const {
    const bool returns_to_room_list = connection != nullptr &&
                                      connection->get_session().is_online() &&
                                      connection->get_intent().kind == ConnectIntent::Kind::Browse;
    returns_to_room_list ? connection->get_session().leave_room({}) : controller.return_home();
  }

  void operator()(const action::SendRequest& action) const {
    if (connection == nullptr) return;
    action.send(connection->get_session(),
                action.shows_error ? make_error_notifier(action.on_response) : action.on_response);
  }
  void operator()(const action::SendMove& action) const {
    if (connection == nullptr) return;
    Session& session = connection->get_session();
    action.on_result(action.direction ? session.submit_move(*action.direction, now)
                                      : session.submit_undo(now));
  }
  void operator()(const action::SendHostCommand& action) const {
    if (admin_client == nullptr) return;
    admin_client->send_command(
        action.command,
        make_error_notifier([on_response = action.on_response](const pb::Response&) {
          if (on_response) on_response();
        }));
  }
  void operator()(const action::FetchLeaderboardRows& action) const {
    if (connection == nullptr) return;
    schedule_update(action.pages->request_rows(connection->get_session(), action.first_row,
                                               action.end_row, now));
  }
  void operator()(action::PollClaims) const {
    if (admin_client == nullptr) return;
    admin_client->poll_claims(now);
    schedule_update(now + AdminClient::kPollInterval);
  }
  void operator()(const action::DeferClaim& action) const {
    if (admin_client != nullptr) admin_client->defer_claim(action.code, now);
  }
  void operator()(action::ClaimName) const {
    if (connection != nullptr) connection->claim_name();
  }
  void operator()(action::OpenRoom) const {
    if (connection != nullptr)
      connection->open_room(state.get_settings().room, make_error_notifier());
  }
  void operator()(action::QuickJoin) const {
    if (connection != nullptr) connection->join_any_room(make_error_notifier());
  }
  void operator()(const action::PlaySolo& action) const {
    if (connection != nullptr) connection->play_solo(action.options);
  }
  void operator()(action::SetMuted action) const {
    if (connection != nullptr)
      connection->get_session().get_chat().set_muted(action.player_id, action.is_muted);
  }

  void operator()(const action::SetName& action) const {
    std::ignore = controller.set_name(action.name);
  }
  void operator()(const action::ChangeSettings& action) const {
    state.settings_store.update(action.edit);
  }
  void operator()(action::DismissSettingsError) const { state.settings_store.clear_error(); }
  void operator()(const action::ChangeViewState& action) const { action.edit(state.view); }
  void operator()(const action::ShowNotification& action) const {
    state.notifications.show_text(action.text, now);
  }
  void operator()(action::ShowNewChatLine) const {
    if (connection != nullptr)
      state.notifications.show_new_chat_line(connection->get_session().get_chat(), now);
  }

  void operator()(action::PlaySound action) const {
    const int volume = state.get_settings().volume;
    if (volume > 0) controller.services_.play_sound(action.sound, volume / 100.0);
  }
  void operator()(const action::CopyText& action) const { ui::copy_to_clipboard(action.text); }
  void operator()(const action::SaveReplay& action) const {
    action.on_result(action.replay->save_to_directory(state.profile.directory / "replays"));
  }
  void operator()(action::Quit) const { ui::request_quit(); }
};

void AppController::execute_action(const AppAction& action) {
  std::visit(ActionExecutor{*this}, action);
}

void AppController::execute_all(const AppActions& actions) {
  for (const AppAction& action : actions) execute_action(action);
}

}  // namespace race2048::client
