// One player's state on one server: the handshake, pending requests, the room and its race. It
// survives a disconnect, and resumes on the next connection.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "client/model/chat_log.h"
#include "client/model/race_view.h"
#include "client/model/room_queries.h"
#include "shared/wire/identity.h"

namespace race2048::client {

struct RaceOutcome {
  enum class SaveState : uint8_t { Pending, Delayed, Saved };

  RaceOptions options;
  pb::Results results;
  // The revealed seed matches the hash that was published before the race.
  bool seed_verified = false;
  SaveState save_state = SaveState::Pending;
  std::optional<pb::Performance> own;
  std::map<uint64_t, pb::Record> records;  // By player, once saved.

  bool is_seed_secret() const { return get_mode_info(options.mode).has_daily_seed; }
};

class Session {
 public:
  using SendCallback = std::function<void(const pb::ClientMessage&)>;
  using ResponseCallback = std::function<void(const pb::Response&)>;

  // Sends Hello.
  explicit Session(SendCallback send);

  // `message` has passed is_valid().
  void handle_message(const pb::ServerMessage& message, Instant now);
  // Call after receiving, and at get_next_deadline().
  void process_timers(Instant now);
  Instant get_next_deadline() const {
    return std::min(retry_at_, race_ && !outcome_ ? race_->get_resend_deadline() : kNever);
  }

  // Call only after sign-in. Until the session resumes, every request fails with ERROR_OFFLINE.
  void on_disconnected();
  void on_new_connection();
  bool is_online() const { return online_; }
  // Why the server refused to resume the session, untranslated.
  const std::optional<std::string>& get_resume_error() const { return resume_error_; }

  // Call after Welcome. With `claim`, a name that is taken is requested from the host.
  void sign_in(const Identity& identity, const std::string& name, bool bot,
               ResponseCallback callback, bool claim = false);
  void list_rooms(uint32_t after_id, ResponseCallback callback);
  void request_leaderboard(const pb::GetLeaderboard& query, ResponseCallback callback);
  void request_player_page(const pb::GetPlayer& query, ResponseCallback callback);
  void request_replay_chunk(const pb::GetReplay& query, ResponseCallback callback);
  void send_host_command(const pb::HostCommand& command, ResponseCallback callback);

  void open_room(const std::string& name, const RaceOptions& options, ResponseCallback callback,
                 const pb::RoomSettings& settings = {}, bool always_new = false);
  void join_any_room(const std::string& name_if_new, const RaceOptions& options,
                     ResponseCallback callback, const pb::RoomSettings& settings);
  void join_room(uint32_t id, ResponseCallback callback);
  void join_by_code(const std::string& code, ResponseCallback callback);
  void leave_room(ResponseCallback callback);
  void set_ready(bool ready, ResponseCallback callback);
  // Fails with ERROR_OPTIONS_CHANGED unless the room still has `shown_options` when the server
  // receives the request.
  void set_ready_for_options(const RaceOptions& shown_options, ResponseCallback callback);
  void set_spectator(bool spectator, ResponseCallback callback);
  void send_chat(const std::string& text, ResponseCallback callback);

  // These two replace every field.
  void set_options(const RaceOptions& options, ResponseCallback callback);
  void set_room_settings(const pb::RoomSettings& settings, ResponseCallback callback);
  // These two change only the fields in which `after` differs from `before`.
  void update_options(const RaceOptions& before, const RaceOptions& after,
                      ResponseCallback callback);
  void update_room_settings(const pb::RoomSettings& before, const pb::RoomSettings& after,
                            ResponseCallback callback);
  void renew_code(ResponseCallback callback);
  void start_race(ResponseCallback callback);
  void end_race(ResponseCallback callback);
  void kick_player(uint64_t player, ResponseCallback callback);
  void add_bot(size_t level, ResponseCallback callback);

  // If `options` is nullopt, uses those of the last solo game.
  void play_solo(const std::optional<RaceOptions>& options, ResponseCallback callback);
  void play_daily(ResponseCallback callback);
  void play_ghost(const std::string& race_id, uint64_t player, ResponseCallback callback);
  void resign_race(ResponseCallback callback);
  void peek_solo(const std::string& public_key, ResponseCallback callback);

