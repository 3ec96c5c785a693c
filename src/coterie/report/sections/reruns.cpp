// How the clusters, and their number, came back when the run was repeated on subsamples.

#include <algorithm>
#include <cmath>

#include "coterie/base/text.h"
#include "coterie/report/numbering.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"

namespace coterie {
namespace {

constexpr Index kMaxClustersDrawn = 40;
constexpr Index kMaxRunsDrawn = 100;

/// A bar for each cluster's mean Jaccard index, under a dot for each run. Returns the height.
double draw_jaccard(Svg& svg, const Box& panel, const SubsampleStability& stability) {
  const std::vector<double> means = stability.clusters();
  const Index shown = std::min(std::ssize(means), kMaxClustersDrawn);
  const double height = std::clamp(26.0 * static_cast<double>(shown), 130.0, 600.0);
  const Box frame{panel.x + 66, 36, panel.width - 106, height};
  svg.label({frame.x, 10}, "Each cluster against its best match", {.bold = true});
  const Plot plot(svg, frame, {{0, 1}, "Jaccard index"}, {.extent = {0, 1}, .ticks = false});
  const Index runs = std::min(stability.runs(), kMaxRunsDrawn);
  for (Label c = 0; c < shown; ++c) {
    const Box row = frame.row(c, shown);
    const double middle = row.centre().y;
    const double thickness = std::min(24.0, 0.72 * row.height);
    svg.label({frame.x - 8, middle}, format_text("Cluster {}", page_number(c)), {Anchor::end});
    svg.label({frame.right() + 8, middle}, to_step(means[c], 0.01), {.bold = means[c] < kUnstableJaccard});
    if (std::isnan(means[c])) continue;
    svg.rect({frame.x, middle - (thickness / 2), plot.x(means[c]) - frame.x, thickness},
             {.fill = cluster_colour(c), .opacity = 0.75});
    for (Index run = 0; run < runs; ++run) {
      const double offset = ((static_cast<double>(run) + 0.5) / static_cast<double>(runs)) - 0.5;
      if (std::isnan(stability.jaccard(run, c))) continue;
      svg.marker({plot.x(stability.jaccard(run, c)), middle + (0.8 * thickness * offset)}, 1.7, 0,
                 {.fill = Colour::ink, .opacity = 0.6});
    }
  }
  for (const double bound : {kUnstableJaccard, kStableJaccard}) {
    svg.line({plot.at(bound, 0), plot.at(bound, 1)}, {.stroke = Colour::muted, .dashed = true});
  }
  const auto name_band = [&](double from, double to, std::string_view name) {
    svg.label({plot.x((from + to) / 2), frame.y - 8}, name,
              {.anchor = Anchor::middle, .size = 10, .colour = Colour::muted});
  };
  name_band(0, kUnstableJaccard, "unstable");
  name_band(kUnstableJaccard, kStableJaccard, "doubtful");
  name_band(kStableJaccard, 1, "stable");
  return height;
}

void draw_k_shares(Svg& svg, const Box& panel, const SubsampleStability& stability, int own_k) {
  const std::map<int, double> shares = stability.k_shares();
  const Extent ks{std::max(0.3, std::min(own_k, shares.begin()->first) - 1.3),
                  std::max(own_k, shares.rbegin()->first) + 1.3};
  const Box frame{panel.x + 52, 36, panel.width - 60, panel.height};
  svg.label({frame.x, 10}, "The k that the reruns chose", {.bold = true});
  const Plot plot(svg, frame, {ks, "Number of clusters, k", true}, {{0, 100}, "Percent of the reruns"});
  const double width = std::clamp(0.7 * frame.width / ks.size(), 1.0, 36.0);
  for (const auto& [k, share] : shares) {
    const Point top = plot.at(k, 100 * share);
    svg.rect({top.x - (width / 2), top.y, width, frame.bottom() - top.y},
             {k == own_k ? Colour::accent : Colour::muted});
  }
}

}  // namespace

void add_reruns(Page& page, const Findings& findings) {
  const Result& result = findings.result;
  if (!result.stability) return;
  const SubsampleStability& stability = *result.stability;
  const int k = result.partition.k();
  const bool k_was_chosen = !result.k_ranking.empty();
  const double left = k_was_chosen ? 460 : 600;
  Svg svg;
  const double height = draw_jaccard(svg, {k_was_chosen ? 0 : 60.0, 0, left, 0}, stability);
  if (k_was_chosen) draw_k_shares(svg, {left, 0, Svg::kWidth - left, std::min(height, 200.0)}, stability, k);

  const Index stable = std::ranges::count_if(stability.clusters(), [](double mean) { return mean >= kStableJaccard; });
  std::string opening = format_text(
      "The whole run was repeated on {} of {} of the objects, and {} of the {} clusters {} stable.",
      counted(stability.runs(), "subsample"), percent(kStabilityShare), stable, k, stable == 1 ? "was" : "were");
  if (k_was_chosen)
    opening +=
        format_text(" The same number of clusters was chosen in {} of the reruns.", percent(stability.k_shares()[k]));
  page.heading("Stability in subsamples");
  page.paragraph(opening);
  page.figure(
      "stability", "How the clusters come back",
      format_text("The Jaccard index compares a cluster with its best match in a rerun: it is the number of objects in "
                  "both, divided by the number in either. A dot is one rerun, and a bar is the mean. {}Data without "
                  "any real groups can still be split into stable clusters.{}",
                  k_was_chosen ? "The right panel shows which k the reruns chose, with this answer's in colour. " : "",
                  k > kMaxClustersDrawn ? format_text(" The {} largest are shown.", kMaxClustersDrawn) : ""),
      svg, height + 76);
}

}  // namespace coterie
