#include "client/screens/lobby/room_controls.h"

#include "client/screens/common/common_widgets.h"
#include "client/screens/common/option_choices.h"

namespace race2048::client {
namespace {

using ui::Rect;

constexpr double kOptionLabelWidth = 76;

}  // namespace

void RoomControls::lay_out_race_options(const ui::Ui& ui, Rect panel) {
  const RaceOptions current_options = get_options();
  const bool owner = get_session().is_owner();
  std::function<void(const RaceOptions&)> on_change;
  if (owner) on_change = [this](const RaceOptions& picked) { submit_change(picked); };
  const OptionChoices choices = make_option_choices(current_options, kRaceModes, on_change);

  const Rect header = panel.cut_top(18, 6);
  ui.draw_caption(current_options.no_limits ? tr("RACE · NO LIMITS, UNRANKED")
                  : is_rated(current_options) && get_session().has_other_members()
                      ? tr("RACE · RATED")
                      : tr("RACE"),
                  header);
  if (!owner)
    ui.canvas.draw_text(tr("The host chooses"), header,
                        ui.get_muted_style().with_alignment(ui::Align::Right));

  const double height = std::min(40.0, (panel.h - 22) / 5 - 3);
  const double gap = std::min((panel.h - 22 - 5 * height) / 4, 16.0);
  const auto draw_row = [&](const char* label, const ui::Choice& choice, double after) {
    Rect line = panel.cut_top(height, after);
    ui.canvas.draw_text(label, line.cut_left(kOptionLabelWidth), ui.get_muted_style(17));
    if (!choice.labels.empty()) ui.draw_choice(line, choice);
    return line;
  };
  const ModeInfo& mode = get_mode_info(current_options.mode);
  draw_row(tr("Mode"), choices.mode, 2);
  Rect summary = panel.cut_top(20, gap);
  summary.cut_left(kOptionLabelWidth);
  ui.canvas.draw_text(tr(mode.summary), summary, ui.get_muted_style());
  if (mode.parameter == ModeParameter::None) {
    const std::string rule =
        mode.idle_timeout > Millis(0)
            ? tr("When stuck, or after {} s without a move.", mode.idle_timeout / Millis(1000))
            : tr("A quarter after 90 s, then every 30 s.");
    ui.canvas.draw_text(rule, draw_row(tr("Out"), {}, gap), ui.get_body_style(16));
  } else {
    draw_row(mode.parameter == ModeParameter::Goal ? tr("Goal") : tr("Time"), choices.parameter,
             gap);
  }
  draw_row(tr("Board"), choices.size, gap);
  const Rect beside = draw_row(tr("Rules"), choices.rules, gap);
  if (const char* rules = tr(get_rule_set_info(current_options.rules).summary);
      ui.canvas.measure_text(rules, ui.get_muted_style(14)) <= beside.w) {
    ui.canvas.draw_text(rules, beside, ui.get_muted_style(14));
  }
  draw_row(tr("Series"), make_series_choice(), 0);
}

void RoomControls::lay_out_room_settings(const ui::Ui& ui, const ui::Action& close) {
  Rect card = ui.draw_panel(ui.canvas.get_bounds().make_centred(620, 540), 28);
  ui.canvas.draw_text(tr("This room"), card.cut_top(36, 12), ui.get_bold_style(28));
  const auto draw_row = [&](const char* id, const char* label, const char* no, const char* yes,
                            const char* description, bool on, bool editable,
                            const std::function<void(bool)>& set) {
    ui::Choice choice{id, {no, yes}, on ? 1U : 0U};
    if (editable) choice.on_select = [set](size_t index) { set(index == 1); };
    draw_labelled_choice(ui, card.cut_top(40, 2), label, choice);
    Rect below = card.cut_top(20, 12);
    below.cut_left(kLabelWidth);
    ui.canvas.draw_text(description, below, ui.get_muted_style(14));
  };
  const auto make_setter = [this](void (pb::RoomSettings::*set)(bool)) {
    return [this, set](bool on) {
      pb::RoomSettings changed = get_settings();
      (changed.*set)(on);
      submit_change(changed);
    };
  };
  const auto hide_boards = [this](bool on) {
    RaceOptions changed = get_options();
    changed.hide_boards = on;
    submit_change(changed);
  };
  const bool owner = get_session().is_owner();
  const pb::Room::Member* own = get_session().find_member(get_session().get_player_id());
  draw_row("role", tr("You"), tr("Play"), tr("Watch"),
           tr("Watching shows every board, large enough for a TV."),
           own != nullptr && own->role() == pb::ROLE_SPECTATOR, true,
           [this](bool on) { context_.emit_action(make_request(&Session::set_spectator, on)); });
  draw_row("access", tr("Access"), tr("Public"), tr("Private"),
           tr("A private room is not listed. Its link or code leads in."),
           get_settings().is_private(), owner, make_setter(&pb::RoomSettings::set_is_private));
  draw_row("door", tr("Door"), tr("Open"), tr("Locked"), tr("Nobody new can enter a locked room."),
           get_settings().locked(), owner, make_setter(&pb::RoomSettings::set_locked));
  draw_row("chat", tr("Chat"), tr("On"), tr("Off"),
           tr("To mute one player, select them in the list."), get_settings().chat_off(), owner,
           make_setter(&pb::RoomSettings::set_chat_off));
  draw_row("boards", tr("Boards"), tr("Shown"), tr("Hidden"),
           tr("Hidden until the end, so that nobody can scout the tiles."),
           get_options().hide_boards, owner, hide_boards);
  ui.draw_button(card.cut_bottom(56), {"done", tr("Done"), close, ui::ButtonKind::Primary});
}

RaceOptions RoomControls::get_options() const {
  const auto unconfirmed = pending_options_.lock();
  return unconfirmed ? *unconfirmed : get_room_options(*get_session().get_room());
}

pb::RoomSettings RoomControls::get_settings() const {
  const auto unconfirmed = pending_settings_.lock();
  return unconfirmed ? *unconfirmed : get_session().get_room()->settings();
}

void RoomControls::submit_change(const RaceOptions& options) {
  const auto pending = std::make_shared<const RaceOptions>(options);
  action::SendRequest request = make_request(&Session::update_options, get_options(), options);
  pending_options_ = pending;
  request.on_response = [pending](const pb::Response&) {};
  context_.emit_action(std::move(request));
  context_.emit_action(
      action::ChangeSettings{[=](Settings& changed) { changed.room.update_from(options); }});
}

void RoomControls::submit_change(const pb::RoomSettings& settings) {
  const auto pending = std::make_shared<const pb::RoomSettings>(settings);
  action::SendRequest request =
      make_request(&Session::update_room_settings, get_settings(), settings);
  pending_settings_ = pending;
  request.on_response = [pending](const pb::Response&) {};
  context_.emit_action(std::move(request));
  context_.emit_action(
      action::ChangeSettings{[=](Settings& changed) { changed.room.update_from(settings); }});
}

void RoomControls::change_series_length(uint32_t length) {
  const auto submit = [this, length] {
    pb::RoomSettings changed = get_settings();
    changed.set_series(length);
    submit_change(changed);
  };
  const pb::Room& room = *get_session().get_room();
  if (!is_series_under_way(room) || length > room.series().played()) return submit();
  open_dialog_({tr("End this series?"),
                tr("{0} of its {1} races have been played. Everyone's points will be lost.",
                   room.series().played(), room.settings().series()),
                tr("Keep the points"), tr("End the series"), submit});
}

ui::Choice RoomControls::make_series_choice() {
  const auto current_length = static_cast<int>(get_settings().series());
  std::vector<int> lengths(kSeriesLengths.begin(), kSeriesLengths.end());
  // Another client may have set a length that is not in the list.
  if (!std::ranges::contains(lengths, current_length))
    lengths.insert(std::ranges::lower_bound(lengths, current_length), current_length);
  ui::Choice choice{.id = "series",
                    .selected_index = static_cast<size_t>(
                        std::ranges::find(lengths, current_length) - lengths.begin())};
  for (const int races : lengths)
    choice.labels.push_back(races == 0 ? tr("Single races") : std::to_string(races));
  if (!get_session().is_owner()) return choice;
  choice.on_select = [this, lengths](size_t index) { change_series_length(lengths[index]); };
  return choice;
}

}  // namespace race2048::client
