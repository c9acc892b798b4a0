// The first screen: host a race, or join one that is nearby or at an address.
#pragma once

#include "client/screens/common/screen.h"
#include "client/screens/home/room_rows.h"
#include "client/ui/widgets/text_field.h"

namespace race2048::client {

class HomeScreen final : public Screen {
 public:
  explicit HomeScreen(const ScreenContext& context);

  std::string get_title() const override;

 private:
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override { return "host"; }
  std::vector<ui::Hint> get_hints() override;

  const std::vector<FoundServer>& get_nearby_servers() const {
    return get_state().known_servers.get_nearby_servers();
  }

  void lay_out_menu(const ui::Ui& ui, ui::Rect column);
  void lay_out_network(const ui::Ui& ui, ui::Rect panel);
  void lay_out_player(const ui::Ui& ui, ui::Rect line);
  std::vector<RoomRow> make_rows();
  void connect_to_address();
  void join_any_room();

  ui::ListView list_view_;
  ui::TextField address_field_;
};

}  // namespace race2048::client
