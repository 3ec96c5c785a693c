// Markers by clusters, for counts that are mostly 0.

#include <algorithm>
#include <cmath>

#include "coterie/base/text.h"
#include "coterie/report/numbering.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"

namespace coterie {
namespace {

constexpr Label kMaxDotColumns = 40;

struct Dot {
  double share = 0;  ///< Of the cluster's objects with a value above 0.
  double mean = 0;
};

std::vector<Dot> dots_of(const Column& feature, const Partition& partition) {
  std::vector<Dot> dots(partition.k());
  for (Index i = 0; i < partition.size(); ++i) {
    const Label c = partition[i];
    if (c == kNoLabel || !(feature.values[i] > 0)) continue;
    const auto size = static_cast<double>(partition.cluster_sizes()[c]);
    dots[c].share += 1 / size;
    dots[c].mean += feature.values[i] / size;
  }
  return dots;
}

/// The area follows the share.
void draw_dot(Svg& svg, Point at, double full_radius, double share, double amount) {
  if (share >= 0.01) svg.marker(at, full_radius * std::sqrt(share), 0, {amount_colour(amount), Colour::muted, 0.4});
}

}  // namespace

void add_dot_plot(Page& page, const Findings& findings, const std::vector<MarkerRow>& given) {
  constexpr double kRow = 13;
  constexpr double kFont = 9.5;
  const Label k = std::min(findings.partition().k(), kMaxDotColumns);
  std::vector<MarkerRow> rows = given;
  std::erase_if(rows, [&](const MarkerRow& row) { return row.cluster >= k; });
  double left = 0;
  for (const MarkerRow& row : rows) left = std::max(left, 1.2 * width_of(row.feature->name, kFont));
  left = std::clamp(left + 20, 64.0, 150.0);
  const Box frame{left, 20, std::min(Svg::kWidth - left - 130, 44.0 * k), kRow * static_cast<double>(rows.size())};
  const double radius = std::min(kRow, frame.width / k) / 2;

  Svg svg;
  for (Label c = 0; c < k; ++c) {
    const Box slot = frame.column(c, k);
    svg.line({{slot.centre().x, frame.y}, {slot.centre().x, frame.bottom()}}, {.stroke = Colour::grid, .width = 0.6});
    svg.rect({slot.x + 0.5, 2, slot.width - 1, 14}, {cluster_colour(c)});
    svg.label({slot.centre().x, 9}, std::to_string(page_number(c)),
              {Anchor::middle, slot.width < 14 ? 8 : kFont, legible_on(cluster_colour(c)), true});
  }
  for (Index j = 0; j < std::ssize(rows); ++j) {
    const Box row = frame.row(j, std::ssize(rows));
    if (j > 0 && rows[j].cluster != rows[j - 1].cluster)
      svg.line({{row.x - 9, row.y}, {row.right(), row.y}}, {.stroke = Colour::grid});
    svg.rect({row.x - 9, row.y, 5, row.height}, {cluster_colour(rows[j].cluster)});
    svg.label({row.x - 13, row.centre().y}, rows[j].feature->name,
              {.anchor = Anchor::end, .size = kFont, .room = row.x - 15});
    const std::vector<Dot> dots = dots_of(*rows[j].feature, findings.partition());
    const double highest = std::ranges::max(dots, {}, &Dot::mean).mean;
    for (Label c = 0; c < k; ++c)
      draw_dot(svg, row.column(c, k).centre(), radius, dots[c].share, dots[c].mean / highest);
  }

  Legend legend(svg, {frame.right() + 20, 2});
  legend.heading("Mean");
  legend.ramp(amount_colour, "0", "highest");
  legend.heading("Share above 0");
  for (const double share : {0.25, 0.5, 1.0}) {
    draw_dot(svg, {frame.right() + 26, legend.bottom() + 6}, radius, share, 0.5);
    legend.swatch(Colour::none, percent(share));
  }
  page.figure(
      "features", "Each cluster’s markers",
      format_text("For each cluster, the features that are most consistently higher in it than in the others, by "
                  "the area under the ROC curve; the bar on the left says whose they are. A dot’s area is the "
                  "share of the cluster’s objects that have the feature. Its colour is their mean on the scale "
                  "that was clustered, over the highest mean in its row. Markers describe the clusters and do "
                  "not test them.{}",
                  k < findings.partition().k() ? format_text(" The {} largest clusters are shown.", k) : ""),
      svg, std::max(frame.bottom(), legend.bottom()) + 4);
}

}  // namespace coterie
