// A bot that plays through a Session, with the same information and input path as a human.
#pragma once

#include "client/model/session.h"
#include "shared/bot/bot.h"

namespace race2048::client {

class BotPlayer {
 public:
  // As the owner, starts a race once `min_ready_players` are ready, itself included.
  BotPlayer(Session& session, const BotLevel& level, int min_ready_players, uint64_t rng_seed = 0)
      : session_(session), bot_(level, rng_seed), min_ready_players_(min_ready_players) {}

  // Sets the ready flag or moves, if due. Call after each message and at get_next_deadline().
  void update(Instant now);
  Instant get_next_deadline() const;

  // The server's error message, if it rejected the ready or start request.
  const std::optional<std::string>& get_error() const { return error_; }

 private:
  void request_race(Instant now);
  void make_move(const RaceView& race, size_t seat, Instant now);

  Session& session_;
  Bot bot_;
  int min_ready_players_;
  bool request_pending_ = false;
  Instant retry_at_ = kNever;
  Instant next_move_at_;
  std::optional<std::string> error_;
};

}  // namespace race2048::client
