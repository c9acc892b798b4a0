// The end of a series: the best three on a podium, and everyone's points.
#pragma once

#include "client/screens/common/screen.h"
#include "client/ui/render/actors.h"
#include "client/ui/widgets/list_view.h"

namespace race2048::client {

class PodiumScreen final : public Screen {
 public:
  explicit PodiumScreen(const ScreenContext& context);

  std::string get_title() const override { return tr("Podium"); }

 private:
  void on_update(Seconds step) override;
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override { return "ready"; }
  std::vector<ui::Hint> get_hints() override { return make_menu_hints(tr("Lobby")); }

  void draw_podium(const ui::Ui& ui, const ui::Rect& area) const;
  void lay_out_standings(const ui::Ui& ui, ui::Rect panel);

  pb::Series series_;
  ui::ListView standings_;
  ui::Stage confetti_;
};

}  // namespace race2048::client
