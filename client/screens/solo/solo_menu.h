// The solo game's menu: game selection and navigation.
#pragma once

#include <functional>

#include "client/ui/widgets/widgets.h"
#include "shared/rules/options.h"

namespace race2048::client {

struct SoloMenuActions {
  std::function<void(const RaceOptions&)> choose;
  ui::Action resume;
  ui::Action resign;  // Empty if there is nothing to resign.
  ui::Action leaderboard;
  ui::Action settings;
  ui::Action home;
};

// Its main control is called "resume".
void lay_out_solo_menu(const ui::Ui& ui, const RaceOptions& options,
                       const SoloMenuActions& actions);

}  // namespace race2048::client