  InputResult submit_move(Direction direction, Instant now) { return submit_input(direction, now); }
  InputResult submit_undo(Instant now) { return submit_input(std::nullopt, now); }

  // Each is null until received. A finished race is kept until the next one starts.
  const pb::Welcome* get_welcome() const { return welcome_ ? &*welcome_ : nullptr; }
  const pb::Player* get_own_player() const { return player_ ? &*player_ : nullptr; }
  const pb::Room* get_room() const { return room_ ? &*room_ : nullptr; }
  const RaceView* get_race() const { return race_ ? &*race_ : nullptr; }
  const RaceOutcome* get_outcome() const { return outcome_ ? &*outcome_ : nullptr; }
  // The outcome of this player's last race. Kept during the next race.
  const RaceOutcome* get_own_outcome() const { return own_outcome_ ? &*own_outcome_ : nullptr; }
  const pb::Room::Member* find_member(uint64_t player) const;
  ChatLog& get_chat() { return chat_; }
  const ChatLog& get_chat() const { return chat_; }

  // Changes whenever race() is replaced.
  uint32_t get_race_generation() const { return race_generation_; }
  // Incremented whenever a watched leaderboard may have changed.
  uint32_t get_leaderboard_version() const { return leaderboard_version_; }
  bool is_racing() const { return race_ && !outcome_; }
  // True if the server last reported that it cannot write to its database.
  bool is_saving_failing() const { return saving_failing_; }
  // Returns and clears the untranslated reason why the player was removed from their room.
  std::optional<std::string> take_eviction_reason() {
    return std::exchange(eviction_reason_, std::nullopt);
  }

  uint64_t get_player_id() const { return player_ ? player_->id() : 0; }
  bool is_owner() const;
  // The owner, or the acting owner.
  bool can_start_race() const;
  // When the next race of the series starts by itself, or kNever.
  Instant get_next_race_time() const { return room_ ? next_race_at_ : kNever; }
  bool is_ready() const;
  bool has_seat() const;
  // Someone else is in the room, other than the server's own bots.
  bool has_other_members() const;
  int get_player_count() const;
  // Other than this player.
  int count_other_ready_players() const;

 private:
  struct Credentials {
    Identity identity;
    std::string name;
    bool bot;
  };

  pb::Request make_sign_in_request(const Credentials& credentials) const;
  void submit_request(pb::Request request, ResponseCallback callback);
  void send_request(pb::Request request, ResponseCallback callback);
  // A `direction` of nullopt means undo.
  InputResult submit_input(std::optional<Direction> direction, Instant now);

  void on_welcome(const pb::Welcome& welcome);
  // Sends the next request needed to resume: sign-in, then the solo game if there was one.
  void resume_session();
  void on_resume_response(const pb::Response& response);
  void on_response(const pb::Response& response);
  void on_room(const pb::Room& room, Instant now);
  void on_race(const pb::Race& race, Instant now);
  void on_results(const pb::Results& results);
  void on_save_status(const pb::SaveStatus& status);
  void handle_eviction(const char* reason);
  void clear_room_state();

  SendCallback send_;
  uint32_t last_request_id_ = 0;
  std::map<uint32_t, ResponseCallback> response_callbacks_;
  std::optional<Credentials> credentials_;
  Instant last_received_at_;
  Instant retry_at_ = kNever;
  bool online_ = true;
  bool leaving_ = false;  // Until the server has confirmed it.
  std::optional<std::string> resume_error_;
  std::optional<std::string> eviction_reason_;

  std::optional<pb::Welcome> welcome_;
  std::optional<pb::Player> player_;
  std::optional<pb::Room> room_;
  Instant next_race_at_ = kNever;
  ChatLog chat_;
  std::optional<RaceView> race_;
  std::optional<RaceOutcome> outcome_;
  std::optional<RaceOutcome> own_outcome_;
  uint32_t race_generation_ = 0;
  uint32_t leaderboard_version_ = 0;
  bool saving_failing_ = false;
};

}  // namespace race2048::client
