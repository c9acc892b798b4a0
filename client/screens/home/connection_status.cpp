#include "client/screens/home/connection_status.h"

#include "client/screens/common/common_widgets.h"

namespace race2048::client {
namespace {

// Avoids flashing the status card during a fast connect.
constexpr Millis kStatusDisplayDelay{300};

}  // namespace

std::string ConnectionStatusScreen::get_title() const {
  if (!get_state().get_connection_error()) return tr("Connecting");
  if (get_state().connection == nullptr) return tr("Could not start");
  return get_connection().is_intent_complete() ? tr("Disconnected") : tr("Could not join");
}

void ConnectionStatusScreen::lay_out_page(const ui::Ui& ui, ui::Rect /*page*/) {
  if (const auto error = get_state().get_connection_error()) {
    return draw_card(ui, get_title(), *error,
                     {"main", tr("Try again"), bind_action(action::RetryConnection())},
                     {{"home", tr("Home"), [this] { on_back(); }}});
  }
  if (get_time() < shown_at_ + kStatusDisplayDelay)
    return ui.canvas.request_redraw(kStatusDisplayDelay);
  draw_card(ui, get_title(), format_address(get_connection().get_address()),
            {"main", tr("Cancel"), [this] { on_back(); }}, {});
}

}  // namespace race2048::client
