// One connection to a server: connects, signs in, and runs the ConnectIntent.
#pragma once

#include <optional>
#include <string>

#include "client/app/connect_intent.h"
#include "client/net/remote_session.h"
#include "client/profile/settings.h"

namespace race2048::client {

class ConnectionController {
 public:
  ConnectionController(Network& network, const Address& address, ConnectIntent intent,
                       const Identity& identity, std::string name, const RoomDefaults& defaults);

  void update();

  const ConnectIntent& get_intent() const { return intent_; }
  const Address& get_address() const { return remote_session_.get_address(); }
  RemoteSession& get_remote_session() { return remote_session_; }
  Session& get_session() { return remote_session_.get_session(); }
  const Session& get_session() const { return remote_session_.get_session(); }
  bool is_intent_complete() const { return intent_complete_; }
  // Why the connection cannot be used.
  const std::optional<std::string>& get_error() const {
    return error_ ? error_ : remote_session_.get_error();
  }

  // Null unless the server reported that the name is taken.
  const pb::Error* get_name_error() const {
    return name_error_ && !remote_session_.get_error() ? &*name_error_ : nullptr;
  }
  // "That's me". The intent continues once the host has approved.
  void claim_name() { sign_in(true); }

  void open_room(const RoomDefaults& defaults, Session::ResponseCallback callback);
  void join_any_room(Session::ResponseCallback callback);

  // Switches to the solo game with `options`. Of several rapid calls, the last wins.
  void play_solo(const RaceOptions& options);
  // The options of the pending play_solo() request, if any.
  const std::optional<RaceOptions>& get_requested_solo() const { return requested_solo_; }

  // What a PeekSolo intent found.
  const std::optional<pb::SoloGame>& get_saved_solo() const { return saved_solo_; }

 private:
  std::string make_room_name() const;
  void sign_in(bool claim);
  void on_welcome();
  void on_signed_in(const pb::Response& response);
  void run_intent(bool in_room);
  void add_bots(const pb::Response& response);
  void on_rooms(const pb::Response& response);
  void on_intent_response(const pb::Response& response);

  RemoteSession remote_session_;
  ConnectIntent intent_;
  Identity identity_;
  std::string name_;
  RoomDefaults defaults_;
  bool welcomed_ = false;
  bool intent_complete_ = false;
  bool is_intent_interrupted_ = false;
  std::optional<pb::Error> name_error_;
  Instant sign_in_retry_at_ = kNever;
  std::optional<std::string> error_;
  std::optional<RaceOptions> requested_solo_;
  std::optional<pb::SoloGame> saved_solo_;
};

}  // namespace race2048::client
