// The ordered consensus matrix, under its dendrogram, cluster bar and annotation tracks.

#include <algorithm>
#include <cmath>

#include "coterie/base/text.h"
#include "coterie/report/sections/tracks.h"

namespace coterie {
namespace {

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
    // Objects that are always together merge one by one at height 0, which would shift their branch towards the last of
    // them.
    sizes.push_back(sizes[left] + sizes[right]);
    nodes.push_back({std::lerp(a.x, b.x, height < tallest / 100 ? sizes[right] / sizes.back() : 0.5), y});
  }
  svg.path(steps, {.stroke = Colour::muted, .width = n > 150 ? 0.5 : 0.9});
}

}  // namespace

void add_consensus(Page& page, const Findings& findings) {
  const OrderedConsensus& ordered = findings.ordered;
  const Index n = std::ssize(ordered.objects);
  const double id_size = n > 35 ? 8 : 10;
  std::vector<std::string> ids;
  for (Index i = 0; findings.with_rows && i < n && n <= kMaxNamed; ++i)
    ids.push_back(findings.table.id(ordered.objects[i]));
  const Box frame = heat_map_frame(findings, ids, id_size);
  Svg svg;
  Legend legend(svg, {legend_left(frame), 62});
  legend.heading("Consensus");
  legend.ramp(consensus_colour, "0", "1");
  legend.clusters(findings.partition());

  draw_tree(svg, {frame.x, 4, frame.width, 58}, ordered);
  const double top = draw_tracks(svg, legend, {frame.x, 63, frame.width, 14}, findings, ordered.objects) + 4;
  const Box matrix{frame.x, top, frame.width, frame.width};
  svg.heat(matrix, ordered.shares, consensus_colour, kMaxHeatMapObjects);
  svg.rect(matrix, {.stroke = Colour::rule, .width = 0.6});
  for (Index i = 0; i < std::ssize(ids); ++i) {
    svg.label({frame.x - 6, matrix.row(i, n).centre().y}, ids[i],
              {.anchor = Anchor::end, .size = id_size, .colour = Colour::muted, .room = frame.x - 8});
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
