// A message that each client translates for itself: a stable id, and typed arguments.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/message_catalog.h"

namespace race2048 {

// A literal that is not in kMessageCatalog does not compile.
class MessageId {
 public:
  consteval MessageId(const char* id) : entry_(&kMessageCatalog.at(find_index(id))) {}
  // Nothing if this version does not know `id`.
  static std::optional<MessageId> find(std::string_view id);

  const CatalogEntry& get_entry() const { return *entry_; }

 private:
  explicit MessageId(const CatalogEntry& entry) : entry_(&entry) {}
  static constexpr size_t find_index(std::string_view id) {
    return std::ranges::find(kMessageCatalog, id, &CatalogEntry::id) - kMessageCatalog.begin();
  }

  const CatalogEntry* entry_;
};

struct Count {
  uint64_t value = 0;
};

struct LocalizedMessage {
  MessageId id;
  std::vector<Count> arguments;
};

// In this thread's language. A missing argument is shown as "?".
std::string translate_message(const LocalizedMessage& message);

}  // namespace race2048
