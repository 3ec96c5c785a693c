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

/// Standard scores, mapped from -2.5..2.5 to 0..1.
void standardise(std::span<double> values) {
  double count = 0;
  double mean = 0;
  double squares = 0;
  for (const double x : values) {
    if (std::isnan(x)) continue;
    const double step = x - mean;
    mean += step / ++count;
    squares += step * (x - mean);
  }
  for (double& x : values) x = 0.5 + ((x - mean) / (squares > 0 ? 5 * std::sqrt(squares / count) : 1));
}

Label highest_cluster(const Profile& profile) {
  Label best = 0;
  for (Label c = 1; c < std::ssize(profile.clusters); ++c) {
    best = profile.clusters[c].mean > profile.clusters[best].mean ? c : best;
  }
  return best;
}

/// The clusters take turns to name the best-separating number that is highest in them, so that each has its markers.
std::vector<const Profile*> markers_of(const Findings& findings, std::size_t most) {
  std::vector<std::pair<Index, const Profile*>> turns;
  std::vector<Index> taken(findings.partition().k());
  for (const Profile& profile : findings.profiles) {
    if (!is_qualitative(*profile.column) && profile.separation > findings.profiles.front().separation / 4) {
      turns.emplace_back(taken[highest_cluster(profile)]++, &profile);
    }
  }
  std::sort(turns.begin(), turns.end());
  std::vector<const Profile*> markers;
  for (std::size_t i = 0; i < std::min(most, turns.size()); ++i) markers.push_back(turns[i].second);
  const std::vector<Label>& labels = findings.ordered.labels;
  std::ranges::stable_sort(markers, {},
                           [&](const Profile* marker) { return std::ranges::find(labels, highest_cluster(*marker)); });
  return markers;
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

void add_feature_heat_map(Page& page, const Findings& findings) {
  const std::vector<const Profile*> markers = markers_of(findings, 40);
  const Index count = std::ssize(markers);
  if (findings.profiles.size() <= 15 || count < 8) return;
  const std::vector<Index>& objects = findings.ordered.objects;
  const bool logged = findings.result.recipe.log.value_or(false);
  Svg svg;
  const Box matrix{96, 20, 470, 11.0 * count};
  Matrix<double> scores(count, std::ssize(objects));
  for (Index j = 0; j < count; ++j) {
    const Column& column = *markers[j]->column;
    for (Index i = 0; i < scores.columns(); ++i) {
      const double value = cell_number(column, objects[i]);
      scores(j, i) = logged && column.type != ColumnType::histogram ? std::log1p(value) : value;
    }
    standardise(scores.row(j));
    svg.label({matrix.x - 6, matrix.row(j, count).centre().y}, column.name,
              {.anchor = Anchor::end, .size = 9, .room = matrix.x - 8});
  }
  draw_cluster_bar(svg, {matrix.x, 2, matrix.width, 14}, findings.ordered.labels);
  svg.heat(matrix, scores, contrast_colour, 400);
  Legend legend(svg, {matrix.right() + 24, 2});
  legend.heading("Standard score");
  legend.ramp(contrast_colour, "−2.5", "2.5");
  if (std::any_of(markers.begin(), markers.end(), [](auto* marker) { return marker->all.missing > 0; })) {
    legend.swatch(Colour::rule, "missing");
  }
  page.figure(
      "features", "Features by object",
      format_text("The {} numeric features that best mark the clusters, each standardised{} and grouped by the cluster "
                  "in which it is highest. Objects are in the order of the consensus matrix.{}",
                  count, logged ? " on the log scale" : "", findings.sample_note(scores.columns())),
      svg, matrix.bottom() + 4);
}

}  // namespace coterie
