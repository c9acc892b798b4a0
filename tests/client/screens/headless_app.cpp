#include "tests/client/screens/headless_app.h"

#include <gtest/gtest.h>

#include "shared/bot/search.h"

namespace race2048::client {

HeadlessApp::HeadlessApp(const std::filesystem::path& data_dir, const std::string& name)
    : fonts_(std::move(*ui::Fonts::open())),
      controller_(std::move(*open_free_profile(data_dir)),
                  {.on_update = [this] { update_event_.notify(); },
                   .play_sound = [this](ui::Sound sound, double) { sounds.push_back(sound.kind); },
                   .locale_directory = RACE2048_BIN_DIR "/../share/locale"}) {
  if (!name.empty()) {
    EXPECT_TRUE(controller_.set_name(name));
  }
}

void HeadlessApp::resize_window(int width, int height) { display_list_ = {width, height, {}}; }

void HeadlessApp::send_input(const ui::Input& input) {
  draw_frame({});
  scene_.handle_input(input);
}

void HeadlessApp::press_key_at(const std::string& position, bool repeat) {
  send_input(ui::KeyPress{.position = ui::parse_key_name(position), .repeat = repeat});
}

void HeadlessApp::click_text(const std::string& text) {
  const ui::PixelRect box = find_text_bounds(text);
  const double scale = ui::compute_layout_scale(display_list_.width, display_list_.height);
  const ui::Point at{(box.x + box.w / 2.0) / scale, (box.y + box.h / 2.0) / scale};
  send_input(ui::Pointer{ui::Pointer::Phase::Down, at});
  send_input(ui::Pointer{ui::Pointer::Phase::Up, at});
}

void HeadlessApp::focus_text(const std::string& text) {
  for (int presses = 0; presses < 60; ++presses, press_key(ui::Key::Tab)) {
    const ui::PixelRect box = find_text_bounds(text);
    const auto is_focus_ring = [&](const ui::DrawCommand& command) {
      return command.stroke > 1 && command.box.get_intersection(box) == box;
    };
    if (std::ranges::any_of(display_list_.commands, is_focus_ring)) return;
  }
  throw std::runtime_error("focus_text: no focus ring after 60 Tab presses on text=" + text);
}

void HeadlessApp::select_text(const std::string& text) {
  focus_text(text);
  press_key(ui::Key::Enter);
}

void HeadlessApp::play_moves(int depth, const std::function<bool()>& should_stop) {
  const auto can_move = [&] {
    const RaceView& race = *get_session().get_race();
    return !race.is_awaiting_answer() &&
           Clock::now() >= std::max(race.get_next_move_time(), race.get_start_instant());
  };
  ASSERT_TRUE(wait_until([&] { return get_session().is_racing(); }));
  while (wait_until(can_move) && get_own_lane().status == pb::LANE_STATUS_PLAYING &&
         !should_stop()) {
    constexpr ui::Point kDragEndPoints[] = {{500, 300}, {600, 400}, {500, 500}, {400, 400}};
    const Direction direction =
        find_best_move(get_own_lane().board, RuleSet::Classic, depth).value();
    send_input(ui::Pointer{ui::Pointer::Phase::Down, {500, 400}});
    send_input(ui::Pointer{ui::Pointer::Phase::Up, kDragEndPoints[static_cast<size_t>(direction)]});
  }
}

bool HeadlessApp::wait_until(const std::function<bool()>& predicate) {
  constexpr Millis kTimeout{30000};
  const Instant deadline = Clock::now() + kTimeout;
  for (draw_frame(); !predicate(); draw_frame()) {
    if (Clock::now() > deadline) return false;
    if (on_wait) on_wait();
    // Poll every 20 ms at most: `predicate` may depend on the clock, which triggers no update.
    update_event_.wait_until(Clock::now() + std::min(redraw_delay_.value_or(kTimeout), Millis(20)));
  }
  return true;
}

bool HeadlessApp::wait_for_text(const std::string& substring) {
  return wait_until([&] { return !find_texts(tr(substring.c_str())).empty(); });
}

void HeadlessApp::wait_for_answers() {
  ASSERT_TRUE(wait_until([&] {
    return !controller_.get_connection()->get_requested_solo() &&
           get_session().get_race() != nullptr && !get_session().get_race()->is_awaiting_answer();
  }));
}

const ui::DisplayList& HeadlessApp::draw_frame(Seconds step) {
  scene_.update(step);
  ui::Canvas canvas(*fonts_, *scene_.get_appearance().theme, display_list_.width,
                    display_list_.height);
  scene_.draw(canvas);
  redraw_delay_ = canvas.get_redraw_request();
  return display_list_ = canvas.get_display_list();
}

std::vector<ui::DrawCommand> HeadlessApp::find_texts(const std::string& substring) {
  std::vector<ui::DrawCommand> commands = display_list_.commands;
  std::erase_if(commands, [&](const ui::DrawCommand& command) {
    return command.text.empty() || !command.text.contains(substring);
  });
  return commands;
}

// Returns the topmost match, preferring a button to a smaller hint with the same text.
ui::PixelRect HeadlessApp::find_text_bounds(const std::string& text) {
  std::optional<ui::DrawCommand> found;
  const bool shown = wait_until([&] {
    for (const ui::DrawCommand& command : find_texts("")) {
      const bool hint = found && command.font.pixels < found->font.pixels;
      if (command.text == tr(text.c_str()) && !hint) found = command;
    }
    return found.has_value();
  });
  if (!shown) throw std::runtime_error("find_text_bounds: timed out waiting for text=" + text);
  return found.value().box;
}

}  // namespace race2048::client
