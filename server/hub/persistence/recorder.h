// Batches the new events of all rooms for the store, with one batch in flight at a time. A failed
// batch is retried until it commits, while newer events stay in their races' logs.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "server/hub/environment.h"
#include "server/store/tables/races.h"

namespace race2048::server {

class Recorder {
 public:
  struct SaveRecipients {
    RaceId race{};
    RoomId room{};
    std::vector<PlayerId> players;  // They receive the SaveStatus.
  };

  struct Outcome {
    // One per closed race that this attempt saved, or that its failure delays.
    std::vector<SaveRecipients> recipients;
    // They were waiting for the attempt that failed, and have not run.
    std::vector<std::unique_ptr<StoreTask>> failed_tasks;
  };

  using WriteCallback = std::function<void(QueryResult<RacesWritten>, Instant now)>;

  // `on_write_finished` receives the result of each attempt, and must call on_written().
  Recorder(const Environment& environment, WriteCallback on_write_finished)
      : environment_(environment), on_write_finished_(std::move(on_write_finished)) {}

  // `race` must not move until on_race_closed(). Its first `stored_events` are already stored.
  void on_race_opened(const Race& race, size_t stored_events, Instant now);
  void on_events_added(Instant now) {
    write_deadline_ = std::min(write_deadline_, now + limits::kJournalInterval);
  }
  // `race` has ended or is suspended.
  void on_race_closed(const Race& race, SaveRecipients recipients, Instant now);

  // `room` must not move until on_room_closed().
  void on_room_changed(const Room& room, Instant now);
  void on_room_restored(RoomId id) { stored_rooms_.insert(id); }
  void on_room_closed(RoomId id);

  // Writes `batch` ahead of all newer data, with the usual retries. Does nothing if a batch is
  // already due, which can be the case only for a probe.
  void submit_first_batch(std::shared_ptr<const RaceBatch> batch);

  // Sends an open solo game to the store now, ahead of a request that is about to follow.
  void request_checkpoint(const Race& race, Instant now);
  // For a task that must see every race closed so far.
  void submit_after_writes(std::unique_ptr<StoreTask> task);

  void process_timers(Instant now);
  Instant get_next_deadline() const { return in_flight_ ? heartbeat_deadline_ : write_deadline_; }
  Outcome on_written(bool durable, Instant now);

  size_t get_unsaved_race_count() const { return unsaved_races_.size(); }
  // No race should start, or the backlog would grow without bound.
  bool is_backlog_full() const { return unsaved_races_.size() >= limits::kMaxUnsavedRaces; }

  // Submits all pending data at once, at shutdown.
  void flush_all(Instant now);

 private:
  struct OpenRace {
    const Race* race;
    size_t recorded_events;
    size_t checkpoint_events;
    Instant checkpoint_at;
    bool checkpoint_requested = false;

    Instant get_checkpoint_deadline() const;
  };

  struct UnsavedRace {
    SaveRecipients recipients;
    std::vector<std::unique_ptr<StoreTask>> waiting_tasks;
  };

  std::shared_ptr<const RaceBatch> build_batch(Instant now);
  void submit_batch(std::shared_ptr<const RaceBatch> batch);

  const Environment& environment_;
  WriteCallback on_write_finished_;
  std::map<uint32_t, OpenRace> open_races_;  // By race number.
  std::vector<UnsavedRace> unsaved_races_;   // In batch order: unconfirmed, then next.
  std::map<RoomId, const Room*> changed_rooms_;
  std::set<RoomId> stored_rooms_;
  RaceBatch next_batch_;
  std::shared_ptr<const RaceBatch> unconfirmed_batch_;
  bool in_flight_ = false;
  Instant write_deadline_ = kNever;
  Instant clock_write_deadline_;
  // HubClock detects a stall by a missed deadline, so a slow write must not leave the hub without
  // one.
  Instant heartbeat_deadline_;
};

}  // namespace race2048::server
