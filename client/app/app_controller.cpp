#include "client/app/app_controller.h"

#include <cassert>
#include <utility>

#include "client/ui/platform/shell.h"
#include "shared/wire/names.h"

namespace race2048::client {
namespace {

using Kind = ConnectIntent::Kind;

constexpr Millis kCloseTimeout{1000};
constexpr Millis kHostingAdviceDelay{30000};

}  // namespace

AppController::AppController(Profile profile, PlatformServices services)
    : profile_(std::move(profile)), services_(std::move(services)) {
  state_.view.leaderboard_query.set_viewer_key(profile_.identity.get_public_key());
}

void AppController::update() {
  state_.wall_time = get_wall_time();
  if (!profile_.lock) return;
  if (connection_) update_connection();
  update_saved_solo();
  const bool is_interrupted = connection_ && connection_->get_remote_session().get_interruption();
  state_.known_servers.update(!state_.intent || state_.intent->kind == Kind::Leaderboard ||
                              is_interrupted);
  if (is_interrupted) update_fallback_address();
  // Another process that holds this profile's data has a new host token after a restart.
  const bool has_reconnected = std::exchange(was_interrupted_, is_interrupted) && !is_interrupted;
  if (has_reconnected && state_.admin_client != nullptr) local_server_.find_address();

  handle_navigation_event(StateUpdated());
  start_ghost_race_if_loaded();
  state_.alert = get_alert();
  next_deadline_ = idle_inhibitor_.update(connection_.get(), local_server_, Clock::now());
}

void AppController::handle_navigation_event(const NavigationEvent& event) {
  Navigation next = apply_navigation_event(navigation_, event, get_route_inputs());
  if (!profile_.lock && !next.replay) {
    if (!acquire_profile()) return;
    next = apply_navigation_event(next, IntentEnded(), get_route_inputs());
  }
  navigation_ = std::move(next);
}

bool AppController::acquire_profile() {
  const Result<bool> acquired = profile_.try_acquire();
  if (!acquired) {
    state_.notifications.show_text(acquired.error().message, Clock::now());
    return false;
  }
  if (!*acquired) {
    ui::request_quit();
    return false;
  }
  state_.view.leaderboard_query.set_viewer_key(profile_.identity.get_public_key());
  // Another window may have changed the settings meanwhile.
  state_.settings_store = SettingsStore(profile_, services_.locale_directory);
  return true;
}

RouteInputs AppController::get_route_inputs() const {
  RouteInputs inputs{.now = Clock::now(), .has_name = !state_.get_settings().name.empty()};
  if (state_.intent) inputs.intent_kind = state_.intent->kind;
  if (!connection_) return inputs;
  const Session& session = connection_->get_session();
  inputs.is_connection_usable = !connection_->get_error();
  inputs.is_intent_complete = connection_->is_intent_complete();
  inputs.is_name_rejected = connection_->get_name_error() != nullptr;
  inputs.has_room = session.get_room() != nullptr;
  inputs.has_lobby = inputs.has_room && !session.get_room()->code().empty();
  inputs.has_race = session.get_race() != nullptr;
  inputs.is_racing = session.is_racing();
  inputs.is_series_complete = inputs.has_room && is_series_complete(*session.get_room());
  inputs.race_number = session.get_race_generation();
  return inputs;
}

Status AppController::set_name(std::string_view name) {
  const auto cleaned_name = normalise_name(name, limits::kMaxPlayerNameLength);
  if (!cleaned_name) return Failure{cleaned_name.error()};
  state_.settings_store.update([&](Settings& settings) { settings.name = *cleaned_name; });
  handle_navigation_event(NameSaved());
  retry_connection();
  return {};
}

void AppController::connect(const ConnectIntent& intent) {
  close_connection();
  peek_connection_.reset();
  rejoin_tracker_.invalidate_record();
  state_.intent = intent;
  state_.view.hosting_advice_time = Clock::now() + kHostingAdviceDelay;
  handle_navigation_event(IntentStarted());
  if (navigation_.is_editing_name) return;

  const bool is_hosting = intent.kind == Kind::OpenRoom || intent.hosting;
  const Result<Address> address = intent.server ? *intent.server
                                  : is_hosting  ? local_server_.start_hosting()
                                                : local_server_.open();
  if (!address) {
    state_.local_server_error = address.error().message;
    return;
  }
  connection_ = open_connection(*address, intent);
  state_.connection = connection_.get();
  if (intent.server) return;
  admin_client_ = std::make_unique<AdminClient>(connection_->get_session(), [this] {
    return local_server_.get_host_token(connection_->get_address());
  });
}

void AppController::rejoin_last_room() {
  if (const auto intent = rejoin_tracker_.load_intent()) connect(*intent);
}

std::unique_ptr<ConnectionController> AppController::open_connection(const Address& address,
                                                                     const ConnectIntent& intent) {
  assert(profile_.lock);
  return std::make_unique<ConnectionController>(network_, address, intent, profile_.identity,
                                                state_.get_player_name(),
                                                state_.get_settings().room);
}

void AppController::close_connection() {
  state_.connection = nullptr;
  state_.admin_client = nullptr;
  state_.local_server_error.reset();
  connection_.reset();
  admin_client_.reset();
}

void AppController::retry_connection() {
  if (!state_.intent) return;
  ConnectIntent intent = *state_.intent;
  // The requested room may no longer exist.
  if (intent.kind == Kind::JoinRoom && intent.code.empty() && connection_ &&
      connection_->get_name_error() == nullptr)
    intent.kind = Kind::Browse;
  connect(intent);
}

void AppController::return_home() {
  end_membership();
  close_connection();
  state_.intent.reset();
  state_.ghost.reset();
  is_peek_due_ = true;
  handle_navigation_event(IntentEnded());
}

void AppController::end_membership() {
  if (connection_ && connection_->get_session().get_room() != nullptr)
    connection_->get_session().leave_room({});
  rejoin_tracker_.remove_record();
}

Status AppController::close() {
  if (!connection_) return local_server_.stop();
  const Session& session = connection_->get_session();
  const Instant deadline = Clock::now() + kCloseTimeout;
  const auto wait_while = [&](const std::function<bool()>& predicate) {
    for (; !connection_->get_error() && predicate() && Clock::now() < deadline;
         connection_->update())
      network_.wait_until(deadline);
  };
  wait_while([&] {
    return session.is_online() && session.get_race() != nullptr &&
           session.get_race()->is_awaiting_answer();
  });

  // A race, or a room with guests, is resumed when the window next opens. Any other room is left.
  const bool has_guests =
      get_guest_count() > 0 || (!connection_->get_intent().server && session.has_other_members());
  if (rejoin_tracker_.has_membership() && (session.is_racing() || has_guests)) {
    rejoin_tracker_.invalidate_record();
    rejoin_tracker_.track_connection(*connection_);
  } else if (rejoin_tracker_.has_membership()) {
    end_membership();
    wait_while([&] { return session.get_room() != nullptr; });
  }
  return local_server_.stop();
}

void AppController::update_connection() {
  connection_->update();
  state_.admin_client = connection_->is_intent_complete() ? admin_client_.get() : nullptr;
  state_.known_servers.record_connection(*connection_);
  Session& session = connection_->get_session();
  if (const auto eviction = session.take_eviction_reason())
    state_.notifications.show_text(tr(eviction->c_str()), Clock::now());
  state_.notifications.observe_chat(session.get_chat());

  // The leaderboard opens on the list for the room's options.
  if (session.get_room() != nullptr && navigation_.page != Route(LeaderboardRoute()))
    select_leaderboard(state_.view.leaderboard_query, session.get_room()->options());
  const ConnectIntent& intent = connection_->get_intent();
  if (!intent.server && session.get_race() != nullptr)
    has_unsaved_play_ = session.is_saving_failing();
  const bool is_membership_lost = connection_->is_intent_complete()
                                      ? session.get_room() == nullptr
                                      : connection_->get_error().has_value();
  if (intent.kind == Kind::Rejoin && is_membership_lost) return return_home();
  rejoin_tracker_.track_connection(*connection_);
}

void AppController::update_fallback_address() {
  const ConnectIntent& intent = connection_->get_intent();
  std::optional<Address> address;
  if (intent.server) {
    const pb::Welcome* welcome = connection_->get_session().get_welcome();
    address = state_.known_servers.find_address(welcome != nullptr ? welcome->server_id()
                                                                   : intent.server_id);
  } else {
    // A solo game need not wait for the process that held the data: this window can open it.
    if (intent.kind == Kind::Solo) std::ignore = local_server_.open();
    // Never by discovery, in which any machine can claim the id of this profile's server.
    address = local_server_.find_address();
  }
  if (address) connection_->get_remote_session().set_fallback_address(*address);
}

void AppController::update_saved_solo() {
  if (state_.intent) return;
  if (std::exchange(is_peek_due_, false) && local_server_.has_data()) {
    if (const auto address = local_server_.open())
      peek_connection_ = open_connection(*address, {Kind::PeekSolo});
  }
  if (!peek_connection_) return;
  peek_connection_->update();
  const bool has_failed = peek_connection_->get_error().has_value();
  if (!peek_connection_->is_intent_complete() && !has_failed) return;
  state_.saved_solo = peek_connection_->get_saved_solo();
  peek_connection_.reset();
  // A server that cannot write must keep running, to retry.
  if (has_failed) return;
  has_unsaved_play_ = false;
  local_server_.close_unless_hosting();
}

void AppController::start_ghost_race_if_loaded() {
  const auto& request = navigation_.replay;
  if (!request || request->purpose != ReplayPurpose::Ghost || !request->replay->replay) return;
  state_.ghost = request->replay;
  connect({.kind = Kind::Ghost,
           .server = state_.intent.value_or(ConnectIntent()).server,
           .race_id = state_.ghost->replay->race_id,
           .player_id = state_.ghost->player});
}

std::optional<std::string> AppController::get_alert() const {
  if (connection_) {
    if (const auto& interruption = connection_->get_remote_session().get_interruption())
      return tr("{} Reconnecting by itself.", interruption->reason);
  }
  // The solo screen reports a save failure itself.
  const bool has_save_failure = connection_ ? connection_->get_session().is_saving_failing() &&
                                                  connection_->get_intent().kind != Kind::Solo
                                            : local_server_.is_hosting_with_write_errors();
  if (!has_save_failure) return std::nullopt;
  return tr("The server cannot write to its database. Results wait.");
}

}  // namespace race2048::client
