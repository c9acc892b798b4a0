// The hub's callbacks for queries, and its reaction to changes in the store.
#include <format>
#include <utility>

#include "server/hub/hub.h"
#include "server/hub/messages.h"
#include "server/store/game_start.h"

namespace race2048::server {
namespace {

GameStart make_game_start(PreparedGame game, const Player& player, const Environment& environment) {
  RaceSetup setup{.options = game.options, .racers = {player}, .prepared_at = game.prepared_at};
  environment.fill_random(setup.id);
  environment.fill_random(setup.seed);
  setup.seed = game.seed.value_or(setup.seed);
  if (game.saved) setup = game.saved->setup;
  return {std::move(game), std::move(setup)};
}

}  // namespace

void Hub::on_task_finished(StoreTask& task, Instant now) {
  rooms_.process_timers(now);
  task.run_callback(now);
}

Client* Hub::release_query_slot(const RequestOrigin& origin, Instant now) {
  Client* client = find_client(origin.connection);
  if (client == nullptr) return nullptr;
  --client->pending_store_requests;
  if (client->deferred_message) deferred_deadlines_.emplace(now, client->id);
  return client;
}

void Hub::finish_request(const RequestOrigin& origin, pb::Response response, Instant now) {
  if (Client* client = release_query_slot(origin, now))
    send_response(*client, origin.request_id, std::move(response));
}

void Hub::finish_sign_in(const RequestOrigin& origin, QueryResult<NameClaimReply> reply,
                         Instant now) {
  if (reply && !reply->charged_address.empty())
    address_limits_.get_bucket(reply->charged_address, AddressLimit::NewNames).force_consume(now);
  Client* client = release_query_slot(origin, now);
  if (client == nullptr) return;
  const QueryResult<Player> player = reply.and_then(&NameClaimReply::player);
  if (!player) {
    client->stage = Client::Stage::Anonymous;
    return send_response(*client, origin.request_id, make_error_response(player.error()));
  }

  client->stage = Client::Stage::SignedIn;
  client->player = *player;
  pb::Response response;
  *response.mutable_signed_in()->mutable_player() = to_player_message(*player);
  response.mutable_signed_in()->set_in_room(rooms_.find_room(client->player.id) != nullptr);
  send_response(*client, origin.request_id, std::move(response));

  Client* previous_client = find_client(client->player.id);
  rooms_.resume_session(*client, previous_client, now);
  if (previous_client != nullptr)
    close_connection(*previous_client,
                     make_error(pb::ERROR_REPLACED, LocalizedMessage{"connection.replaced"}), now);
  clients_by_player_.emplace(client->player.id, client);
  if (writes_failing_) outbox_.send_message(*client, make_save_status_event("", false, {}));
}

void Hub::finish_play_request(const RequestOrigin& origin, QueryResult<PreparedGame> game,
                              Instant now) {
  Client* client = release_query_slot(origin, now);
  if (client == nullptr) return;
  pb::Response response;
  if (!game) {
    response = make_error_response(std::move(game).error());
  } else if (rooms_.get_index().is_full()) {
    response = make_server_full_error();
  } else if (!rooms_.can_start_races()) {
    response = make_storage_unavailable_error();
  } else if (!game->race_id && game->options.ghost == Ghost::None) {
    ++client->pending_store_requests;
    return environment_.submit_task(make_task(
        record_game_start, make_game_start(*std::move(game), client->player, environment_),
        std::bind_front(&Hub::finish_play_request, this, origin)));
  } else {
    rooms_.start_single_player_game(*client, *game, now);
  }
  client->awaits_game = false;
  send_response(*client, origin.request_id, std::move(response));
}

void Hub::finish_host_command(const RequestOrigin& origin, QueryResult<HostCommandReply> reply,
                              Instant now) {
  if (!reply) return finish_request(origin, make_error_response(std::move(reply).error()), now);
  pb::Response response;
  pb::HostReport& report = *response.mutable_host();
  report = std::move(reply->report);
  for (const std::string& base_url : environment_.get_base_urls()) report.add_sites(base_url);
  report.set_writes_failing(writes_failing_);
  finish_request(origin, std::move(response), now);
  on_store_changes(reply->changes, now);
}

void Hub::on_races_written(const QueryResult<RacesWritten>& result, Instant now) {
  const bool is_durable = result.has_value();
  const Recorder::Outcome outcome = recorder_.on_written(is_durable, now);
  for (const auto& task : outcome.failed_tasks) task->run_callback(now);
  for (const Recorder::SaveRecipients& recipients : outcome.recipients) {
    std::span<const pb::Record> records;
    if (result && result->records.contains(recipients.race))
      records = result->records.at(recipients.race);
    const pb::ServerMessage status =
        make_save_status_event(to_string(recipients.race), is_durable, records);
    rooms_.record_save_status(recipients.room, status);
    Frame frame;
    frame.encode_message(status);
    for (const PlayerId player : recipients.players) {
      if (Client* client = find_client(player)) outbox_.queue_frame(*client, frame);
    }
  }
  if (result) notify_watchers(result->changes);
  if (std::exchange(writes_failing_, !is_durable) == !is_durable) return;
  for (const auto& [player, client] : clients_by_player_) {
    outbox_.send_message(*client, make_save_status_event("", is_durable, {}));
  }
}

void Hub::restore_unsaved_batch(std::shared_ptr<const RaceBatch> batch) {
  recorder_.submit_first_batch(std::move(batch));
}

void Hub::on_store_failure(std::string cause) {
  store_failure_cause_ = std::move(cause);
  recorder_.submit_first_batch(std::make_shared<const RaceBatch>());
}

std::string Hub::describe_write_failure() const {
  return std::format("The database cannot be written{}{}.",
                     store_failure_cause_.empty() ? "" : ": ", store_failure_cause_);
}

void Hub::on_store_changes(const StoreChanges& changes, Instant now) {
  rooms_.process_timers(now);
  for (const PlayerId player : changes.banned_players) {
    rooms_.leave_room(player, now);
    if (Client* client = find_client(player))
      close_connection(*client, make_banned_failure().error(), now);
  }
  for (Player player : changes.renamed_players) {
    if (Client* client = find_client(player.id)) {
      player.bot = client->player.bot;
      client->player = player;
    }
    rooms_.rename_player(player, now);
  }
  notify_watchers(changes);
}

void Hub::notify_watchers(const StoreChanges& changes) {
  if (changes.is_empty()) return;
  std::erase_if(watchers_, [&](ConnectionId id) {
    Client& client = clients_.at(id);
    if (!changes.affects_all_leaderboards &&
        !changes.leaderboards.contains(client.watched_leaderboard))
      return false;
    client.watched_leaderboard.clear();
    outbox_.send_message(client, make_leaderboard_changed_event());
    return true;
  });
}

}  // namespace race2048::server
