// Pictures of the features that separate most.

#include <algorithm>
#include <cmath>

#include "coterie/base/text.h"
#include "coterie/report/numbering.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"

namespace coterie {
namespace {

constexpr Label kMaxPlottedClusters = 16;
constexpr Index kMaxPlottedLevels = 6;
constexpr double kLineHeight = 13;

/// The lines that words take in a width. Only a text of more than five lines is shortened.
std::vector<std::string> wrapped(const std::string& words, double width, double size) {
  constexpr std::size_t kMaxLines = 5;
  std::vector<std::string> lines{""};
  for (std::size_t begin = 0, end = 0; begin < words.size(); begin = end) {
    end = std::min(words.find_first_of(" _/", begin), words.size() - 1) + 1;
    const std::string word = words.substr(begin, end - begin);
    if (!lines.back().empty() && lines.size() < kMaxLines && width_of(lines.back() + word, size) > width)
      lines.emplace_back();
    lines.back() += word;
  }
  return lines;
}

/// `at` is on the first line. Gives the height of them all.
double draw_lines(Svg& svg, Point at, const std::string& words, const Font& font) {
  const std::vector<std::string> lines = wrapped(words, font.room, font.size * (font.bold ? 1.08 : 1));
  for (Index i = 0; i < std::ssize(lines); ++i) svg.label({at.x, at.y + (kLineHeight * i)}, lines[i], font);
  return kLineHeight * std::ssize(lines);
}

/// Whether a column is drawn as stacked bars, as answers on a Likert scale are.
bool is_scale(const Column& column) {
  return column.type == ColumnType::ordinal && std::ssize(column.levels) <= kMaxScalePoints;
}

/// From blue through grey to orange.
Colour scale_colour(Index level, Index levels) {
  const double side = levels > 1 ? (2.0 * level / (levels - 1)) - 1 : 0;
  return mixed(Colour{0xe3e5e8}, side < 0 ? Colour{0x2166ac} : Colour{0xb35806}, std::abs(side));
}

/// A bar for each cluster and one for all, and a key to the levels. Gives the bottom of the drawing.
double draw_stacked_bars(Svg& svg, const Box& panel, const Profile& profile, const Findings& findings, Label k) {
  constexpr double kMaxMargin = 140;
  constexpr double kBar = 16;
  const std::vector<std::string>& levels = profile.column->levels;
  double margin = width_of("All", 10);
  for (Label c = 0; c < k; ++c) margin = std::max(margin, width_of(findings.name(c), 10));
  const bool names_fit = margin <= kMaxMargin;
  margin = (names_fit ? margin : width_of("All", 10)) + 20;
  double y = panel.y;
  for (Label c = 0; c <= k; ++c, y += kBar + 2) {
    const DescriptiveStatistics& part = c < k ? profile.clusters[c] : profile.all;
    y += c == k ? 3 : 0;
    if (c < k) svg.rect({panel.x, y + 3.5, 9, 9}, {cluster_colour(c)});
    const std::string name = c == k ? "All" : (names_fit ? findings.name(c) : std::to_string(page_number(c)));
    svg.label({panel.x + 13, y + (kBar / 2)}, name, {.size = 10});
    Box bar{panel.x + margin, y, 0, kBar};
    for (Index level = 0; level < std::ssize(levels) && part.weight > 0; ++level) {
      bar = {bar.right(), y, part.shares[level] * (panel.width - margin), kBar};
      const Colour colour = scale_colour(level, std::ssize(levels));
      if (bar.width > 0) svg.rect(bar, {colour, Colour::paper, 0.7});
      if (bar.width < 15) continue;
      svg.label(bar.centre(), format_text("{:.0f}", 100 * part.shares[level]),
                {Anchor::middle, 9.5, legible_on(colour)});
    }
  }
  Point key{panel.x, y + 9};
  double height = kLineHeight;
  for (Index level = 0; level < std::ssize(levels); ++level) {
    if (!(profile.all.shares[level] > 0)) continue;
    const double width = width_of(levels[level], 10) + 24;
    if (key.x > panel.x && key.x + width > panel.right()) key = {panel.x, key.y + height};
    svg.rect({key.x, key.y - 4.5, 9, 9}, {scale_colour(level, std::ssize(levels))});
    height = draw_lines(svg, {key.x + 13, key.y}, levels[level],
                        {.size = 10, .colour = Colour::muted, .room = panel.width - 13});
    key.x += width;
  }
  return key.y + height - 6;
}

/// Numbers the clusters under a plot that has a slot for each.
void name_slots(Svg& svg, const Box& frame, Label k) {
  for (Label c = 0; c < k; ++c) {
    const Box slot = frame.column(c, k);
    const double width = std::min(slot.width - 2, 18.0);
    const Box key{slot.centre().x - (width / 2), frame.bottom() + 4, width, 13};
    svg.rect(key, {cluster_colour(c)});
    svg.label(key.centre(), std::to_string(page_number(c)), {Anchor::middle, 9.5, legible_on(cluster_colour(c)), true});
  }
}

/// Whiskers reach the extremes, or 1.5 boxes if that is less.
Extent whiskers_of(const DescriptiveStatistics& part) {
  const double reach = 1.5 * (part.upper_quartile - part.lower_quartile);
  return {std::max(part.minimum, part.lower_quartile - reach), std::min(part.maximum, part.upper_quartile + reach)};
}

void draw_boxes(Svg& svg, const Box& frame, const Profile& profile, Label k) {
  const bool is_interval = profile.column->type == ColumnType::interval;
  const auto span_of = [&](const DescriptiveStatistics& part) {
    return is_interval ? Extent{part.lower, part.upper} : whiskers_of(part);
  };
  Extent extent;
  for (Label c = 0; c < k; ++c) {
    extent.include(span_of(profile.clusters[c]).minimum);
    extent.include(span_of(profile.clusters[c]).maximum);
  }
  const Plot plot(svg, frame, {.extent = {0, 1}, .ticks = false}, {extent.padded()});
  for (Label c = 0; c < k; ++c) {
    const DescriptiveStatistics& part = profile.clusters[c];
    if (part.weight == 0) continue;
    const double x = frame.column(c, k).centre().x;
    const double half = std::min(is_interval ? 7.0 : 13.0, 0.32 * frame.width / k);
    const Colour colour = cluster_colour(c);
    const Extent span = span_of(part);
    const Extent box = is_interval ? span : Extent{part.lower_quartile, part.upper_quartile};
    svg.line({{x, plot.y(span.minimum)}, {x, plot.y(span.maximum)}}, {.stroke = colour, .width = 1.2});
    const double height = std::max(1.5, plot.y(box.minimum) - plot.y(box.maximum));
    svg.rect({x - half, plot.y((box.minimum + box.maximum) / 2) - (height / 2), 2 * half, height},
             {mixed(Colour::paper, colour, is_interval ? 1 : 0.45), colour, 1.2});
    if (is_interval) continue;
    svg.line({{x - half, plot.y(part.median)}, {x + half, plot.y(part.median)}}, {.stroke = Colour::ink, .width = 1.6});
  }
  name_slots(svg, frame, k);
}

/// A row for each level and a column for each cluster, which needs no legend. Gives the bottom of the drawing.
double draw_shares(Svg& svg, const Box& panel, const Profile& profile, Label k) {
  const std::vector<Index> levels = main_levels(profile, kMaxPlottedLevels);
  double margin = 0;
  for (const Index level : levels) margin = std::max(margin, width_of(profile.column->levels[level], 10));
  margin = std::clamp(margin + 8, 38.0, 0.45 * panel.width);
  Box frame{panel.x + margin, panel.y, panel.width - margin, 0};
  for (Index i = 0; i < std::ssize(levels); ++i) {
    const double height = draw_lines(svg, {frame.x - 5, frame.bottom() + 11}, profile.column->levels[levels[i]],
                                     {.anchor = Anchor::end, .size = 10, .colour = Colour::muted, .room = margin - 7});
    const Box row{frame.x, frame.bottom(), frame.width, height + 9};
    frame.height += row.height;
    for (Label c = 0; c < k; ++c) {
      if (profile.clusters[c].weight == 0) continue;
      const double share = profile.clusters[c].shares[levels[i]];
      const Box cell = row.column(c, k);
      const Colour colour = mixed(Colour{0xf6f7f9}, cluster_colour(c), share);
      svg.rect(cell, {colour, Colour::paper, 1.5});
      if (cell.width < 17) continue;
      svg.label(cell.centre(), format_text("{:.0f}{}", 100 * share, cell.width < 30 ? "" : "%"),
                {Anchor::middle, 9.5, legible_on(colour)});
    }
  }
  name_slots(svg, frame, k);
  return frame.bottom() + 18;
}

/// A feature's name and separation, and below them the plot that suits it. Gives the bottom of the drawing.
double draw_profile(Svg& svg, Box panel, const Profile& profile, const Findings& findings, Label k) {
  const Column& column = *profile.column;
  svg.label({panel.right(), panel.y + 8}, to_step(profile.separation, 0.01), {Anchor::end, 10, Colour::muted});
  panel.y += 8 + draw_lines(svg, {panel.x, panel.y + 8}, column.name, {.bold = true, .room = panel.width - 30});
  if (is_scale(column)) return draw_stacked_bars(svg, panel, profile, findings, k);
  if (is_qualitative(column)) return draw_shares(svg, panel, profile, k);
  const Box frame{panel.x + 46, panel.y + 4, panel.width - 46, 112};
  draw_boxes(svg, frame, profile, k);
  return frame.bottom() + 18;
}

std::string key_to_plots(std::span<const Profile> profiles) {
  const auto any = [&](auto is) {
    return std::any_of(profiles.begin(), profiles.end(), [&](const Profile& p) { return is(*p.column); });
  };
  std::string key = "By cluster, in the input’s units.";
  if (any([](const Column& column) { return !is_qualitative(column) && column.type != ColumnType::interval; })) {
    key +=
        " Boxes span the quartiles around the median; whiskers reach the extremes, or 1.5 box lengths if that is less.";
  }
  if (any([](const Column& column) { return column.type == ColumnType::histogram; })) {
    key += " A histogram counts by its mean.";
  }
  if (any([](const Column& column) { return column.type == ColumnType::interval; })) {
    key += " Solid bars run from the mean lower bound of an interval to its mean upper bound.";
  }
  if (any(is_scale)) key += " Stacked bars give the percentage of each cluster at each point of a scale.";
  if (any([](const Column& column) { return is_qualitative(column) && !is_scale(column); }))
    key += " Grids give the percentage of each cluster at the commonest levels.";
  return key;
}

}  // namespace

void add_profile_plots(Page& page, const Findings& findings) {
  if (findings.profiles.empty()) return;
  const Label k = std::min(findings.partition().k(), kMaxPlottedClusters);
  const auto best = std::span(findings.profiles).first(std::min<std::size_t>(findings.profiles.size(), 9));
  // Levels and long names need wide panels.
  const bool has_words = std::ranges::any_of(best, [](const Profile& profile) {
    return is_qualitative(*profile.column) || width_of(profile.column->name) > 170;
  });
  const Index across = has_words || k > 7 || best.size() == 4 || best.size() <= 2 ? 2 : 3;
  const auto shown = best.first(std::min<Index>(std::ssize(best), across == 2 ? (k > 7 ? 6 : 8) : 9));
  constexpr double kGutter = 24;
  const double width = (Svg::kWidth + kGutter - 8) / across;
  Svg svg;
  double top = 0;
  double bottom = 0;
  for (Index i = 0; i < std::ssize(shown); ++i) {
    if (i > 0 && i % across == 0) top = bottom + 16;
    const Box panel{4 + (width * (i % across)), top, width - kGutter, 0};
    bottom = std::max(bottom, draw_profile(svg, panel, shown[i], findings, k));
  }
  page.figure("profiles", shown.size() < findings.profiles.size() ? "The features that separate most" : "The features",
              format_text("{} Each feature’s separation is at its top right.{}", key_to_plots(shown),
                          k < findings.partition().k() ? format_text(" The {} largest clusters are shown.", k) : ""),
              svg, bottom + 4);
}

}  // namespace coterie
