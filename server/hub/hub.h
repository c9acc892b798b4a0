// The server's core: connections, handshakes, rate limits and message routing. It has no socket,
// thread, clock or disk. Its driver reports events, then calls process_timers().
#pragma once

#include <memory>
#include <set>
#include <unordered_map>

#include "proto/discovery.pb.h"
#include "server/hub/connections/address_limits.h"
#include "server/hub/requests/query_service.h"
#include "server/hub/requests/requests.h"
#include "server/hub/rooms/room_directory.h"
#include "server/store/tables/host_actions.h"
#include "server/store/tables/players.h"

namespace race2048::server {

class Hub {
 public:
  explicit Hub(Environment environment);

  // Call before the first connection: restores the previous run's rooms. Those with remote players
  // stay paused until resume_rooms().
  void restore_rooms(std::vector<SavedRoom> rooms, Instant now);
  void resume_rooms(Instant now) { rooms_.resume_suspended_rooms(clients_by_player_, now); }

  // The peer may be refused, and so destroyed, before this returns.
  ConnectionId on_connected(std::unique_ptr<Peer> peer, std::string address, Instant now);
  // Null once its peer has been destroyed.
  Client* find_client(ConnectionId id);
  void on_message(Client& client, const pb::ClientMessage& message, Instant now);
  void on_message(ConnectionId id, const pb::ClientMessage& message, Instant now);
  void on_malformed_message(ConnectionId id, Instant now, std::string_view reason = "");
  void on_disconnected(ConnectionId id, Instant now);
  // Runs the callback of a task from Environment::submit_task.
  void on_task_finished(StoreTask& task, Instant now);
  void on_store_changes(const StoreChanges& changes, Instant now);
  // The database has failed, so the hub probes it until a write succeeds.
  void on_store_failure(std::string cause);
  // Call before restore_rooms(), with the writes that the previous run could not commit.
  void restore_unsaved_batch(std::shared_ptr<const RaceBatch> batch);
  void on_bot_move(const BotMoveTask& task, Instant now) { rooms_.on_bot_move(task, now); }

  // Runs all work due by `now`, and flushes the peers.
  void process_timers(Instant now);
  Instant get_next_deadline() const;

  // The process stalled or the machine was suspended at `now`. HubClock calls this.
  void on_interruption(Instant now);
  // Pauses and records every race, and closes all connections.
  void stop(Instant now);

  const QueryService& get_query_service() const { return query_service_; }

  // Each finishes a request that has waited for a query, as that query's callback.
  void finish_request(const RequestOrigin& origin, pb::Response response, Instant now);
  void finish_sign_in(const RequestOrigin& origin, QueryResult<NameClaimReply> reply, Instant now);
  void finish_play_request(const RequestOrigin& origin, QueryResult<PreparedGame> game,
                           Instant now);
  void finish_host_command(const RequestOrigin& origin, QueryResult<HostCommandReply> reply,
                           Instant now);

  bool has_write_failure() const { return writes_failing_; }
  // An English sentence that anyone may read.
  std::string describe_write_failure() const;
  size_t get_unsaved_race_count() const { return recorder_.get_unsaved_race_count(); }
  uint64_t get_move_count() const { return move_count_; }
  size_t get_connection_count() const { return clients_.size(); }
  size_t get_player_count() const { return clients_by_player_.size(); }
  const RoomIndex& get_rooms() const { return rooms_.get_index(); }
  // Everything but the token and the port.
  pb::DiscoveryAnswer make_discovery_answer(size_t max_rooms) const;

 private:
  Client* find_client(PlayerId player);
  SenderLimits& get_sender_limits(Client& client);
  void record_activity(Client& client, Instant now);
  // The time at which `message`, which is not a playable move, may be handled. kNever means after
  // the store's next reply.
  Instant admit_message(Client& client, const pb::ClientMessage& message, Instant now);
  void dispatch_deferred_messages(Instant now);
  void dispatch_message(Client& client, const pb::ClientMessage& message,
                        const std::optional<MoveInput>& move, Instant now);
  void dispatch_request(Client& client, const pb::Request& request, Instant now);
  void handle_hello(Client& client, const pb::Hello& hello, Instant now);
  void send_response(Client& client, uint32_t request_id, pb::Response response);
  // Null if the connection has closed. Otherwise the client may submit another query.
  Client* release_query_slot(const RequestOrigin& origin, Instant now);
  void on_races_written(const QueryResult<RacesWritten>& result, Instant now);
  void notify_watchers(const StoreChanges& changes);

  void sweep_idle_clients(Instant now);
  void close_connection(Client& client, const pb::Error& reason, Instant now);
  void remove_client(Client& client, Instant now);

  Environment environment_;
  Outbox outbox_;
  Recorder recorder_;
  RoomDirectory rooms_;
  QueryService query_service_{environment_, recorder_, rooms_.get_index()};
  std::unordered_map<ConnectionId, Client> clients_;
  std::unordered_map<PlayerId, Client*> clients_by_player_;
  AddressCounter connection_counts_;
  AddressLimits address_limits_{environment_.max_connections_per_address};
  LruMap<PlayerId, SenderLimits> player_limits_{limits::kMaxRateLimitEntries, {}};
  // When to resume reading from each paused client.
  std::set<std::pair<Instant, ConnectionId>> deferred_deadlines_;
  std::set<ConnectionId> watchers_;  // Clients with a `watched_leaderboard`.
  Instant sweep_at_ = kNever;
  bool writes_failing_ = false;
  std::string store_failure_cause_;
  uint64_t last_connection_id_ = 0;
  uint64_t move_count_ = 0;
};

}  // namespace race2048::server
