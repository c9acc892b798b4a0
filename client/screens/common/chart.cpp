#include "client/screens/common/chart.h"

#include <cmath>

#include "shared/base/format.h"

namespace race2048::client {
namespace {

using ui::Rect;

// The smallest of 1, 2, 5, 10, 20, ... that is at least `min_step`.
double round_up_tick_step(double min_step) {
  const double power = std::pow(10, std::floor(std::log10(std::max(min_step, 1.0))));
  for (const double step : {power, 2 * power, 5 * power}) {
    if (step >= min_step) return step;
  }
  return 10 * power;
}

}  // namespace

void draw_chart(const ui::Ui& ui, Rect area, const Chart& chart) {
  double max_x = 1e-9;
  double min_y = chart.from_zero ? 0 : INFINITY;
  double max_y = 1;
  for (const Chart::Line& line : chart.lines) {
    for (const ui::Point point : line.points) {
      max_x = std::max(max_x, point.x);
      min_y = std::min(min_y, point.y);
      max_y = std::max(max_y, point.y);
    }
  }
  min_y = std::min(min_y, max_y);
  const double step =
      round_up_tick_step((max_y - min_y) / std::clamp(std::floor(area.h / 45), 2.0, 5.0));
  min_y = std::floor(min_y / step) * step;
  const int steps = std::max(1, static_cast<int>(std::ceil((max_y - min_y) / step)));
  max_y = min_y + steps * step;

  const ui::TextStyle style = ui.get_muted_style(13);
  const auto format_label = [](double value) {
    return format_score(static_cast<uint64_t>(std::min(value, 1e18)));
  };
  area.cut_top(8);
  const Rect x_label_area = area.cut_bottom(chart.x_labels.empty() ? 0 : 16, 8);
  const Rect gutter = area.cut_left(ui.canvas.measure_text(format_label(max_y), style) + 2, 8);
  const auto to_position = [&](ui::Point point) {
    return ui::Point{area.x + area.w * point.x / max_x,
                     area.get_bottom() - area.h * (point.y - min_y) / (max_y - min_y)};
  };

  for (int index = 0; index <= steps; ++index) {
    const double y = to_position({0, min_y + index * step}).y;
    ui.canvas.fill_rect({area.x, y, area.w, 1}, ui.theme.control);
    ui.canvas.draw_text(format_label(min_y + index * step), {gutter.x, y, gutter.w, 0},
                        style.with_alignment(ui::Align::Right));
  }
  for (const auto& [x, text] : chart.x_labels) {
    const double width = ui.canvas.measure_text(text, style);
    ui.canvas.draw_text(text,
                        {std::min(to_position({x, 0}).x - width / 2, area.get_right() - width),
                         x_label_area.y, width, x_label_area.h},
                        style);
  }
  for (const Chart::Line& line : chart.lines) {
    std::vector<ui::Point> points(line.points.size());
    std::ranges::transform(line.points, points.begin(), to_position);
    ui.canvas.draw_polyline(points, line.colour, line.bold ? 4 : 2);
  }
}

}  // namespace race2048::client
