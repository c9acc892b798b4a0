// The lobby's controls for race options and room settings. The owner's choices are saved as
// defaults.
#pragma once

#include <memory>

#include "client/screens/common/screen.h"
#include "client/ui/widgets/widgets.h"

namespace race2048::client {

class RoomControls {
 public:
  RoomControls(ScreenContext& context, std::function<void(const ConfirmDialog&)> open_dialog)
      : context_(context), open_dialog_(std::move(open_dialog)) {}

  void lay_out_race_options(const ui::Ui& ui, ui::Rect panel);
  // A dialog, whose main control is called "done".
  void lay_out_room_settings(const ui::Ui& ui, const ui::Action& close);

 private:
  const Session& get_session() const { return context_.get_session(); }
  RaceOptions get_options() const;
  pb::RoomSettings get_settings() const;
  void submit_change(const RaceOptions& options);
  void submit_change(const pb::RoomSettings& settings);
  // Asks first if `length` would discard the points of a series.
  void change_series_length(uint32_t length);
  ui::Choice make_series_choice();

  ScreenContext& context_;
  std::function<void(const ConfirmDialog&)> open_dialog_;
  // The newest choices, so that quick changes build on one another. The response callbacks own
  // them, so they expire when the server answers.
  std::weak_ptr<const RaceOptions> pending_options_;
  std::weak_ptr<const pb::RoomSettings> pending_settings_;
};

}  // namespace race2048::client
