// How long each request holds the network thread of a full server. The time is the CPU time of the
// longest handler that follows the request. `total_ms` is that of all handlers.
#include <benchmark/benchmark.h>

#include <format>

#include "tests/bench/full_server.h"
// Not sorted with the lines above.
#include <boost/algorithm/string/replace.hpp>
#include <boost/asio/write.hpp>

namespace race2048::server {
namespace {

// Covers the delay of coalesced updates.
constexpr Millis kSettleTime = limits::kMaxLaneUpdateDelay + Millis(10);

enum class Sender : uint8_t { Anonymous, Guest, Owner, Racer, AllRacers, AllSpectators };

struct Step {
  Sender sender = Sender::Anonymous;
  std::string request;  // The members of a Request as JSON. $CODE and the like are substituted.
  int repeat_count = 1;
};

struct Scenario {
  std::string name;
  Step measured;
  std::vector<Step> before;
  std::vector<Step> after;
};

std::string repeat_text(std::string_view text, size_t count) {
  std::string repeated;
  for (size_t index = 0; index < count; ++index) repeated += text;
  return repeated;
}

std::vector<Scenario> make_scenarios() {
  using enum Sender;
  const Step join{Guest, R"("joinRoom":{"code":"$CODE"})"};
  const Step leave{Guest, R"("leaveRoom":{})"};
  const Step solo{Guest, R"("playSolo":{"options":{"size":8}})"};
  const Step ready{AllRacers, R"("setReady":{"ready":true})"};
  const Step start{Owner, R"("startRace":{})"};
  const Step end{Owner, R"("endRace":{})"};
  const Step open{Guest, R"("openRoom":{"name":"new"})"};
  const Step hide{Owner, R"("setOptions":{"options":{"size":8,"hideBoards":true}})"};
  const Step show{Owner, R"("setOptions":{"options":{"size":8}})"};
  const Step timed{Owner, R"("setOptions":{"options":{"mode":"MODE_TIMED","size":8,"minutes":5}})"};
  const Step store_solo{Guest, "$STORE_LONGEST_SOLO"};
  const Step resume_solo{Guest, R"("playSolo":{"options":{"size":8,"practice":true}})"};
  const Step undo{Guest, "$UNDO"};
  const auto make_chat_step = [](const std::string& text) {
    return Step{Racer, std::format(R"("say":{{"text":"{}"}})", text)};
  };
  return {
      {"sign_in", {Anonymous, "$SIGN_IN"}},
      {"list_rooms", {Anonymous, R"("listRooms":{})"}},
      {"list_rooms_pipelined", {Anonymous, R"("listRooms":{})", 100}},
      {"get_leaderboard", {Guest, R"("getLeaderboard":{})"}},
      {"get_player", {Anonymous, R"("getPlayer":{"playerId":1})"}},
      {"peek_solo", {Anonymous, R"("peekSolo":{})"}},
      {"get_replay", {Anonymous, R"("getReplay":{"raceId":"AQAAAAAAAAAAAAAAAAAAAA=="})"}},
      {"host", {Anonymous, R"("host":{"token":"YWJj"})"}},
      {"open_room", open, {}, {leave}},
      {"quick_join", {Guest, R"("quickJoin":{"otherwise":{"name":"new"}})"}, {}, {leave}},
      {"add_bot", {Guest, R"("addBot":{"level":3})"}, {open}, {leave}},
      {"play_solo", solo, {}, {leave}},
      {"play_daily", {Guest, R"("playDaily":{})"}, {}, {leave}},
      {"resign", {Guest, R"("resign":{})"}, {solo}, {leave}},
      {"join_room", join, {}, {leave}},
      {"leave_room", leave, {join}},
      {"watch_room", {Anonymous, R"("watchRoom":{"code":"$CODE"})"}},
      {"kick", {Owner, R"("kick":{"playerId":"$LAST_MEMBER"})"}, {join}},
      {"set_ready", {Racer, R"("setReady":{"ready":true})"}, {{Racer, R"("setReady":{})"}}},
      {"set_spectator", {Guest, R"("setSpectator":{"spectator":true})"}, {join}, {leave}},
      {"set_room",
       {Owner, R"("setRoom":{"settings":{}})"},
       {{Owner, R"("setRoom":{"settings":{"chatOff":true}})"}}},
      {"set_options", show, {hide}},
      {"say", make_chat_step(repeat_text("\uFDFA", limits::kMaxChatLength))},
      {"say_too_long", make_chat_step(repeat_text("\uFDFA", 1330))},
      {"say_combining_marks",
       make_chat_step("a" + repeat_text("\u0301", 1000) + repeat_text("\u0316", 1000))},
      {"long_field_mask",
       {Guest, std::format(R"("setOptions":{{"updateMask":"{}a"}})", repeat_text("a,", 1300))}},
      {"start_race", start, {show, ready}, {end}},
      {"start_race_hidden_boards", start, {hide, ready}, {end}},
      {"join_running_race", join, {show, ready, start}, {leave, end}},
      {"move", {Racer, "$MOVE"}, {show, ready, start}, {end}},
      {"end_race", end, {show, ready, start}},
      {"end_full_length_race", end, {timed, ready, start, {Owner, "$FAST_FORWARD"}}},
      {"renew_code",
       {Owner, R"("renewCode":{})"},
       {},
       {{AllSpectators, R"("watchRoom":{"code":"$CODE"})"}}},
      {"play_ghost",
       {Guest, R"("playGhost":{"raceId":"AgAAAAAAAAAAAAAAAAAAAA==","playerId":1})"},
       {},
       {leave}},
      {"longest_solo_resume", resume_solo, {store_solo}, {leave}},
      {"longest_solo_first_move", undo, {store_solo, resume_solo}, {leave}},
      {"longest_solo_checkpoint",
       {Guest, R"("getLeaderboard":{})"},
       {store_solo, resume_solo, undo, {Guest, "$WAIT_FOR_CHECKPOINT_INTERVAL"}},
       {leave}},
      {"longest_solo_leave", leave, {store_solo, resume_solo}},
  };
}

// One at a time, because each takes half of the usual limit on file descriptors.
FullServer& get_full_server(Transport transport) {
  static std::unique_ptr<FullServer> server;
  static Transport server_transport;
  if (!server || server_transport != transport) {
    server.reset();
    server = std::make_unique<FullServer>(transport);
    server_transport = transport;
  }
  return *server;
}

std::string make_step_message(FullServer& server, const Step& step) {
  if (step.request == "$SIGN_IN") return server.make_sign_in_message();
  if (step.request == "$UNDO") {
    return std::format(R"({{"move":{{"race":{},"sequence":1,"undo":true}}}})",
                       server.get_newest_room().get_race()->get_setup().number);
  }
  const Room& room = server.get_large_room();
  if (step.request == "$MOVE") {
    server.run_loop(limits::kCountdown);
    server.send_pings_if_due();
    return std::format(R"({{"move":{{"race":{},"sequence":1,"direction":1}}}})",
                       room.get_race()->get_setup().number);
  }
  std::string message = std::format(R"({{"request":{{{}}}}})", step.request);
  boost::replace_all(message, "$CODE", room.get_code());
  boost::replace_all(message, "$LAST_MEMBER",
                     std::to_string(std::to_underlying(room.get_members().back().player.id)));
  return message;
}

// Returns false unless `step` is one that sends no message.
bool run_setup_step(FullServer& server, const Step& step) {
  if (step.request == "$FAST_FORWARD") {
    server.fast_forward_race(std::chrono::seconds(295));
  } else if (step.request == "$STORE_LONGEST_SOLO") {
    server.store_longest_solo_game();
  } else if (step.request == "$WAIT_FOR_CHECKPOINT_INTERVAL") {
    server.run_loop(Millis(1000));
  } else {
    return false;
  }
  server.send_pings_if_due();
  return true;
}

LoopCost run_step(FullServer& server, const Step& step, FullServer::Connection& visitor) {
  if (run_setup_step(server, step)) return {};
  const std::string message = make_step_message(server, step);
  auto& members = server.get_room_connections();
  if (step.sender == Sender::AllRacers) {
    for (size_t index = 1; index < limits::kMaxRoomPlayers; ++index)
      FullServer::send_message(members[index], message);
    return server.run_loop(kSettleTime, &visitor);
  }
  if (step.sender == Sender::AllSpectators) {
    for (size_t index = limits::kMaxRoomMembers - 1; index < members.size(); ++index)
      FullServer::send_message(members[index], message);
    return server.run_loop(kSettleTime, &visitor);
  }
  // Racers take turns, to stay within each one's rate limits.
  static size_t turn_count = 0;
  FullServer::Connection* sender = &visitor;
  if (step.sender == Sender::Owner) sender = &members.front();
  if (step.sender == Sender::Racer) sender = &members[1 + turn_count++ / 2 % 32];
  for (int count = 0; count < step.repeat_count; ++count)
    FullServer::send_message(*sender, message);
  return server.run_loop(kSettleTime, &visitor);
}

void record_cost(benchmark::State& state, const LoopCost& cost) {
  state.SetIterationTime(cost.longest_handler.count());
  for (const auto& [name, time] :
       {std::pair{"total_ms", cost.all_handlers}, {"store_ms", cost.store}}) {
    state.counters[name].value += 1000 * time.count();
    state.counters[name].flags = benchmark::Counter::kAvgIterations;
  }
}

void measure_request_cost(benchmark::State& state, Transport transport, const Scenario& scenario) {
  FullServer& server = get_full_server(transport);
  for ([[maybe_unused]] const auto iteration : state) {
    server.send_pings_if_due();
    FullServer::Connection visitor = server.connect_client();
    if (scenario.measured.sender != Sender::Anonymous)
      run_step(server, {Sender::Anonymous, "$SIGN_IN"}, visitor);
    for (const Step& step : scenario.before) run_step(server, step, visitor);
    record_cost(state, run_step(server, scenario.measured, visitor));
    if (visitor.received.contains("ERROR_")) state.SetLabel("refused");
    for (const Step& step : scenario.after) run_step(server, step, visitor);
    visitor.socket.close();
    server.run_loop(kSettleTime);
  }
}

void measure_http_cost(benchmark::State& state, const std::string& target,
                       const std::string& headers) {
  FullServer& server = get_full_server(Transport::WebSocket);
  for ([[maybe_unused]] const auto iteration : state) {
    server.send_pings_if_due();
    FullServer::Connection connection = server.open_http_connection();
    asio::write(connection.socket, asio::buffer(std::format(
                                       "GET {} HTTP/1.1\r\nHost: den\r\n{}\r\n", target, headers)));
    record_cost(state, server.run_loop(Millis(0), &connection));
    state.SetLabel(connection.received.substr(0, connection.received.find('\r')));
  }
}

void configure_cost_benchmark(benchmark::internal::Benchmark* benchmark) {
  benchmark->UseManualTime()->Unit(benchmark::kMillisecond)->Iterations(4);
}

bool register_cost_benchmarks() noexcept {
  for (const auto& [transport, transport_name] :
       {std::pair{Transport::Native, "native"}, {Transport::WebSocket, "websocket"}}) {
    for (const Scenario& scenario : make_scenarios()) {
      const std::string name = std::format("request_cost/{}/{}", transport_name, scenario.name);
      configure_cost_benchmark(
          benchmark::RegisterBenchmark(name.c_str(), measure_request_cost, transport, scenario));
    }
  }
  const auto register_http = [](const std::string& name, const std::string& target,
                                const std::string& headers = "") {
    configure_cost_benchmark(benchmark::RegisterBenchmark(("request_cost/http/" + name).c_str(),
                                                          measure_http_cost, target, headers));
  };
  for (const char* path : {"style.css", "catalogue.js", "healthz", "metrics", "api/rooms",
                           "api/leaderboard", "api/leaderboard?format=csv"})
    register_http(path, std::string("/") + path);
  register_http("api/replays", "/api/replays/01" + std::string(30, '0'));
  register_http("qr_typical", "/qr.svg?http://192.168.100.200:2048/r/KQ7MXB");
  register_http("qr_longest", "/qr.svg?http://" + std::string(513, 'x'));
  register_http("query_too_long", "/api/rooms?" + repeat_text("a&", 7900));
  register_http("query_most_parameters",
                "/api/leaderboard?" + repeat_text(repeat_text("\uFDFA", 20) + "&", 31));
  register_http("most_headers", "/", repeat_text("a:\r\n", 4000));
  register_http("most_codings", "/", "Accept-Encoding: " + repeat_text("a;q,", 4000) + "\r\n");
  return true;
}

[[maybe_unused]] const bool are_cost_benchmarks_registered = register_cost_benchmarks();

}  // namespace
}  // namespace race2048::server
