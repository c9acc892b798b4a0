// Shown while connecting, and when a server refuses, cannot be reached or is lost.
#pragma once

#include "client/screens/common/screen.h"

namespace race2048::client {

class ConnectionStatusScreen final : public Screen {
 public:
  using Screen::Screen;

  std::string get_title() const override;

 private:
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override { return "main"; }
  std::vector<ui::Hint> get_hints() override { return {make_back_hint(tr("Home"))}; }
  void on_back() override { emit_action(action::ReturnHome()); }

  Instant shown_at_ = get_time();
};

}  // namespace race2048::client
