// The bar that says how the next race will start: a countdown, the acting owner, or a held start.
#pragma once

#include "client/screens/common/screen_context.h"
#include "client/ui/widgets/widgets.h"

namespace race2048::client {

// Cuts the bar off the top of `page`, unless there is nothing to say. The owner's button to hold or
// release the start has the control id "hold".
void lay_out_start_status(const ui::Ui& ui, ScreenContext& context, ui::Rect& page);

}  // namespace race2048::client
