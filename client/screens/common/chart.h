// A line chart with labelled axes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "client/ui/widgets/widgets.h"

namespace race2048::client {

struct Chart {
  struct Line {
    std::vector<ui::Point> points;  // In the data's units, with x rising from 0.
    ui::Colour colour;
    bool bold = false;
  };

  std::vector<Line> lines;  // Back to front.
  bool from_zero = true;
  std::vector<std::pair<double, std::string>> x_labels;
};

void draw_chart(const ui::Ui& ui, ui::Rect area, const Chart& chart);

}  // namespace race2048::client
