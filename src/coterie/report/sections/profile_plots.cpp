// Pictures of the features that separate most.

#include <algorithm>
#include <cmath>

#include "coterie/base/text.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"

namespace coterie {
namespace {

constexpr Label kMaxPlottedClusters = 16;
constexpr Index kMaxPlottedLevels = 5;

/// Numbers the clusters under a plot that has a slot for each.
void name_slots(Svg& svg, const Box& frame, Label k) {
  for (Label c = 0; c < k; ++c) {
    const Box slot = frame.column(c, k);
    const double width = std::min(slot.width - 2, 18.0);
    const Box key{slot.centre().x - (width / 2), frame.bottom() + 4, width, 13};
    svg.rect(key, {cluster_colour(c)});
    svg.label(key.centre(), std::to_string(c + 1), {Anchor::middle, 9.5, legible_on(cluster_colour(c)), true});
  }
}

/// Whiskers reach the extremes, or 1.5 boxes if that is less.
Extent whiskers_of(const DescriptiveStatistics& part) {
  const double reach = 1.5 * (part.upper_quartile - part.lower_quartile);
  return {std::max(part.least, part.lower_quartile - reach), std::min(part.most, part.upper_quartile + reach)};
}

void draw_boxes(Svg& svg, const Box& frame, const Profile& profile, Label k) {
  const bool is_interval = profile.column->type == ColumnType::interval;
  const auto span_of = [&](const DescriptiveStatistics& part) {
    return is_interval ? Extent{part.lower, part.upper} : whiskers_of(part);
  };
  Extent extent;
  for (Label c = 0; c < k; ++c) {
    extent.include(span_of(profile.clusters[c]).least);
    extent.include(span_of(profile.clusters[c]).most);
  }
  const Plot plot(svg, frame, {.extent = {0, 1}, .ticks = false}, {extent.padded()});
  for (Label c = 0; c < k; ++c) {
    const DescriptiveStatistics& part = profile.clusters[c];
    if (part.count == 0) continue;
    const double x = frame.column(c, k).centre().x;
    const double half = std::min(is_interval ? 7.0 : 13.0, 0.32 * frame.width / k);
    const Colour colour = cluster_colour(c);
    const Extent span = span_of(part);
    const Extent box = is_interval ? span : Extent{part.lower_quartile, part.upper_quartile};
    svg.line({{x, plot.y(span.least)}, {x, plot.y(span.most)}}, {.stroke = colour, .width = 1.2});
    const double height = std::max(1.5, plot.y(box.least) - plot.y(box.most));
    svg.rect({x - half, plot.y((box.least + box.most) / 2) - (height / 2), 2 * half, height},
             {mixed(Colour::paper, colour, is_interval ? 1 : 0.45), colour, 1.2});
    if (is_interval) continue;
    svg.line({{x - half, plot.y(part.median)}, {x + half, plot.y(part.median)}}, {.stroke = Colour::ink, .width = 1.6});
  }
  name_slots(svg, frame, k);
}

/// A row for each level and a column for each cluster, which needs no legend.
void draw_shares(Svg& svg, Box frame, const Profile& profile, Label k) {
  const std::vector<Index> levels = main_levels(profile, kMaxPlottedLevels);
  double margin = 0;
  for (const Index level : levels) margin = std::max(margin, width_of(profile.column->levels[level], 10));
  margin = std::clamp(margin + 8, 46.0, 84.0);
  frame = {frame.x + margin - 46, frame.y, frame.width - margin + 46, frame.height};
  for (Index i = 0; i < std::ssize(levels); ++i) {
    const Box row = frame.row(i, std::ssize(levels));
    svg.label({row.x - 5, row.centre().y}, profile.column->levels[levels[i]],
              {.anchor = Anchor::end, .size = 10, .colour = Colour::muted, .room = margin - 7});
    for (Label c = 0; c < k; ++c) {
      if (profile.clusters[c].count == 0) continue;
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
  if (any(is_qualitative)) key += " Grids give the percentage of each cluster at the commonest levels.";
  return key;
}

}  // namespace

void add_profile_plots(Page& page, const Findings& findings) {
  if (findings.profiles.empty()) return;
  const Label k = std::min(findings.partition().k(), kMaxPlottedClusters);
  const Index across = k > 7 || findings.profiles.size() == 4 || findings.profiles.size() <= 2 ? 2 : 3;
  const auto shown = std::span(findings.profiles).first(std::min<Index>(std::ssize(findings.profiles), 3 * across));
  const Index down = (std::ssize(shown) + across - 1) / across;
  const Box all{0, 0, Svg::kWidth, 168.0 * down};
  Svg svg;
  for (Index i = 0; i < std::ssize(shown); ++i) {
    const Box panel = all.row(i / across, down).column(i % across, across);
    const Box frame{panel.x + 50, panel.y + 26, panel.width - 62, panel.height - 56};
    svg.label({frame.x, panel.y + 12}, shown[i].column->name, {.bold = true, .room = frame.width - 30});
    svg.label({frame.right(), panel.y + 12}, to_step(shown[i].separation, 0.01), {Anchor::end, 10, Colour::muted});
    is_qualitative(*shown[i].column) ? draw_shares(svg, frame, shown[i], k) : draw_boxes(svg, frame, shown[i], k);
  }
  page.figure("profiles", shown.size() < findings.profiles.size() ? "The features that separate most" : "The features",
              format_text("{} Each feature’s separation is at its top right.{}", key_to_plots(shown),
                          k < findings.partition().k() ? format_text(" The {} largest clusters are shown.", k) : ""),
              svg, all.height);
}

}  // namespace coterie
