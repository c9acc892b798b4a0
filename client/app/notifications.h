// The line of text that appears at the bottom of the window for a few seconds.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "client/model/chat_log.h"
#include "shared/base/time.h"

namespace race2048::client {

class Notifications {
 public:
  void show_text(std::string text, Instant now) {
    constexpr Millis kDisplayDuration{4000};
    text_ = std::move(text);
    expiry_time_ = now + kDisplayDuration;
  }

  std::optional<std::string> get_text(Instant now) const {
    return now < expiry_time_ ? std::optional(text_) : std::nullopt;
  }

  // Call once per update. A line counts as new only until the next call.
  void observe_chat(const ChatLog& chat) {
    has_new_chat_line_ =
        std::exchange(chat_line_count_, chat.get_message_count()) != chat.get_message_count();
  }

  void show_new_chat_line(const ChatLog& chat, Instant now) {
    if (!std::exchange(has_new_chat_line_, false) || chat.get_visible_lines().empty()) return;
    show_text(chat.get_visible_lines().back()->format_text(), now);
  }

 private:
  std::string text_;
  Instant expiry_time_;
  uint64_t chat_line_count_ = 0;
  bool has_new_chat_line_ = false;
};

}  // namespace race2048::client
