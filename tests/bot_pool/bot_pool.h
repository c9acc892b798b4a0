// In-process bots on TCP connections to a real server. They run only in process_events().
#pragma once

#include <deque>

#include "client/model/bot_player.h"
#include "client/net/remote_session.h"

namespace race2048 {

class BotPool {
 public:
  struct Member {
    Member(client::Network& network, const Address& server) : remote_session(network, server) {}

    client::Session& get_session() { return remote_session.get_session(); }

    client::RemoteSession remote_session;
    std::optional<client::BotPlayer> bot;
  };

  explicit BotPool(Address server) : server_(std::move(server)) {}

  // Signs in as a human player and joins `room`. If `min_players` > 0, the bot readies and races;
  // as the room's owner, it starts the race once `min_players` are ready.
  Member& add_bot(const std::string& name, const std::string& room, const RaceOptions& options = {},
                  int min_players = 0, const BotLevel& level = kHard);

  void process_events();
  // Throws if `predicate` is still false after 120 s.
  void run_until(const std::function<bool()>& predicate);

  std::deque<Member>& get_members() { return members_; }

 private:
  Address server_;
  client::Network network_;
  std::deque<Member> members_;
};

}  // namespace race2048
