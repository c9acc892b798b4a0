#include "client/screens/common/replay_buttons.h"

namespace race2048::client {

ui::Button make_replay_button(ScreenContext& context, ReplayPurpose purpose,
                              const std::string& race_id, uint64_t player) {
  constexpr std::array<std::pair<const char*, const char*>, 3> kByPurpose{
      {{"replay", tr_noop("Replay")},
       {"review", tr_noop("Review")},
       {"ghost", tr_noop("Race ghost")}}};
  const auto [id, label] = kByPurpose[static_cast<size_t>(purpose)];
  const AppAction action = race_id.empty()
                               ? AppAction(action::ShowNotification{
                                     tr("That game has no replay while its seed is secret.")})
                               : action::DownloadReplay{race_id, player, purpose};
  return {id, tr(label), context.bind_action(action), ui::ButtonKind::OnPanel};
}

}  // namespace race2048::client
