#include "server/hub/persistence/recorder.h"

#include <utility>

namespace race2048::server {
namespace {

constexpr Millis kWriteRetryDelay{1000};
constexpr Millis kClockInterval{500};

// A running solo game appears on leaderboards and must not block journal truncation, so it is
// checkpointed periodically. Requiring proportional log growth keeps the total cost linear.
constexpr Millis kCheckpointInterval{10000};
constexpr Millis kRequestedCheckpointInterval{1000};
constexpr Millis kMaxCheckpointInterval{600000};
constexpr size_t kCheckpointGrowthDivisor = 100;

RaceSnapshot make_snapshot(const Race& race, WallTime now) {
  return {race.get_setup().id,
          race.get_setup().options,
          {race.get_log().begin(), race.get_log().end()},
          race.get_standings(),
          race.has_ended(),
          race.has_ended() ? ResumeState() : ResumeState{race.get_sequences()},
          race.get_abort_kind(),
          now};
}

template <class Item>
void prepend_items(std::vector<Item>& items, const std::vector<Item>& older) {
  items.insert(items.begin(), older.begin(), older.end());
}

}  // namespace

void Recorder::on_race_opened(const Race& race, size_t stored_events, Instant now) {
  open_races_.emplace(race.get_setup().number, OpenRace{&race, stored_events, stored_events, now});
  next_batch_.opened.push_back(race.get_setup());
  on_events_added(now);
}

void Recorder::on_race_closed(const Race& race, SaveRecipients recipients, Instant now) {
  open_races_.erase(race.get_setup().number);
  unsaved_races_.push_back({std::move(recipients)});
  next_batch_.closed.push_back(make_snapshot(race, environment_.read_wall_clock()));
  // Write immediately: players are waiting for the SaveStatus.
  if (!unconfirmed_batch_) write_deadline_ = now;
}

void Recorder::on_room_changed(const Room& room, Instant now) {
  changed_rooms_.emplace(room.get_id(), &room);
  on_events_added(now);
}

void Recorder::on_room_closed(RoomId id) {
  changed_rooms_.erase(id);
  if (stored_rooms_.erase(id) > 0) next_batch_.rooms[id] = {};
}

void Recorder::submit_first_batch(std::shared_ptr<const RaceBatch> batch) {
  if (unconfirmed_batch_ || !unsaved_races_.empty()) return;
  for (const RaceSnapshot& race : batch->closed) {
    SaveRecipients recipients{race.id};
    for (const Standing& standing : race.standings) {
      if (race.ended) recipients.players.push_back(standing.player.id);
    }
    unsaved_races_.push_back({std::move(recipients)});
  }
  unconfirmed_batch_ = std::move(batch);
  write_deadline_ = Instant();
}

void Recorder::request_checkpoint(const Race& race, Instant now) {
  OpenRace& open_race = open_races_.at(race.get_setup().number);
  open_race.checkpoint_requested = race.get_log().size() > open_race.checkpoint_events;
  write_deadline_ = std::min(write_deadline_, std::max(now, open_race.get_checkpoint_deadline()));
  if (!unconfirmed_batch_) process_timers(now);
}

Instant Recorder::OpenRace::get_checkpoint_deadline() const {
  const size_t events = race->get_log().size();
  if (!race->is_resumable() || events == checkpoint_events) return kNever;
  if (checkpoint_requested) return checkpoint_at + kRequestedCheckpointInterval;
  const bool has_grown = events - checkpoint_events >= events / kCheckpointGrowthDivisor;
  return checkpoint_at + (has_grown ? kCheckpointInterval : kMaxCheckpointInterval);
}

void Recorder::submit_after_writes(std::unique_ptr<StoreTask> task) {
  if (unsaved_races_.empty()) return environment_.submit_task(std::move(task));
  unsaved_races_.back().waiting_tasks.push_back(std::move(task));
}

void Recorder::submit_batch(std::shared_ptr<const RaceBatch> batch) {
  environment_.submit_task(make_task(write_races, std::move(batch), on_write_finished_));
}

void Recorder::process_timers(Instant now) {
  if (now < get_next_deadline()) return;
  heartbeat_deadline_ = now + kClockInterval;
  if (in_flight_) return;
  if (!unconfirmed_batch_) unconfirmed_batch_ = build_batch(now);
  in_flight_ = unconfirmed_batch_ != nullptr;
  if (in_flight_) submit_batch(unconfirmed_batch_);
}

Recorder::Outcome Recorder::on_written(bool durable, Instant now) {
  in_flight_ = false;
  Outcome outcome;
  if (!unconfirmed_batch_) return outcome;  // Drained.
  const size_t affected_count = durable ? unconfirmed_batch_->closed.size() : unsaved_races_.size();
  for (UnsavedRace& unsaved : std::span(unsaved_races_).first(affected_count)) {
    outcome.recipients.push_back(unsaved.recipients);
    for (auto& task : std::exchange(unsaved.waiting_tasks, {})) {
      if (durable) {
        environment_.submit_task(std::move(task));
      } else {
        outcome.failed_tasks.push_back(std::move(task));
      }
    }
  }
  if (durable) {
    unsaved_races_.erase(unsaved_races_.begin(),
                         unsaved_races_.begin() + std::ssize(unconfirmed_batch_->closed));
    unconfirmed_batch_.reset();
    if (!unsaved_races_.empty()) write_deadline_ = now;
  } else {
    write_deadline_ = now + kWriteRetryDelay;
  }
  return outcome;
}

void Recorder::flush_all(Instant now) {
  // Merge the batches, so that the newer cannot commit without the older.
  if (const auto older = std::exchange(unconfirmed_batch_, nullptr)) {
    prepend_items(next_batch_.opened, older->opened);
    prepend_items(next_batch_.chunks, older->chunks);
    prepend_items(next_batch_.closed, older->closed);
    next_batch_.rooms.insert(older->rooms.begin(), older->rooms.end());
  }
  if (auto batch = build_batch(now)) submit_batch(std::move(batch));
  write_deadline_ = kNever;
}

std::shared_ptr<const RaceBatch> Recorder::build_batch(Instant now) {
  write_deadline_ = kNever;
  // Every race end triggers a batch, so the clocks of other races are written only at intervals.
  const bool with_clocks = now >= clock_write_deadline_;
  if (with_clocks) clock_write_deadline_ = now + kClockInterval;
  for (auto& [number, open_race] : open_races_) {
    const Race& race = *open_race.race;
    const size_t events = race.get_log().size();
    const auto new_events =
        race.get_log().subspan(std::exchange(open_race.recorded_events, events));
    // A race's clock advances even without events.
    if (!race.is_resumable()) write_deadline_ = std::min(write_deadline_, clock_write_deadline_);
    if (!new_events.empty() || (with_clocks && !race.is_resumable())) {
      next_batch_.chunks.push_back(
          {race.get_setup().id,
           static_cast<uint32_t>(events - new_events.size()),
           {new_events.begin(), new_events.end()},
           race.get_resume_state(now),
           race.is_resumable() && events - new_events.size() == open_race.checkpoint_events});
    }
    if (open_race.get_checkpoint_deadline() <= now) {
      next_batch_.checkpoints.push_back(make_snapshot(race, environment_.read_wall_clock()));
      open_race = {&race, events, events, now};
    }
    write_deadline_ = std::min(write_deadline_, open_race.get_checkpoint_deadline());
  }
  for (const auto& [id, room] : std::exchange(changed_rooms_, {})) {
    const Race* race = room->get_race();
    next_batch_.rooms[id] = {room->to_stored_room().SerializeAsString(),
                             race != nullptr ? std::optional(race->get_setup().id) : std::nullopt};
    stored_rooms_.insert(id);
  }
  if (next_batch_.is_empty()) return nullptr;
  return std::make_shared<const RaceBatch>(std::exchange(next_batch_, {}));
}

}  // namespace race2048::server
