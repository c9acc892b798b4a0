#include "server/hub/rooms/race_runner.h"

#include <algorithm>

#include "server/hub/messages.h"

namespace race2048::server {
namespace {

Rate get_move_rate(const RaceOptions& options, int max_rate) {
  const int default_rate = get_mode_info(options.mode).is_self_paced
                               ? limits::kUnrestrictedMovesPerSecond
                               : limits::kRaceMovesPerSecond;
  const int rate = options.no_limits ? max_rate : std::min(max_rate, default_rate);
  return {.per_second = static_cast<double>(rate), .burst = rate * limits::kMoveBurstSeconds};
}

bool has_away_racer(const Room& room) {
  const Race& race = *room.get_race();
  return std::ranges::any_of(room.get_members(), [&](const Member& member) {
    const auto seat = member.is_away() ? race.find_seat(member.player.id) : std::nullopt;
    return seat && race.get_state().lanes[*seat].is_active();
  });
}

}  // namespace

void RaceRunner::start_race(LiveRoom& live_room, Instant now, const PreparedGame& game) {
  RaceSetup setup{.options = live_room.room.get_options(),
                  .racers = live_room.room.get_ready_players(),
                  .prepared_at = game.prepared_at};
  environment_.fill_random(setup.id);
  environment_.fill_random(setup.seed);
  setup.id = game.race_id.value_or(setup.id);
  setup.seed = game.seed.value_or(setup.seed);
  if (game.saved) {
    const std::string name = setup.racers.front().name;
    setup = game.saved->setup;
    setup.racers.front().name = name;
  }
  setup.starts_at =
      get_mode_info(setup.options.mode).is_self_paced ? now : now + limits::kCountdown;
  open_race(live_room, std::move(setup), game.saved.get(), now);
}

void RaceRunner::resume_race(LiveRoom& live_room, SavedRace& saved, Instant now) {
  saved.setup.starts_at = now + limits::kRacerReconnectTimeout;
  open_race(live_room, saved.setup, &saved, now);
}

void RaceRunner::send_race(Client& client, Instant now) {
  LiveRoom& live_room = *client.room;
  const Race& race = *live_room.room.get_race();
  client.seat = race.find_seat(client.player.id);
  if (stop_waiting_for_racers(live_room, now)) return;
  outbox_.send_message(client, make_race_event(race, client.seat, now));
}

void RaceRunner::interrupt_race(LiveRoom& live_room, Instant now) {
  Race& race = *live_room.room.get_race();
  race.pause_clock(now);
  if (race.has_ended()) return;
  race.resume_clock_at(now + limits::kRacerReconnectTimeout);
  broadcast_race(live_room, now);
}

bool RaceRunner::stop_waiting_for_racers(LiveRoom& live_room, Instant now) {
  Race& race = *live_room.room.get_race();
  const Instant resume_time = now + limits::kCountdown;
  if (race.get_setup().starts_at <= resume_time || has_away_racer(live_room.room)) return false;
  race.resume_clock_at(resume_time);
  broadcast_race(live_room, now);
  return true;
}

void RaceRunner::handle_move(Client& client, const MoveInput& input, Instant now) {
  Race* race = client.room != nullptr ? client.room->room.get_race() : nullptr;
  if (race == nullptr || race->get_setup().number != input.race) {
    const auto outcome = client.room != nullptr ? MoveOutcome::Stale : MoveOutcome::NotRacing;
    return outbox_.send_move_answer(client, input.sequence, outcome);
  }
  if (!client.seat) return outbox_.send_move_answer(client, input.sequence, MoveOutcome::NotRacing);

  const MoveOutcome outcome = race->apply_move(*client.seat, input, now);
  // Publish first, so that the changes share the answer's write and precede any results.
  publish_changes(*client.room, now);
  outbox_.send_move_answer(client, input.sequence, outcome);
}

void RaceRunner::publish_race(LiveRoom& live_room, Instant now) {
  const Race& race = *live_room.room.get_race();
  publish_changes(live_room, now);
  if (!race.has_ended()) {
    stop_waiting_for_racers(live_room, now);
    if (std::exchange(live_room.broadcast_deadline, race.get_deadline()) != race.get_deadline()) {
      outbox_.broadcast_message(live_room, make_deadline_event(race));
    }
    return;
  }
  live_room.last_race_messages.clear();
  live_room.last_race_messages.push_back(make_race_event(race, std::nullopt, now));
  live_room.last_race_messages.push_back(make_results_event(race));
  outbox_.broadcast_message(live_room, live_room.last_race_messages.back());
  for (Client* client : live_room.clients) client->seat.reset();
  Recorder::SaveRecipients recipients{race.get_setup().id, live_room.room.get_id()};
  for (const Member& member : live_room.room.get_members())
    recipients.players.push_back(member.player.id);
  recorder_.on_race_closed(race, std::move(recipients), now);
  live_room.room.close_race(now);
}

void RaceRunner::open_race(LiveRoom& live_room, RaceSetup setup, SavedRace* saved, Instant now) {
  setup.number = ++last_race_number_;
  setup.move_rate = get_move_rate(setup.options, environment_.max_moves_per_second);
  live_room.room.start_race(std::move(setup), saved);
  Race& race = *live_room.room.get_race();
  race.take_changes();
  recorder_.on_race_opened(
      race, saved != nullptr && !race.is_resumable() ? saved->log.size() : race.get_log().size(),
      now);
  bots_.schedule_bots(live_room.room);
  live_room.last_race_messages.clear();
  live_room.lane_frames = {};
  live_room.broadcast_deadline = race.get_deadline();
  for (Client* client : live_room.clients) client->seat = race.find_seat(client->player.id);
  outbox_.on_room_changed(live_room, now);
  broadcast_race(live_room, now);
}

void RaceRunner::broadcast_race(LiveRoom& live_room, Instant now) {
  const Race& race = *live_room.room.get_race();
  const auto message =
      std::make_shared<pb::ServerMessage>(make_race_event(race, std::nullopt, now));
  Frame shared_frame;
  shared_frame.encode_message(*message);
  for (Client* client : live_room.clients) {
    if (!client->seat || !race.get_setup().options.hide_boards) {
      outbox_.queue_frame(*client, shared_frame);
      continue;
    }
    pb::Lane own_lane;
    write_lane(race, *client->seat, client->seat, own_lane);
    outbox_.queue_lazy_frame(*client, [message, own_lane](Frame& frame) mutable {
      pb::Lane& lane = *message->mutable_race()->mutable_lanes(static_cast<int>(own_lane.seat()));
      lane.Swap(&own_lane);
      frame.encode_message(*message);
      lane.Swap(&own_lane);
    });
  }
}

void RaceRunner::publish_changes(LiveRoom& live_room, Instant now) {
  const SeatSet changes = live_room.room.get_race()->take_changes();
  if (changes == 0) return;
  outbox_.on_lanes_changed(live_room, changes, now);
  recorder_.on_events_added(now);
}

}  // namespace race2048::server
