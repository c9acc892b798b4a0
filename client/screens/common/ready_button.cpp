#include "client/screens/common/ready_button.h"

namespace race2048::client {

namespace {

bool is_waiting_for_others(const Session& session) {
  // Racing on without inactive players costs them points, so it takes "Start anyway".
  const pb::Room& room = *session.get_room();
  if (room.series().played() > 0 && count_inactive_players(room) > 0) return true;
  return session.count_other_ready_players() + int{session.has_seat()} < session.get_player_count();
}

}  // namespace

ui::Button make_secondary_button(ScreenContext& context) {
  const Session& session = context.get_session();
  if (session.can_start_race() && session.is_ready() && is_waiting_for_others(session)) {
    return {"start", tr("Start anyway"), context.bind_action(make_request(&Session::start_race))};
  }
  return {"leaderboard", tr("Leaderboard"),
          context.bind_action(action::OpenRoute{LeaderboardRoute()})};
}

ui::Button make_ready_button(ScreenContext& context, std::string start_label,
                             std::string ready_label) {
  const Session& session = context.get_session();
  const bool ready = session.is_ready();
  const std::string count = tr("{} of {} ready", session.count_other_ready_players() + int{ready},
                               session.get_player_count());
  const ui::Action start = context.bind_action(make_request(&Session::start_race));

  if (session.can_start_race() && !session.has_seat())
    return {"ready", std::move(start_label), start, ui::ButtonKind::Primary, count};
  if (session.can_start_race() && !is_waiting_for_others(session)) {
    return {"ready", std::move(start_label), start, ui::ButtonKind::Primary,
            session.get_player_count() == 1 ? tr("on your own") : tr("everyone is ready")};
  }
  if (!session.has_seat()) {
    const bool full = std::cmp_greater_equal(session.get_player_count(), limits::kMaxRoomPlayers);
    return {"ready", tr("Take a seat"),
            context.bind_action(make_request(&Session::set_spectator, false)),
            ui::ButtonKind::OnPage, full ? tr("when one is free") : count};
  }
  if (ready) {
    return {"ready", tr("Cancel"), context.bind_action(make_request(&Session::set_ready, false)),
            ui::ButtonKind::OnPage, count};
  }
  return {"ready", std::move(ready_label),
          context.bind_action(
              make_request(&Session::set_ready_for_options, get_room_options(*session.get_room()))),
          ui::ButtonKind::Primary, count};
}

ui::Button make_rematch_button(ScreenContext& context, const std::string& label) {
  const Session& session = context.get_session();
  const RaceOptions options = get_room_options(*session.get_room());
  if (options == session.get_race()->get_options()) return make_ready_button(context, label, label);
  return {"ready", tr("See the next race"), context.bind_action(action::CloseRoute()),
          ui::ButtonKind::Primary, describe_options(options)};
}

}  // namespace race2048::client
