// The modes, rule sets and constants that the page needs, so that it hard-codes no game rule.
#pragma once

#include <string>

namespace race2048::server {

// An ES module. page/catalogue.d.ts gives its types.
std::string generate_client_config();

}  // namespace race2048::server
