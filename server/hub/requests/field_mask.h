// Partial updates of a room's options and settings.
#pragma once

#include <google/protobuf/util/field_mask_util.h>

#include <format>

#include "shared/base/result.h"

namespace race2048::server {

// Returns `current` with the fields that `request.update_mask` names taken from `update`. If the
// request has no mask, returns `update`.
template <class Message, class Request>
Result<Message> apply_update_mask(const Request& request, const Message& update, Message current) {
  using google::protobuf::util::FieldMaskUtil;
  if (!request.has_update_mask()) return update;
  const auto& paths = request.update_mask().paths();
  for (int index = 0; index < paths.size(); ++index) {
    if (Message::descriptor()->FindFieldByName(paths[index]) == nullptr) {
      return Failure{std::format("update_mask.paths[{}] is not a field of {}.", index,
                                 Message::descriptor()->name())};
    }
  }
  FieldMaskUtil::MergeMessageTo(update, request.update_mask(), {}, &current);
  return current;
}

}  // namespace race2048::server
