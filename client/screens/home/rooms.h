// One server's rooms.
#pragma once

#include <memory>

#include "client/screens/common/screen.h"
#include "client/screens/home/room_rows.h"

namespace race2048::client {

class RoomsScreen final : public Screen {
 public:
  using Screen::Screen;

  std::string get_title() const override {
    return listing_->loaded ? tr("Rooms") : tr("Connecting");
  }

 private:
  // Shared with the requests in flight, which may outlive the screen.
  struct Listing {
    std::vector<pb::RoomSummary> rooms;
    std::vector<pb::RoomSummary> partial_rooms;  // The pages of the refresh in progress.
    bool loaded = false;
    bool is_request_pending = false;
    bool has_refresh_ended = false;

    void on_response(size_t min_room_count, const pb::Response& response);
  };

  void on_update(Seconds step) override;
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override {
    return listing_->rooms.empty() ? "open" : "rooms";
  }
  std::vector<ui::Hint> get_hints() override;
  void on_back() override { emit_action(action::ReturnHome()); }

  void lay_out_shortcuts(const ui::Ui& ui, ui::Rect line);

  std::shared_ptr<Listing> listing_ = std::make_shared<Listing>();
  Instant refresh_time_;
  ui::ListView list_view_;
  ui::TextField code_field_{"", limits::kMaxAddressLength};
};

}  // namespace race2048::client
