// The choices that make up a race's options, for the lobby and for picking a leaderboard.
#pragma once

#include <functional>

#include "client/ui/widgets/widgets.h"
#include "shared/rules/options.h"

namespace race2048::client {

struct OptionChoices {
  ui::Choice mode;
  ui::Choice parameter;  // The goal or the duration, or no labels if the mode has neither.
  ui::Choice size;
  ui::Choice rules;
};

// If `on_change` is empty, the choices are read-only.
OptionChoices make_option_choices(const RaceOptions& options, std::span<const ModeInfo> modes,
                                  const std::function<void(const RaceOptions&)>& on_change);

}  // namespace race2048::client
