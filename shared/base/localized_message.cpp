#include "shared/base/localized_message.h"

#include <array>
#include <ranges>

#include "shared/base/format.h"

namespace race2048 {

std::optional<MessageId> MessageId::find(std::string_view id) {
  const size_t index = find_index(id);
  if (index == kMessageCatalog.size()) return std::nullopt;
  return MessageId(kMessageCatalog[index]);
}

std::string translate_message(const LocalizedMessage& message) {
  // The arguments come from a peer, and too few would make std::format throw.
  std::array<std::string, 3> texts{"?", "?", "?"};
  for (auto [text, count] : std::views::zip(texts, message.arguments))
    text = format_score(count.value);
  return tr(message.id.get_entry().english, texts[0], texts[1], texts[2]);
}

}  // namespace race2048
