// The ordered consensus matrix, under its dendrogram, cluster bar and annotation tracks.

#include <algorithm>
#include <cmath>

#include "coterie/base/text.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"

namespace coterie {
namespace {

constexpr double kLeft = 96;
constexpr double kSide = 470;
constexpr double kTrack = 11;
constexpr Index kMaxTracks = 12;
constexpr Index kMaxNamed = 50;

void draw_tree(Svg& svg, const Box& box, const OrderedConsensus& ordered) {
  const Index n = std::ssize(ordered.objects);
  double tallest = 1e-9;
  for (const auto& merge : ordered.tree.merges) tallest = std::max(tallest, merge.height);
  std::vector<Point> nodes;
  for (Index i = 0; i < n; ++i) nodes.push_back({box.column(i, n).centre().x, box.bottom()});
  std::vector<double> sizes(n, 1);
  std::string steps;
  for (const auto& [left, right, height] : ordered.tree.merges) {
    const Point a = nodes[left];
    const Point b = nodes[right];
    const double y = box.bottom() - (box.height * height / tallest);
    steps += format_text("M{:.1f} {:.1f}V{:.1f}H{:.1f}V{:.1f}", a.x, a.y, y, b.x, b.y);
    // Objects that never part join one by one, which would drag their stem to the last of them.
    sizes.push_back(sizes[left] + sizes[right]);
    nodes.push_back({std::lerp(a.x, b.x, height < tallest / 100 ? sizes[right] / sizes.back() : 0.5), y});
  }
  svg.path(steps, {.stroke = Colour::muted, .width = n > 150 ? 0.5 : 0.9});
}

/// `used` counts the colours of earlier tracks, so that neighbours differ.
void draw_level_track(Svg& svg, Legend& legend, const Box& box, const Profile& profile,
                      const std::vector<Index>& objects, Index& used) {
  const Column& column = *profile.column;
  const std::vector<Index> levels = main_levels(profile, kLevelColours);
  std::vector<Colour> colours(column.levels.size(), Colour::rule);
  for (Index i = 0; i < std::ssize(levels); ++i) {
    const bool is_ranked = column.type == ColumnType::ordinal;
    colours[levels[i]] = is_ranked ? amount_colour(i / std::max(1.0, std::ssize(levels) - 1.0)) : level_colour(used++);
    legend.swatch(colours[levels[i]], column.levels[levels[i]]);
  }
  const auto colour_of = [&](Index row) {
    if (column.is_missing(row)) return Colour::paper;
    if (column.sets.empty()) return colours[static_cast<Index>(column.values[row])];
    return column.sets[row].size() == 1 ? colours[column.sets[row][0].level] : Colour::rule;
  };
  svg.strip(box, std::ssize(objects), [&](Index i) { return colour_of(objects[i]); });
  if (std::ranges::count(objects, Colour::rule, colour_of) > 0) legend.swatch(Colour::rule, "other");
}

void draw_number_track(Svg& svg, Legend& legend, const Box& box, const Profile& profile,
                       const std::vector<Index>& objects) {
  const Extent extent{profile.all.least, profile.all.most};
  svg.strip(box, std::ssize(objects), [&](Index i) {
    const double share = (cell_number(*profile.column, objects[i]) - extent.least) / std::max(extent.size(), 1e-300);
    return std::isnan(share) ? Colour::paper : amount_colour(share);
  });
  legend.ramp(amount_colour, to_step(extent.least, extent.size() / 10), to_step(extent.most, extent.size() / 10));
}

/// Returns the bottom of the last track.
double draw_tracks(Svg& svg, Legend& legend, double top, const Findings& findings) {
  std::vector<const Column*> columns;
  if (findings.table.truth) columns.push_back(&*findings.table.truth);
  for (const Column& column : findings.table.annotations) columns.push_back(&column);
  columns.resize(std::min(kMaxTracks, std::ssize(columns)));
  Index colours_used = 0;
  for (const Column* column : columns) {
    const Profile profile = profiles({column, 1}, findings.partition()).front();
    const Box box{kLeft, top + 2, kSide, kTrack};
    svg.label({kLeft - 6, box.centre().y}, column->name, {.anchor = Anchor::end, .size = 10, .room = kLeft - 8});
    legend.heading(column->name);
    if (is_qualitative(*column)) {
      draw_level_track(svg, legend, box, profile, findings.ordered.objects, colours_used);
    } else {
      draw_number_track(svg, legend, box, profile, findings.ordered.objects);
    }
    if (profile.all.missing > 0) legend.swatch(Colour::paper, "missing");
    top = box.bottom();
  }
  return top;
}

}  // namespace

void draw_cluster_bar(Svg& svg, const Box& box, const std::vector<Label>& labels) {
  const Index n = std::ssize(labels);
  svg.strip(box, n, [&](Index i) { return cluster_colour(labels[i]); });
  for (Index begin = 0, end = 0; begin < n; begin = end) {
    while (end < n && labels[end] == labels[begin]) ++end;
    const double left = box.column(begin, n).x;
    const double right = box.column(end, n).x;
    const std::string number = std::to_string(labels[begin] + 1);
    if (right - left < width_of(number, 10) + 2) continue;
    svg.label({(left + right) / 2, box.centre().y}, number,
              {Anchor::middle, 10, legible_on(cluster_colour(labels[begin])), true});
  }
}

void add_consensus(Page& page, const Findings& findings) {
  const OrderedConsensus& ordered = findings.ordered;
  const Index n = std::ssize(ordered.objects);
  Svg svg;
  Legend legend(svg, {kLeft + kSide + 24, 62});
  legend.heading("Consensus");
  legend.ramp(consensus_colour, "0", "1");
  legend.clusters(findings.partition());

  draw_tree(svg, {kLeft, 4, kSide, 58}, ordered);
  const Box bar{kLeft, 63, kSide, 14};
  draw_cluster_bar(svg, bar, ordered.labels);
  svg.label({kLeft - 6, bar.centre().y}, "Cluster", {Anchor::end, 10});
  const Box matrix{kLeft, draw_tracks(svg, legend, bar.bottom(), findings) + 4, kSide, kSide};
  svg.heat(matrix, ordered.shares, consensus_colour, kMaxHeatMapObjects);
  svg.rect(matrix, {.stroke = Colour::rule, .width = 0.6});
  for (Index i = 0; i < n && n <= kMaxNamed; ++i) {
    svg.label({kLeft - 6, matrix.row(i, n).centre().y}, findings.table.id(ordered.objects[i]),
              {.anchor = Anchor::end, .size = n > 35 ? 8.0 : 10.0, .colour = Colour::muted, .room = kLeft - 8});
  }

  page.heading("Consensus");
  const bool is_finer = std::ranges::any_of(
      findings.result.ensemble, [&](const Labeling& member) { return member.k() > 2 * findings.partition().k(); });
  page.figure(
      "consensus", "Consensus matrix",
      format_text("Each cell is the share of the ensemble’s clusterings that put two objects together. Clear clusters "
                  "are blocks on the diagonal with white between them{}. The dendrogram is {}.{}",
                  is_finer ? "; clusterings with many more clusters than the answer make the blocks paler" : "",
                  ordered.is_own_tree ? "the one that was cut to give the clusters"
                                      : "average linkage within each cluster and then between them, drawn only to "
                                        "order the objects",
                  findings.sample_note(n)),
      svg, std::max(matrix.bottom(), legend.bottom()) + 4);
}

}  // namespace coterie
