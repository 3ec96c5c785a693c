#include "coterie/report/plot.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/text.h"
#include "coterie/report/numbering.h"
#include "coterie/report/words.h"

namespace coterie {
namespace {

constexpr double kLine = 15;

double widest(const Ticks& ticks) {
  double width = 0;
  for (const double value : ticks.values) width = std::max(width, width_of(to_step(value, ticks.step), 10));
  return width;
}

/// Long numbers are set smaller, so that they fit the margin even where a font wider than Helvetica stands in.
double size_to_fit(const Ticks& ticks, double margin) {
  constexpr double kWidestMargin = 57;
  constexpr double kWidestFont = 1.25;
  return std::min(10.0, 10 * std::min(margin, kWidestMargin) / (kWidestFont * widest(ticks)));
}

}  // namespace

void Extent::include(double value) {
  if (!std::isfinite(value)) return;
  minimum = std::min(minimum, value);
  maximum = std::max(maximum, value);
}

Extent Extent::padded(double share) const {
  if (minimum > maximum) return {0, 1};
  const double largest = std::max(std::abs(minimum), std::abs(maximum));
  const bool is_point = size() <= std::max(1e-12 * largest, 1e-290);
  const double margin = !is_point ? share * size() : largest > 1e-280 ? largest / 10 : 1;
  return {minimum - margin, maximum + margin};
}

Ticks::Ticks(const Extent& extent, double max_count, bool whole) {
  const double min_step = std::max(extent.size() / std::max(max_count, 2.0), whole ? 1.0 : 0.0);
  const double decade = std::pow(10, std::floor(std::log10(min_step)));
  const double ratio = (min_step / decade) - 1e-9;
  step = decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
  const double first = std::ceil((extent.minimum / step) - 1e-9);
  for (int i = 0; i <= max_count + 2 && first + i <= (extent.maximum / step) + 1e-9; ++i)
    values.push_back((first + i) * step);
}

Plot::Plot(Svg& svg, const Box& frame, const Axis& x, const Axis& y) : frame_(frame), x_(x.extent), y_(y.extent) {
  const Ticks up(y_, std::max(6.0, frame.height / 42), y.whole);
  const double size = size_to_fit(up, frame.x - 5);
  for (const double value : y.ticks ? up.values : std::vector<double>()) {
    svg.line({{frame.x, this->y(value)}, {frame.right(), this->y(value)}}, {.stroke = Colour::grid});
    svg.label({frame.x - 5, this->y(value)}, to_step(value, up.step), {Anchor::end, size, Colour::muted});
  }
  const double room = widest(Ticks(x_, 10, x.whole)) + (x.whole ? 6 : 30);
  const Ticks across(x_, std::min(frame.width / room, x.whole ? 16.0 : 10.0), x.whole);
  for (const double value : x.ticks ? across.values : std::vector<double>()) {
    svg.line({{this->x(value), frame.bottom()}, {this->x(value), frame.bottom() + 4}}, {.stroke = Colour::muted});
    svg.label({this->x(value), frame.bottom() + 12}, to_step(value, across.step), {Anchor::middle, 10, Colour::muted});
  }
  svg.line({{frame.x, frame.y}, {frame.x, frame.bottom()}, {frame.right(), frame.bottom()}}, {.stroke = Colour::muted});
  if (!x.title.empty()) {
    svg.label({frame.centre().x, frame.bottom() + (x.ticks ? 29 : 26)}, x.title,
              {.anchor = Anchor::middle, .room = frame.width});
  }
  if (!y.title.empty()) {
    svg.label({std::max(7.0, frame.x - (y.ticks ? widest(up) : 0) - 18), frame.centre().y}, y.title,
              {.anchor = Anchor::middle, .upright = true, .room = frame.height + 30});
  }
}

void Legend::heading(std::string_view words) {
  if (!is_empty_) next_.y += 10;
  is_empty_ = false;
  svg_.label({next_.x, next_.y + 6}, words, {.bold = true, .room = Svg::kWidth - next_.x - 8});
  next_.y += kLine + 1;
}

void Legend::entry(std::string_view words) {
  svg_.label({next_.x + 17, next_.y + 6}, words, {.room = Svg::kWidth - next_.x - 17});
  next_.y += kLine;
}

void Legend::swatch(Colour colour, std::string_view words) {
  svg_.rect({next_.x, next_.y + 0.5, 11, 11}, {colour, colour == Colour::paper ? Colour::rule : Colour::none});
  entry(words);
}

void Legend::marker(Index shape, const Paint& paint, std::string_view words) {
  svg_.marker({next_.x + 5.5, next_.y + 6}, 4, shape, paint);
  entry(words);
}

void Legend::line(const Paint& paint, std::string_view words) {
  svg_.line({{next_.x, next_.y + 6}, {next_.x + 12, next_.y + 6}}, paint);
  entry(words);
}

void Legend::note(std::string_view words) {
  svg_.label({next_.x, next_.y + 6}, words, {.size = 10, .colour = Colour::muted});
  next_.y += kLine;
}

void Legend::ramp(Colour (*colours)(double), std::string_view low, std::string_view high) {
  constexpr Index kSteps = 32;
  const Box bar{next_.x, next_.y, 96, 10};
  svg_.strip(bar, kSteps, [&](Index i) { return colours(static_cast<double>(i) / (kSteps - 1)); });
  svg_.rect(bar, {.stroke = Colour::rule, .width = 0.5});
  svg_.label({bar.x, bar.bottom() + 8}, low, {Anchor::start, 10, Colour::muted});
  svg_.label({bar.right(), bar.bottom() + 8}, high, {Anchor::end, 10, Colour::muted});
  next_.y += 25;
}

void Legend::clusters(const Partition& partition, bool with_shapes, const std::vector<std::string>& names) {
  constexpr Label kMaxListed = 16;
  const auto fits = [&](const std::string& name) { return width_of("00. " + name) <= Svg::kWidth - next_.x - 17; };
  const bool names_fit = !names.empty() && std::ranges::all_of(names, fits);
  heading("Cluster");
  for (Label c = 0; c < std::min(partition.k(), kMaxListed); ++c) {
    std::string words = format_text("{} (n = {})", page_number(c), grouped(partition.cluster_sizes()[c]));
    if (names_fit) words = format_text("{}. {}", page_number(c), names[c]);
    with_shapes ? marker(c, {cluster_colour(c)}, words) : swatch(cluster_colour(c), words);
  }
  if (partition.k() > kMaxListed) note(format_text("and {} smaller", grouped(partition.k() - kMaxListed)));
}

}  // namespace coterie
