// The rate limits past which a request is refused.
#pragma once

#include "server/hub/requests/requests.h"

namespace race2048::server {

// Takes one token of `limit` from the sender's address. Returns the refusal if there is none.
OptionalResponse consume_address_limit(const RequestContext& context, AddressLimit limit);

// Calls handle_request(), unless the sender or its address has exceeded a limit on `request`.
OptionalResponse handle_request_within_limits(const RequestContext& context,
                                              const pb::Request& request);

}  // namespace race2048::server
