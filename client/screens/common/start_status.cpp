#include "client/screens/common/start_status.h"

namespace race2048::client {
namespace {

std::string format_start_countdown(const Session& session, Millis time_left) {
  const int64_t seconds = to_countdown_seconds(time_left);
  return session.has_seat() && !session.is_ready()
             ? tr("The next race starts in {} s. Get ready, or it starts without you.", seconds)
             : tr("The next race starts in {} s.", seconds);
}

// Empty if the race simply starts when everyone is ready, this player included.
std::string format_start_condition(const Session& session) {
  const pb::Room& room = *session.get_room();
  if (const pb::Room::Member* acting_owner = session.find_member(room.acting_owner_id())) {
    return session.can_start_race()
               ? tr("The host is away, so you can start the race.")
               : tr("The host is away, so {} can start the race.", acting_owner->player().name());
  }
  if (room.settings().manual_start())
    return session.is_owner() ? tr("The race waits until you start it.")
                              : tr("The race waits until the host starts it.");
  if (room.series().played() > 0 && count_inactive_players(room) > 0)
    return tr("The next race waits for two thirds of the last race's players.");
  if (session.is_owner() && !session.has_seat())
    return tr("The race starts by itself when everyone is ready.");
  return "";
}

ui::Button make_hold_button(ScreenContext& context) {
  const pb::RoomSettings& settings = context.get_session().get_room()->settings();
  pb::RoomSettings changed = settings;
  changed.set_manual_start(!settings.manual_start());
  return {"hold", settings.manual_start() ? tr("Start automatically") : tr("Hold the start"),
          context.bind_action(make_request(&Session::update_room_settings, settings, changed)),
          ui::ButtonKind::OnPanel};
}

}  // namespace

void lay_out_start_status(const ui::Ui& ui, ScreenContext& context, ui::Rect& page) {
  const Session& session = context.get_session();
  const Instant start = session.get_next_race_time();
  const bool is_counting_down = start != kNever && start > context.get_time();
  std::string text;
  if (is_counting_down) {
    const auto time_left = std::chrono::ceil<Millis>(start - context.get_time());
    text = format_start_countdown(session, time_left);
    ui.canvas.request_redraw(time_left % Millis(1000) + Millis(1));
  } else {
    text = format_start_condition(session);
  }
  if (text.empty()) return;

  const ui::Rect bar = page.cut_top(46, 10);
  ui.canvas.draw_surface(bar, is_counting_down ? ui.theme.accent : ui.theme.panel, 10);
  ui::Rect line = bar.inset_by(6, 0);
  line.cut_left(10);
  if (session.is_owner()) {
    const ui::Button hold = make_hold_button(context);
    const double width = ui.measure_button_width(hold, 34);
    ui.draw_button(line.cut_right(width, 12).make_centred(width, 34), hold);
  }
  ui::TextStyle style{19, true, is_counting_down ? ui.theme.on_accent : ui.theme.text};
  if (ui.canvas.measure_text(text, style) > line.w) style.size = 15;
  ui.canvas.draw_paragraph(
      text, line.make_centred(line.w, ui.canvas.measure_paragraph_height(text, line.w, style)),
      style);
}

}  // namespace race2048::client
