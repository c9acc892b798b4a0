#include "tests/bot_pool/bot_pool.h"

#include <stdexcept>

namespace race2048 {

BotPool::Member& BotPool::add_bot(const std::string& name, const std::string& room,
                                  const RaceOptions& options, int min_players,
                                  const BotLevel& level) {
  Member& member = members_.emplace_back(network_, server_);
  client::Session& session = member.get_session();
  run_until([&] { return session.get_welcome() != nullptr; });
  session.sign_in(Identity({}).derive_identity(name), name, false, {});
  run_until([&] { return session.get_own_player() != nullptr; });
  session.open_room(room, options, {});
  run_until([&] { return session.get_room() != nullptr; });
  if (min_players > 0) member.bot.emplace(session, level, min_players);
  return member;
}

void BotPool::process_events() {
  for (Member& member : members_) {
    member.remote_session.process_messages();
    if (member.bot) member.bot->update(Clock::now());
  }
}

void BotPool::run_until(const std::function<bool()>& predicate) {
  const Instant deadline = Clock::now() + std::chrono::minutes(2);
  for (process_events(); !predicate(); process_events()) {
    if (Clock::now() > deadline)
      throw std::runtime_error("run_until: predicate still false after timeout=120s");
    Instant wakeup_at = Clock::now() + Millis(100);  // `predicate` may depend on external state.
    for (Member& member : members_)
      wakeup_at = std::min({wakeup_at, member.get_session().get_next_deadline(),
                            member.bot ? member.bot->get_next_deadline() : kNever});
    network_.wait_until(wakeup_at);
  }
}

}  // namespace race2048
