#include "client/screens/settings/settings.h"

#include <format>

#include "client/screens/common/common_widgets.h"
#include "client/ui/render/actors.h"

namespace race2048::client {
namespace {

using ui::ButtonKind;
using ui::Rect;

constexpr int kVolumeStep = 20;

template <class Items>
ui::Choice make_setting_choice(ScreenContext& context, const char* id, size_t Settings::* field,
                               const Items& items) {
  ui::Choice choice{.id = id, .selected_index = context.get_settings().*field};
  for (const auto& item : items) choice.labels.emplace_back(tr(item.title));
  choice.on_select = [&context, field](size_t index) {
    context.emit_action(
        action::ChangeSettings{[=](Settings& settings) { settings.*field = index; }});
  };
  return choice;
}

}  // namespace

void SettingsScreen::lay_out_page(const ui::Ui& ui, Rect page) {
  const bool portrait = ui.canvas.is_portrait();
  page = page.make_centred(page.w, std::min(page.h, portrait ? 1000.0 : 620.0));
  draw_heading(ui, page, get_title(), "");
  Rect buttons = page.cut_bottom(60, 20);
  const Rect keys = portrait ? page.cut_bottom(page.h / 2 - 8, 16)
                             : page.cut_right(std::clamp(page.w * 0.36, 330.0, 440.0), 16);
  lay_out_general(ui, ui.draw_panel(page));
  lay_out_keys(ui, ui.draw_panel(keys));

  const ui::Action reset =
      bind_action(action::ChangeSettings{[](Settings& settings) { settings.keys = {}; }});
  ui.draw_button(buttons.cut_left(260, 14), {"reset", tr("Reset the keys"), reset});
  ui.draw_button(buttons.cut_right(std::min(keys.w, buttons.w)),
                 {"done", tr("Done"), [this] { on_back(); }, ButtonKind::Primary});
}

void SettingsScreen::lay_out_general(const ui::Ui& ui, Rect panel) {
  const auto line = [&, gap = (panel.h - 6 * 42) / 5] { return panel.cut_top(42, gap); };
  Rect name = line();
  ui.canvas.draw_text(tr("Name"), name.cut_left(kLabelWidth), ui.get_muted_style(18));
  const ui::Button rename{"name", get_state().get_player_name(),
                          bind_action(action::OpenRoute{NameRoute()}), ButtonKind::OnPanel,
                          tr("change")};
  ui.draw_button(name.cut_left(std::min(name.w, ui.measure_button_width(rename, name.h))), rename);

  const auto choose_window = [this](size_t index) {
    emit_action(
        action::ChangeSettings{[=](Settings& settings) { settings.full_screen = index == 1; }});
  };
  const ui::Choice theme = make_setting_choice(*this, "theme", &Settings::theme, ui::get_themes());
  Rect samples = line();
  draw_labelled_choice(ui, samples.cut_left(kLabelWidth + ui.measure_choice_width(theme), 16),
                       tr("Theme"), theme);
  if (samples.w >= 4 * (samples.h + 6)) {
    for (const Cell cell : {2, 5, 8, 11})
      ui::draw_tile(ui.canvas, cell, samples.cut_left(samples.h, 6));
  }
  draw_labelled_choice(ui, line(), tr("Volume"), make_volume_choice());
  draw_labelled_choice(
      ui, line(), tr("Animation"),
      make_setting_choice(*this, "animation", &Settings::animation, kAnimationSpeeds));
  draw_labelled_choice(ui, line(), tr("Language"),
                       make_setting_choice(*this, "language", &Settings::language, kLanguages));
  draw_labelled_choice(ui, line(), tr("Window"),
                       {"window",
                        {tr("Windowed"), tr("Full screen")},
                        get_settings().full_screen ? 1U : 0U,
                        choose_window});
}

void SettingsScreen::lay_out_keys(const ui::Ui& ui, Rect panel) {
  const double gap = (panel.h - 6 * 42) / 5;
  for (const ui::CommandInfo& info : ui::kCommands) {
    Rect line = panel.cut_top(42, gap);
    ui.canvas.draw_text(tr(info.title), line.cut_left(kLabelWidth), ui.get_muted_style(18));
    const ui::Bindings::Keys& keys = get_settings().keys.get_keys(info.command);
    const double width = ui::divide_length(line.w, keys.size(), 10);
    for (size_t slot = 0; slot < keys.size(); ++slot) {
      ui.draw_button(
          line.cut_left(width, 10),
          {std::format("{}/{}", info.key, slot), ui::get_key_label(keys[slot]),
           [this, info, slot] { open_key_binding_dialog(info, slot); }, ButtonKind::OnPanel});
    }
  }
}

ui::Choice SettingsScreen::make_volume_choice() {
  // Rounded up, so that only silence shows as off.
  ui::Choice choice{"volume",
                    {tr("Off")},
                    static_cast<size_t>((get_settings().volume + kVolumeStep - 1) / kVolumeStep)};
  for (int volume = kVolumeStep; volume <= 100; volume += kVolumeStep) {
    choice.labels.push_back(std::to_string(volume));
  }
  choice.on_select = [this](size_t index) {
    emit_action(action::ChangeSettings{
        [=](Settings& settings) { settings.volume = static_cast<int>(index) * kVolumeStep; }});
    play_sound({ui::Sound::Kind::Tick});
  };
  return choice;
}

void SettingsScreen::open_key_binding_dialog(const ui::CommandInfo& info, size_t slot) {
  const auto bind = [this, info, slot](ui::KeyPosition position) {
    close_dialog();
    emit_action(action::ChangeSettings{
        [=](Settings& settings) { settings.keys.bind_key(info.command, slot, position); }});
  };
  const auto lay_out = [this, info, bind](const ui::Ui& ui) {
    draw_card(
        ui, tr("Press a key for {}", tr(info.title)),
        tr("If that key does something else, it stops doing so. Delete leaves this one empty."),
        {"cancel", tr("Cancel"), [this] { close_dialog(); }},
        {{"clear", tr("No key"), std::bind_front(bind, ui::KeyPosition::None)}});
  };
  const auto on_input = [bind](const ui::Input& input) {
    const auto* press = std::get_if<ui::KeyPress>(&input);
    const bool clears = ui::get_key(input) == ui::Key::Delete;
    if (press == nullptr || (!clears && !ui::is_bindable(press->position))) return false;
    bind(clears ? ui::KeyPosition::None : press->position);
    return true;
  };
  open_dialog({"cancel", lay_out, on_input});
}

}  // namespace race2048::client
