#include "client/screens/race/race.h"

#include <numeric>

#include "client/screens/common/common_widgets.h"
#include "client/screens/common/live_standings.h"
#include "client/screens/common/race_header.h"
#include "shared/base/format.h"

namespace race2048::client {
namespace {

using ui::Align;
using ui::Rect;
using Sound = ui::Sound::Kind;

constexpr Millis kSpectateDelay{2500};
constexpr Millis kClockTick{100};
constexpr Millis kGoCalloutDuration{700};
constexpr Millis kIdleWarning{5000};

}  // namespace

RaceScreen::RaceScreen(const ScreenContext& context)
    : Screen(context),
      own_board_(*this),
      boards_(get_race().get_lanes().size()),
      racer_areas_(boards_.size()),
      missiles_(get_race()),
      invitation_(*this) {
  if (get_race().get_options().ghost != Ghost::None && get_state().ghost)
    ghost_.emplace(*get_state().ghost);
}

void RaceScreen::on_update(Seconds step) {
  if (!get_session().is_racing() && !ended_at_) ended_at_ = get_time();
  frozen_at_ = ended_at_ || get_race().is_suspended()
                   ? std::optional(frozen_at_.value_or(get_time()))
                   : std::nullopt;
  play_countdown_sound();
  confetti_.update(step);
  missiles_.update(get_race(), racer_areas_, step);
  for (size_t seat = 0; seat < boards_.size(); ++seat)
    boards_[seat].update(get_race().get_lanes()[seat], step);
  if (const auto seat = get_race().get_own_seat()) {
    own_board_.update(get_race().get_lanes()[*seat], step);
    update_own_lane(get_race().get_lanes()[*seat]);
    if (ghost_) ghost_->update(get_race().get_lanes()[*seat], get_race_time(), step);
  }
  if (!get_playing_seat()) emit_action(action::ShowNewChatLine());
}

std::string RaceScreen::get_title() const {
  if (get_race().is_suspended()) return tr("Reconnecting");
  if (!get_playing_seat()) return tr("Watching");
  return get_race_time() < get_race().get_start_time() ? tr("Get ready") : tr("Racing");
}

bool RaceScreen::on_input(const ui::Input& input) {
  if (get_playing_seat()) return own_board_.handle_input(input);
  if (ui::get_key(input) != ui::Key::Space && ui::get_key(input) != ui::Key::Enter) return false;
  toggle_ready();
  return true;
}

void RaceScreen::lay_out_page(const ui::Ui& ui, Rect page) {
  // Redraws exactly when the clock's last digit changes, which also covers the countdown.
  const Millis into_tick =
      ((get_race().get_race_time(get_time()) - get_race().get_start_time()) % kClockTick +
       kClockTick) %
      kClockTick;
  ui.canvas.request_redraw(kClockTick - into_tick);
  const auto seat = get_playing_seat();
  if (const auto latency = get_race().get_latency();
      latency && seat && !get_race().is_suspended()) {
    ui.canvas.draw_text(format_latency(*latency), {page.x, page.get_bottom() + 16, page.w, 30},
                        ui.get_muted_style(14).with_alignment(Align::Right));
  }

  RaceScene scene{get_race(), get_race_time(), boards_, racer_areas_};
  for (const pb::Player& racer : get_race().get_racers()) {
    const pb::Room::Member* member = get_session().find_member(racer.id());
    scene.away.push_back(member != nullptr && member->away());
  }
  draw_race_header(ui, page.cut_top(54, 28), scene);
  if (seat) {
    racer_areas_[*seat] = lay_out_own_board(ui, page, scene, *seat);
    draw_boards(ui, page, scene, rival_picker_.select_rivals(get_race(), *seat, get_time()));
    if (ghost_) ghost_->draw(ui, page);
  } else {
    lay_out_big_screen(ui, page, scene);
  }
  missiles_.draw(ui.canvas);
  confetti_.draw(ui.canvas, ui.canvas.get_bounds().get_centre(), 420);
}

std::vector<ui::Hint> RaceScreen::get_hints() {
  const ui::Hint leave = make_back_hint(
      get_session().is_owner() && !is_single_player(get_race().get_options()) ? tr("Leave or end")
                                                                              : tr("Leave"));
  if (get_playing_seat()) return {own_board_.make_move_hint(), leave};
  if (!get_session().has_seat()) return {leave};
  return {{"Space", "A",
           get_session().is_ready() ? tr("You are ready for the next race")
                                    : tr("Get ready for the next race"),
           [this] { toggle_ready(); }},
          leave};
}

void RaceScreen::on_back() {
  const auto seat = get_race().get_own_seat();
  const bool single_player = is_single_player(get_race().get_options());
  const bool can_end = get_session().is_owner() && get_session().is_racing() && !single_player;
  if (!seat && !can_end) return emit_action(action::LeaveRoom());
  const char* consequence = !seat           ? tr("The race goes on without you.")
                            : single_player ? tr("This attempt then ends with its score so far.")
                            : get_race().get_lanes()[*seat].is_active()
                                ? tr("The clock is running. Leaving counts as last.")
                                : tr("Your result stands.");
  ConfirmDialog dialog{tr("Leave this race?"), consequence, tr("Stay"), tr("Leave"),
                       bind_action(action::LeaveRoom())};
  if (can_end) {
    dialog.extra_button = {"end", tr("End it for all"),
                           bind_action(make_request(&Session::end_race))};
    dialog.text += '\n';
    dialog.text +=
        tr("Ended in its first 10 s, a race is void. Later it counts as it stands, with you last "
           "if you are still racing.");
  }
  open_confirm_dialog(dialog);
}

void RaceScreen::toggle_ready() {
  if (!get_session().has_seat()) return;
  emit_action(get_session().is_ready()
                  ? make_request(&Session::set_ready, false)
                  : make_request(&Session::set_ready_for_options, get_race().get_options()));
}

void RaceScreen::play_countdown_sound() {
  const int64_t second = to_countdown_seconds(get_race().get_start_time() - get_race_time());
  if (std::exchange(last_countdown_second_, second) != second)
    play_sound({second > 0 ? Sound::Tick : Sound::Go});
}

void RaceScreen::update_own_lane(const LaneView& lane) {
  if (std::exchange(incoming_stone_count_, lane.incoming) < lane.incoming)
    play_sound({Sound::Alarm});
  if (!ended_at_)
    spectating_ = !lane.is_active() && std::max(get_race_time(), get_race().get_start_time()) >=
                                           lane.status_time + kSpectateDelay;

  if ((!ended_at_ && lane.is_active()) || std::exchange(end_effects_played_, true)) return;
  const bool out = lane.status == pb::LANE_STATUS_OUT;
  const bool won = ghost_ ? ghost_->is_beaten_by(lane)
                          : lane.place == 1 && lane.best_score > 0 && (!out || ended_at_);
  play_sound({won ? Sound::Win : out ? Sound::Lose : Sound::Go});
  if (won) ui::add_confetti(confetti_);
}

void RaceScreen::lay_out_big_screen(const ui::Ui& ui, Rect page, const RaceScene& scene) {
  const double rows = std::min(static_cast<double>(boards_.size()), 6.0);
  Rect side = ui.canvas.is_portrait() ? page.cut_bottom(std::max(rows, 4.0) * 48 + 24, 20)
                                      : page.cut_right(std::max(page.w * 0.33, 310.0), 24);
  if (!is_single_player(get_race().get_options())) invitation_.draw_corner_panel(ui, side);
  draw_live_standings(ui, ui.draw_panel(side, 12), scene);
  std::vector<size_t> seats(boards_.size());
  std::ranges::iota(seats, 0);
  draw_boards(ui, page, scene, seats);
  if (get_race_time() < get_race().get_start_time())
    draw_countdown(ui, ui.draw_panel(page.make_centred(360, 360), 0));
}

Rect RaceScreen::lay_out_own_board(const ui::Ui& ui, Rect& page, const RaceScene& scene,
                                   size_t seat) {
  constexpr double kStatsWidth = 156;
  const LaneView& lane = get_race().get_lanes()[seat];
  const bool alone = boards_.size() == 1 && !ghost_;
  Rect square;
  if (ui.canvas.is_portrait()) {
    const double side = std::min(page.w, page.h - 102 - (alone ? 0 : 220));
    own_board_.draw_stats(ui, page.cut_top(86, 16).make_centred(side, 86), get_stats(lane));
    square = page.cut_top(side, 20).make_centred(side, side);
  } else {
    const double side = std::min(page.h, alone ? page.w - 2 * kStatsWidth : page.w * 0.47);
    page = page.make_centred(page.w, side);
    if (alone) page.cut_left((page.w - side) / 2 - kStatsWidth);
    own_board_.draw_stats(ui, page.cut_left(kStatsWidth - 16, 16), get_stats(lane));
    square = page.cut_left(side, 32);
  }

  own_board_.draw(ui, square);
  const Millis elapsed = scene.clock - get_race().get_start_time();
  if (get_race().is_suspended()) return square;
  if (elapsed < Millis(0)) {
    draw_countdown(ui, square);
  } else if (ended_at_ && lane.is_active()) {
    draw_banner(ui, square,
                get_mode_info(get_race().get_options().mode).has_leaderboard
                    ? tr("Time!")
                    : format_ordinal(lane.place),
                "");
  } else {
    draw_lane_status(ui, square, scene, seat);
  }
  if (elapsed >= Millis(0) && elapsed < kGoCalloutDuration) {
    draw_callout(ui, square, tr("Go!"), elapsed);
  } else if (const std::string text = get_warning_text(lane); !text.empty()) {
    draw_warning(ui, square, text);
  }
  return square;
}

std::vector<Stat> RaceScreen::get_stats(const LaneView& lane) const {
  std::vector<Stat> stats;
  if (boards_.size() > 1) {
    stats.push_back({tr("PLACE OF {}", boards_.size()),
                     get_race_time() < Millis(0) ? "–" : format_ordinal(lane.place),
                     is_below_cut(get_race(), lane)});
  }
  stats.push_back({.caption = tr("SCORE"), .value = format_score(lane.score), .shows_gain = true});
  if (get_mode_info(get_race().get_options().mode).has_rounds) {
    stats.push_back({tr("THIS ROUND"), format_score(lane.round_score)});
  } else if (lane.attempt > 0) {
    stats.push_back({tr("BEST"), format_score(lane.best_score)});
  }
  stats.push_back(own_board_.get_move_rate_stat(get_race_time() - get_race().get_start_time()));
  return stats;
}

std::string RaceScreen::get_warning_text(const LaneView& lane) const {
  if (ended_at_ || !lane.is_active() || get_race_time() < get_race().get_start_time()) return "";
  const Millis limit = get_mode_info(get_race().get_options().mode).idle_timeout;
  if (const Millis remaining = lane.moved_time + limit - get_race_time();
      limit > Millis(0) && remaining <= kIdleWarning) {
    return tr("Move! Out in {}", to_countdown_seconds(remaining));
  }
  if (lane.incoming > 0) return tr_count("{} stone incoming", "{} stones incoming", lane.incoming);
  const Millis time_to_cut = get_next_cut_time(get_race_time()) - get_race_time();
  return is_below_cut(get_race(), lane) && time_to_cut <= 2 * kIdleWarning
             ? tr("Score! Out in {}", to_countdown_seconds(time_to_cut))
             : "";
}

void RaceScreen::draw_countdown(const ui::Ui& ui, const Rect& square) const {
  const int64_t seconds = to_countdown_seconds(get_race().get_start_time() - get_race_time());
  if (seconds == 0) return;
  draw_banner(ui, square, std::to_string(seconds),
              get_race().is_interrupted() ? tr("Paused by the server. The race goes on")
                                          : describe_options(get_race().get_options()),
              0.34);
}

}  // namespace race2048::client
