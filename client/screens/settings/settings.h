// Name, look, sound, language and keys. Each change applies and is saved at once.
#pragma once

#include "client/screens/common/screen.h"

namespace race2048::client {

class SettingsScreen final : public Screen {
 public:
  using Screen::Screen;

  std::string get_title() const override { return tr("Settings"); }

 private:
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override { return "done"; }
  std::vector<ui::Hint> get_hints() override { return make_menu_hints(tr("Back")); }

  void lay_out_general(const ui::Ui& ui, ui::Rect panel);
  void lay_out_keys(const ui::Ui& ui, ui::Rect panel);
  ui::Choice make_volume_choice();
  void open_key_binding_dialog(const ui::CommandInfo& info, size_t slot);
};

}  // namespace race2048::client
