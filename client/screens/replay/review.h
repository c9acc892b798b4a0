// How well a game was played: its accuracy, and its costliest moves beside the better ones.
#pragma once

#include <atomic>
#include <thread>

#include "client/screens/common/screen.h"
#include "client/ui/widgets/list_view.h"
#include "shared/bot/review.h"

namespace race2048::client {

class ReviewScreen final : public Screen {
 public:
  ReviewScreen(const ScreenContext& context, const ReviewRoute& route);

  std::string get_title() const override { return done_ ? tr("Review") : tr("Reviewing"); }
  bool is_interruptible() const override { return false; }

 private:
  void lay_out_page(const ui::Ui& ui, ui::Rect page) override;
  std::string get_default_control_id() const override {
    return done_ && !review_.get_mistakes().empty() ? "mistakes" : "replay";
  }
  std::vector<ui::Hint> get_hints() override { return make_menu_hints(tr("Back")); }

  void analyze_moves(const std::stop_token& stop);
  void draw_progress(const ui::Ui& ui, ui::Rect page) const;
  void lay_out_mistakes(const ui::Ui& ui, ui::Rect panel);

  std::shared_ptr<const OpenedReplay> opened_;
  ui::ListView mistakes_;
  Instant opened_at_ = get_time();
  Review review_;  // Only `worker_` may access it until `done_` is set.
  std::atomic<double> progress_ = 0;
  std::atomic<bool> done_ = false;
  std::jthread worker_;
};

}  // namespace race2048::client
