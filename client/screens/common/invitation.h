// The room's invite link, as text and as a QR code.
#pragma once

#include <optional>

#include "client/screens/common/screen_context.h"
#include "client/ui/widgets/widgets.h"
#include "shared/report/qr.h"

namespace race2048::client {

class Invitation {
 public:
  explicit Invitation(ScreenContext& context) : context_(context) {}

  // The lobby's panel. `enlarge` opens lay_out_dialog() as a dialog.
  void lay_out_panel(const ui::Ui& ui, ui::Rect panel, const ui::Action& enlarge);
  void lay_out_dialog(const ui::Ui& ui, const ui::Action& close);
  // For the big screen. Cuts its area from `column`, if the room is reachable and unlocked.
  void draw_corner_panel(const ui::Ui& ui, ui::Rect& column);

  // True if the server has a URL for other machines. A firewall may still block it.
  bool is_reachable() const { return !get_base_urls().empty(); }
  std::string format_firewall_advice() const;

 private:
  std::vector<std::string> get_base_urls() const;
  std::string get_link() const;
  std::string get_explanation() const;
  void draw_qr_code(const ui::Ui& ui, const ui::Rect& square);
  void draw_link(const ui::Ui& ui, const ui::Rect& line, double size, ui::Align align) const;
  ui::Button make_copy_button() const;

  ScreenContext& context_;
  std::string encoded_link_;
  std::optional<QrCode> qr_code_;
};

}  // namespace race2048::client
