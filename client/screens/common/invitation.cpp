#include "client/screens/common/invitation.h"

#include <format>
#include <utility>

namespace race2048::client {

using ui::Align;
using ui::Rect;

void Invitation::lay_out_panel(const ui::Ui& ui, Rect panel, const ui::Action& enlarge) {
  if (is_reachable()) {
    const Rect square = panel.cut_left(panel.h, 14);
    draw_qr_code(ui, square);
    ui.controls.add({.id = "code", .area = square, .on_activate = enlarge, .pointer_only = true});
    Rect buttons = panel.cut_right(96, 12).make_centred(96, std::min(panel.h, 84.0));
    const double height = ui::divide_length(buttons.h, 2, 6);
    ui.draw_button(buttons.cut_top(height, 6),
                   {"enlarge", tr("Enlarge"), enlarge, ui::ButtonKind::OnPanel});
    ui.draw_button(buttons, make_copy_button());
  } else {
    ui.draw_button(panel.cut_right(96, 12).make_centred(96, 48), make_copy_button());
  }
  Rect text = panel.make_centred(panel.w, 72);
  ui.draw_caption(tr("INVITE FRIENDS"), text.cut_top(18));
  draw_link(ui, text.cut_top(34), 24, Align::Left);
  ui.canvas.draw_text(get_explanation(), text, ui.get_muted_style());
}

void Invitation::lay_out_dialog(const ui::Ui& ui, const ui::Action& close) {
  const Rect window = ui.canvas.get_bounds().inset_by(20);
  const double side = std::min(window.w - 40, window.h - 168);
  Rect card = ui.draw_panel(window.make_centred(std::max(side, 560.0) + 40, side + 168));
  draw_qr_code(ui, card.cut_top(side, 10).make_centred(side, side));
  draw_link(ui, card.cut_top(54, 10), 40, Align::Centre);
  const std::vector<std::string> all_urls = get_base_urls();
  if (all_urls.size() > 1) {
    const size_t shown =
        std::ranges::find(all_urls, context_.get_state().view.invite_base_url) - all_urls.begin();
    const size_t index = shown == all_urls.size() ? 0 : shown;
    ui.draw_button(card.cut_left(280, 10),
                   {"address", tr("Another address"),
                    context_.bind_action(action::ChangeViewState{
                        [next_url = all_urls[(index + 1) % all_urls.size()]](ViewState& view) {
                          view.invite_base_url = next_url;
                        }}),
                    ui::ButtonKind::OnPanel, std::format("{}/{}", index + 1, all_urls.size())});
  }
  ui.draw_button(card.cut_left(110, 10), make_copy_button());
  ui.draw_button(card, {"done", tr("Done"), close, ui::ButtonKind::Primary});
}

void Invitation::draw_corner_panel(const ui::Ui& ui, Rect& column) {
  if (!is_reachable() || context_.get_session().get_room()->settings().locked()) return;
  const bool wide = column.w > column.h;
  const double side = wide ? std::min(column.h - 58, 230.0) : std::min(column.h * 0.3, 170.0);
  Rect panel =
      ui.draw_panel(wide ? column.cut_right(300, 12) : column.cut_bottom(side + 58, 12), 12);
  draw_link(ui, panel.cut_bottom(28, 6), 24, Align::Centre);
  draw_qr_code(ui, panel.make_centred(side, side));
}

std::string Invitation::format_firewall_advice() const {
  const auto web = parse_invite(get_link());
  return tr(
      "Friends must be on the same Wi-Fi, and not a guest network: those keep devices apart "
      "(client isolation). A firewall here must allow TCP ports {0} and {1}, and UDP {2}.",
      web ? web->address.port : kDefaultWebPort, context_.get_connection().get_address().port,
      kDiscoveryPort);
}

std::vector<std::string> Invitation::get_base_urls() const {
  // The host report is refreshed, so it stays correct when the machine changes networks.
  const AdminClient* admin_client = context_.get_state().admin_client;
  const auto& reported_urls = admin_client != nullptr && admin_client->has_report()
                                  ? admin_client->get_report().sites()
                                  : context_.get_session().get_welcome()->sites();
  std::vector<std::string> base_urls(reported_urls.begin(), reported_urls.end());
  // Put the current connection's address first, since it is known to work.
  std::ranges::stable_partition(base_urls, [&](const std::string& site) {
    const auto read = parse_invite(site);
    return read && read->address.host == context_.get_connection().get_address().host;
  });
  return base_urls;
}

std::string Invitation::get_link() const {
  const Session& session = context_.get_session();
  const std::vector<std::string> all_urls = get_base_urls();
  const Address& own = context_.get_connection().get_address();
  const auto& advertised = session.get_welcome()->addresses();
  const std::string server =
      std::ranges::contains(all_urls, context_.get_state().view.invite_base_url)
          ? context_.get_state().view.invite_base_url
      : !all_urls.empty()                        ? all_urls.front()
      : own.is_loopback() && !advertised.empty() ? advertised[0]
                                                 : format_address(own);
  return make_invite_link(server, session.get_room()->code());
}

std::string Invitation::get_explanation() const {
  const ConnectionController& connection = context_.get_connection();
  const Session& session = context_.get_session();
  if (is_reachable()) return tr("Scan it, or type it in a browser.");
  if (!connection.get_address().is_loopback() || !session.get_welcome()->addresses().empty())
    return tr("Friends type this link in the game.");
  return connection.get_intent().kind == ConnectIntent::Kind::RaceBots
             ? tr("For friends on other computers, use Host a race.")
             : tr("No network: only windows on this computer can join.");
}

void Invitation::draw_qr_code(const ui::Ui& ui, const Rect& square) {
  if (const std::string current_link = get_link();
      std::exchange(encoded_link_, current_link) != current_link)
    qr_code_ = QrCode::encode_text(current_link);
  if (!qr_code_) return;
  // QR scanners need dark modules on a light background, whatever the theme.
  ui.canvas.fill_rect(square, ui::make_rgb(0xffffff), 6);
  const double module = ui.canvas.floor_to_pixels(square.w / qr_code_->side_length);
  const Rect grid =
      square.make_centred(module * qr_code_->side_length, module * qr_code_->side_length);
  const ui::Point corner{ui.canvas.floor_to_pixels(grid.x), ui.canvas.floor_to_pixels(grid.y)};
  for (const QrCode::Run& run : qr_code_->runs) {
    ui.canvas.fill_rect(
        {corner.x + run.x * module, corner.y + run.y * module, run.length * module, module},
        ui::make_rgb(0x000000));
  }
}

void Invitation::draw_link(const ui::Ui& ui, const Rect& line, double size, Align align) const {
  constexpr std::string_view kImpliedScheme = "http://";
  std::string text = get_link();
  if (text.starts_with(kImpliedScheme)) text.erase(0, kImpliedScheme.size());
  const double fitted_size =
      0.95 * size * line.w / ui.canvas.measure_text(text, ui.get_bold_style(size));
  ui.canvas.draw_text(text, line,
                      ui.get_bold_style(std::min(size, fitted_size)).with_alignment(align));
}

ui::Button Invitation::make_copy_button() const {
  const auto copy = [this, text = get_link()] {
    context_.emit_action(action::CopyText{text});
    context_.emit_action(action::ShowNotification{tr("Copied {}", text)});
  };
  return {"copy", tr("Copy"), copy, ui::ButtonKind::OnPanel};
}

}  // namespace race2048::client
