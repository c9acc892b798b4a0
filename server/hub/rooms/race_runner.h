// Starts races, and reports their events to the room's members and the recorder.
#pragma once

#include "server/hub/connections/outbox.h"
#include "server/hub/persistence/recorder.h"
#include "server/hub/rooms/bot_scheduler.h"

namespace race2048::server {

class RaceRunner {
 public:
  RaceRunner(const Environment& environment, Outbox& outbox, Recorder& recorder, BotScheduler& bots)
      : environment_(environment), outbox_(outbox), recorder_(recorder), bots_(bots) {}

  // Starts with the ready members. `game` is the store's reply for a single-player room.
  void start_race(LiveRoom& live_room, Instant now, const PreparedGame& game = {});
  void resume_race(LiveRoom& live_room, SavedRace& saved, Instant now);

  // Sends the running race to a client that has just connected.
  void send_race(Client& client, Instant now);
  void handle_move(Client& client, const MoveInput& input, Instant now);

  void interrupt_race(LiveRoom& live_room, Instant now);
  // Call after changing the race. It closes one that has ended.
  void publish_race(LiveRoom& live_room, Instant now);

 private:
  void open_race(LiveRoom& live_room, RaceSetup setup, SavedRace* saved, Instant now);
  // After an interruption, once no racer is away. Returns true if it has broadcast the race.
  bool stop_waiting_for_racers(LiveRoom& live_room, Instant now);
  void broadcast_race(LiveRoom& live_room, Instant now);
  void publish_changes(LiveRoom& live_room, Instant now);

  const Environment& environment_;
  Outbox& outbox_;
  Recorder& recorder_;
  BotScheduler& bots_;
  uint32_t last_race_number_ = 0;
};

}  // namespace race2048::server
