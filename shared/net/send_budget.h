// A limit on the bytes that a group of channels holds for peers that read slowly.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>

namespace race2048 {

class SendBudget {
 public:
  // A channel may always hold this much, so that slow readers cannot get other peers closed.
  static constexpr size_t kGuaranteedBytes = 16384;

  // Each charge also counts against `parent`, if that is not null.
  explicit SendBudget(size_t max_bytes, std::shared_ptr<SendBudget> parent = nullptr)
      : max_bytes_(max_bytes), parent_(std::move(parent)) {}

  void replace_charge(size_t old_byte_count, size_t new_byte_count) {
    for (SendBudget* budget = this; budget != nullptr; budget = budget->parent_.get())
      budget->used_bytes_ = budget->used_bytes_ - old_byte_count + new_byte_count;
  }

  bool is_exceeded() const {
    for (const SendBudget* budget = this; budget != nullptr; budget = budget->parent_.get()) {
      if (budget->used_bytes_ > budget->max_bytes_) return true;
    }
    return false;
  }

 private:
  size_t max_bytes_;
  size_t used_bytes_ = 0;
  std::shared_ptr<SendBudget> parent_;
};

}  // namespace race2048
