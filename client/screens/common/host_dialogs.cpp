#include "client/screens/common/host_dialogs.h"

#include "shared/base/format.h"

namespace race2048::client {

ConfirmDialog make_ban_dialog(ScreenContext& context, const std::string& name) {
  pb::HostCommand command;
  if (context.get_state().admin_client->is_banned(name)) {
    command.set_unban(name);
    return {tr("Lift the ban?"), tr("{} can then play on this server again.", name), tr("Cancel"),
            tr("Unban"), context.bind_action(action::SendHostCommand{command})};
  }
  command.set_ban(name);
  return {tr("Ban this player?"),
          tr("{} is disconnected, and cannot play on this server until you lift the ban.", name),
          tr("Cancel"), tr("Ban"), context.bind_action(action::SendHostCommand{command})};
}

ConfirmDialog make_strike_dialog(ScreenContext& context, const pb::Entry& entry,
                                 const ui::Action& on_struck) {
  pb::HostCommand command;
  command.set_strike(entry.result_id());
  return {tr("Strike this result?"),
          tr("The {0} points of {1} come off every list, for good.",
             format_score(entry.performance().score()), entry.performance().player().name()),
          tr("Cancel"), tr("Strike"),
          context.bind_action(action::SendHostCommand{command, on_struck})};
}

ConfirmDialog make_claim_dialog(ScreenContext& context, const pb::HostReport::Claim& claim) {
  pb::HostCommand approve;
  approve.set_approve(claim.code());
  pb::HostCommand decline;
  decline.set_decline(claim.code());
  return {tr("Is it really them?"),
          tr("Someone at {0} wants the name {1} and its history. Approve only if you see the code "
             "{2} on that player's screen.",
             claim.address(), claim.name(), claim.code()) +
              (claim.gives_up().empty()
                   ? ""
                   : '\n' + tr("They then give up the name {} and its history.", claim.gives_up())),
          tr("Later"),
          tr("Approve"),
          context.bind_action(action::SendHostCommand{approve}),
          {"decline", tr("Decline"), context.bind_action(action::SendHostCommand{decline})}};
}

}  // namespace race2048::client
