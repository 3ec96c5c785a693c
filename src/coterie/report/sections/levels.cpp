// How the clusters of each level split into those of the next.

#include <algorithm>
#include <numeric>

#include "coterie/base/random.h"
#include "coterie/base/text.h"
#include "coterie/report/numbering.h"
#include "coterie/report/sections/sections.h"
#include "coterie/validate/contingency.h"

namespace coterie {
namespace {

constexpr double kLevelLabelWidth = 130;
constexpr double kLevelBarHeight = 20;
constexpr double kLevelStep = 96;

/// One level as a row of bars, one for each cluster.
struct LevelRow {
  const Partition* partition;
  std::vector<double> starts;  ///< Each cluster's left edge.
  double scale;                ///< The width of one object.
  double top;
};

/// The clusters stand in the order of their objects' mean position in the row above, so that few bands cross.
LevelRow lay_out_level(const Partition& partition, const LevelRow* above, double top) {
  const std::vector<Index>& sizes = partition.cluster_sizes();
  std::vector<double> positions(partition.k());
  for (Index i = 0; i < partition.size() && above != nullptr; ++i) {
    const Label parent = (*above->partition)[i];
    if (partition[i] != kNoLabel && parent != kNoLabel)
      positions[partition[i]] += above->starts[parent] / static_cast<double>(sizes[partition[i]]);
  }
  std::vector<Index> order = iota(partition.k());
  std::ranges::stable_sort(order, {}, [&](Index c) { return positions[c]; });
  const double width = Svg::kWidth - kLevelLabelWidth;
  const double space = std::min(6.0, 0.15 * width / partition.k());
  LevelRow row{&partition, std::vector<double>(partition.k()),
               (width - (space * (partition.k() - 1))) / std::accumulate(sizes.begin(), sizes.end(), 0.0), top};
  double x = kLevelLabelWidth;
  for (const Index c : order) {
    row.starts[c] = x;
    x += (row.scale * static_cast<double>(sizes[c])) + space;
  }
  return row;
}

/// A band for the objects that each cluster shares with each of the next row, in the colour of the answer's cluster if
/// either row is the answer.
void draw_level_bands(Svg& svg, const LevelRow& upper, const LevelRow& lower, const Partition* answer) {
  std::vector<Contingency::Cell> cells = Contingency(*upper.partition, *lower.partition).cells;
  std::ranges::sort(cells, {}, [&](const auto& cell) { return std::pair(upper.starts[cell.a], lower.starts[cell.b]); });
  std::vector<double> from = upper.starts;
  std::vector<double> to = lower.starts;
  for (const auto& [a, b, count] : cells) {
    const double left_above = std::exchange(from[a], from[a] + (upper.scale * static_cast<double>(count)));
    const double left_below = std::exchange(to[b], to[b] + (lower.scale * static_cast<double>(count)));
    if (from[a] - left_above < 0.3) continue;
    const Colour colour = upper.partition == answer   ? cluster_colour(a)
                          : lower.partition == answer ? cluster_colour(b)
                                                      : Colour::rule;
    const double y = upper.top + kLevelBarHeight;
    svg.line({{left_above, y}, {from[a], y}, {to[b], lower.top}, {left_below, lower.top}},
             {.fill = colour, .opacity = 0.45});
  }
}

void draw_level_bars(Svg& svg, const LevelRow& row, bool is_answer) {
  const Partition& partition = *row.partition;
  svg.label({0, row.top + (kLevelBarHeight / 2)},
            format_text("{} clusters{}", partition.k(), is_answer ? " (answer)" : ""),
            {Anchor::start, 11, Colour::ink, is_answer});
  for (Label c = 0; c < partition.k(); ++c) {
    const Box bar{row.starts[c], row.top, row.scale * static_cast<double>(partition.cluster_sizes()[c]),
                  kLevelBarHeight};
    const Colour colour = is_answer ? cluster_colour(c) : Colour{0x6b7280};
    svg.rect(bar, {.fill = colour});
    if (bar.width < 18) continue;
    svg.label({bar.x + (bar.width / 2), bar.y + (bar.height / 2)}, std::to_string(page_number(c)),
              {Anchor::middle, 11, legible_on(colour)});
  }
}

}  // namespace

void add_levels(Page& page, const Findings& findings) {
  const std::vector<Partition>& levels = findings.result.levels;
  if (levels.size() < 2) return;
  std::vector<const Partition*> coarse_first;
  for (const Partition& level : levels) coarse_first.push_back(&level);
  std::ranges::sort(coarse_first, {}, &Partition::k);
  Svg svg;
  std::optional<LevelRow> above;
  for (const Partition* level : coarse_first) {
    LevelRow row = lay_out_level(*level, above ? &*above : nullptr, above ? above->top + kLevelStep : 4);
    if (above) draw_level_bands(svg, *above, row, levels.data());
    draw_level_bars(svg, row, level == levels.data());
    above = std::move(row);
  }
  page.figure(
      "levels", "The clusters at other levels",
      "A table often has groups at several scales. Each row is one way to cluster the objects, with a bar for each "
      "cluster, as wide as the cluster is large. The bands show where its objects go in the next row. Bands that "
      "only branch mean that the finer clusters are parts of the coarser ones.",
      svg, above->top + kLevelBarHeight + 6);
}

}  // namespace coterie
