// How to play, on one screen.
#pragma once

#include "client/screens/common/screen.h"

namespace race2048::client {

class HelpScreen final : public Screen {
 public:
  using Screen::Screen;

  std::string get_title() const override { return tr("How to play"); }

 private:
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override { return "done"; }
  std::vector<ui::Hint> get_hints() override;
};

}  // namespace race2048::client
