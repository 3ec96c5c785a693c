// The figures of Monti et al. (2003) and Wilkerson and Hayes (2010), for a result with an ensemble for each k.

#include <algorithm>
#include <cmath>

#include "coterie/base/parallel.h"
#include "coterie/base/text.h"
#include "coterie/report/numbering.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"
#include "coterie/validate/contingency.h"

namespace coterie {
namespace {

constexpr Index kMaxShown = 20;
constexpr Index kSmallHeatMap = 200;

/// A candidate, with the colour number of each of its clusters.
struct Step {
  const Candidate* candidate;
  std::vector<Label> colours;

  [[nodiscard]] Label colour_of(Index object) const {
    const Label cluster = candidate->partition[object];
    return cluster == kNoLabel ? kNoLabel : colours[cluster];
  }

  [[nodiscard]] std::vector<Label> object_colours() const {
    std::vector<Label> all(candidate->partition.size());
    for (Index i = 0; i < std::ssize(all); ++i) all[i] = colour_of(i);
    return all;
  }
};

/// Each cluster takes the colour that most of its objects had, largest overlaps first. The rest get colours from
/// `fresh` on, so that no new cluster looks like one of the answer's.
std::vector<Label> inherit(const Partition& partition, const std::vector<Label>& before, Label& fresh) {
  Contingency overlaps(partition.labels(), partition.k(), before, fresh);
  std::stable_sort(overlaps.cells.begin(), overlaps.cells.end(), [](auto a, auto b) { return a.count > b.count; });
  std::vector<Label> colours(partition.k(), kNoLabel);
  for (const auto& [cluster, colour, count] : overlaps.cells) {
    if (colours[cluster] == kNoLabel && std::count(colours.begin(), colours.end(), colour) == 0) {
      colours[cluster] = colour;
    }
  }
  for (Label& colour : colours) colour = colour == kNoLabel ? fresh++ : colour;
  return colours;
}

/// The candidates around the chosen one, coloured after the answer.
std::vector<Step> steps_of(const Result& result) {
  const Index count = std::min(kMaxShown, std::ssize(result.candidates));
  Index chosen = result.chosen_k - result.candidates.front().k;
  const Index first = std::clamp<Index>(chosen - (count / 2), 0, std::ssize(result.candidates) - count);
  chosen -= first;
  std::vector<Step> steps;
  for (Index i = 0; i < count; ++i) steps.push_back({&result.candidates[first + i]});
  std::vector<Label> answer = result.candidate_rows.empty() ? result.partition.labels() : std::vector<Label>();
  for (const Index row : result.candidate_rows) answer.push_back(result.partition[row]);
  Label fresh = result.partition.k();
  const auto colour = [&](Index i, const std::vector<Label>& before) {
    steps[i].colours = inherit(steps[i].candidate->partition, before, fresh);
  };
  colour(chosen, answer);
  for (Index i = chosen + 1; i < count; ++i) colour(i, steps[i - 1].object_colours());
  for (Index i = 0; i < chosen; ++i) colour(i, answer);
  return steps;
}

Font font_for(const Step& step, const Step& chosen, Anchor anchor) {
  return {anchor, 11, &step == &chosen ? Colour::accent : Colour::ink, &step == &chosen};
}

void add_heat_maps(Page& page, const Findings& findings, const std::vector<Step>& steps, const Step& chosen) {
  const Index count = std::ssize(steps);
  std::vector<OrderedConsensus> matrices(count);
  parallel_for(count, [&](Index i) {
    const Candidate& candidate = *steps[i].candidate;
    matrices[i] = order_consensus(candidate.ensemble, candidate.partition, candidate.tree.get(), kSmallHeatMap);
  });
  const Index across = count == 5 || count == 9 || count == 10 || count > 12 ? 5 : 4;
  const double side = (Svg::kWidth / static_cast<double>(across)) - 14;
  const Index down = (count + across - 1) / across;
  const Box all{0, 0, Svg::kWidth, (side + 40) * static_cast<double>(down)};
  Svg svg;
  for (Index i = 0; i < count; ++i) {
    const Box panel = all.row(i / across, down).column(i % across, across);
    const Box matrix{panel.x + 7, panel.y + 30, side, side};
    svg.label({matrix.x, panel.y + 10},
              format_text("k = {}{}", steps[i].candidate->k, &steps[i] == &chosen ? " (chosen)" : ""),
              font_for(steps[i], chosen, Anchor::start));
    svg.strip({matrix.x, matrix.y - 9, side, 7}, std::ssize(matrices[i].objects),
              [&](Index j) { return cluster_colour(steps[i].colour_of(matrices[i].objects[j])); });
    svg.heat(matrix, matrices[i].shares, consensus_colour, kSmallHeatMap);
    svg.rect(matrix, {.stroke = Colour::rule, .width = 0.6});
  }
  page.figure("consensus-by-k", "Consensus matrix for each k",
              "From white (never together) to navy (always). A stable k has sharp blocks and little in between. A "
              "cluster keeps its colour as long as most of it stays together." +
                  findings.sample_note(std::ssize(matrices.front().objects)),
              svg, all.height);
}

void add_cdfs(Page& page, const std::vector<Step>& steps, const Step& chosen) {
  Svg svg;
  const Box frame{96, 8, 470, 270};
  const Plot plot(svg, frame, {{0, 1}, "Consensus"}, {{0, 1}, "Share of the pairs"});
  for (const double bound : {0.1, 0.9}) {
    svg.line({plot.at(bound, 0), plot.at(bound, 1)}, {.stroke = Colour::rule, .dashed = true});
  }
  Legend legend(svg, {frame.right() + 24, frame.y});
  for (const Step& step : steps) {
    const std::vector<double>& cdf = step.candidate->stability->cdf;
    std::vector<Point> curve;
    for (Index i = 0; i < std::ssize(cdf); ++i) curve.push_back(plot.at(i / (std::ssize(cdf) - 1.0), cdf[i]));
    const Index place = &step - steps.data();
    const Colour shade = mixed(Colour{0xd9b96a}, Colour{0x00443c}, place / std::max(1.0, std::ssize(steps) - 1.0));
    const Paint paint = &step == &chosen ? Paint{.stroke = Colour::accent, .width = 3}
                                         : Paint{.stroke = shade, .width = 1.4, .dashed = place % 2 == 1};
    svg.line(curve, paint);
    legend.line(paint, format_text("k = {}{}", step.candidate->k, &step == &chosen ? " (chosen)" : ""));
  }
  page.figure("cdf", "Cumulative distribution of the consensus",
              "A stable k is flat in the middle: pairs are nearly always together or nearly never. The rise between "
              "the grey lines is the proportion of ambiguous pairs (PAC).",
              svg, std::max(frame.bottom() + 38, legend.bottom()));
}

void add_tracking(Page& page, const Findings& findings, const std::vector<Step>& steps, const Step& chosen) {
  std::vector<Index> objects = sample_by_cluster(chosen.candidate->partition, kMaxHeatMapObjects);
  const auto sort_by = [&](const Step& step) {
    std::stable_sort(objects.begin(), objects.end(),
                     [&](Index a, Index b) { return step.colour_of(a) < step.colour_of(b); });
  };
  std::for_each(steps.rbegin(), steps.rend(), sort_by);
  sort_by(chosen);
  Svg svg;
  const Box all{56, 2, 656, 20.0 * std::ssize(steps)};
  for (const Step& step : steps) {
    Box row = all.row(&step - steps.data(), std::ssize(steps));
    row.height -= 2;
    svg.strip(row, std::ssize(objects), [&](Index i) { return cluster_colour(step.colour_of(objects[i])); });
    svg.label({row.x - 8, row.centre().y}, format_text("k = {}", step.candidate->k),
              font_for(step, chosen, Anchor::end));
  }
  svg.label({all.centre().x, all.bottom() + 10}, "Objects", {Anchor::middle});
  page.figure("tracking", "Tracking plot",
              "Each column is an object, coloured by its cluster at each k. A cluster that splits cleanly is nested "
              "structure; objects that keep changing colour are unstable." +
                  findings.sample_note(std::ssize(objects)),
              svg, all.bottom() + 20);
}

void add_item_consensus(Page& page, const Findings& findings, const Step& step) {
  const Partition& partition = step.candidate->partition;
  const Stability& stability = *step.candidate->stability;
  const auto value = [&](Index i, Index c) { return std::fmax(stability.item_consensus(i, c), 0.0); };
  std::vector<Index> objects = sample_by_cluster(partition, std::clamp(12'000 / partition.k(), 1, 400));
  const auto rank = [&](Index i) { return std::pair(step.colour_of(i), -value(i, partition[i])); };
  std::stable_sort(objects.begin(), objects.end(), [&](Index a, Index b) { return rank(a) < rank(b); });

  // An object's own cluster is at the foot of its bar.
  const Index n = std::ssize(objects);
  std::vector<Label> labels(n);
  Matrix<double> feet(n, partition.k());
  double tallest = 1;
  for (Index i = 0; i < n; ++i) {
    labels[i] = step.colour_of(objects[i]);
    double top = value(objects[i], partition[objects[i]]);
    for (Label c = 0; c < partition.k(); ++c) {
      if (c != partition[objects[i]]) feet(i, c) = std::exchange(top, top + value(objects[i], c));
    }
    tallest = std::max(tallest, top);
  }
  Svg svg;
  const Box frame{56, 8, 520, 170};
  const Plot plot(svg, frame, {.extent = {0, 1.0 * n}, .ticks = false}, {{0, tallest}, "Item consensus"});
  Legend legend(svg, {frame.right() + 20, frame.y});
  legend.heading("Cluster consensus");
  for (Label c = 0; c < partition.k(); ++c) {
    std::string steps;
    for (Index i = 0; i < n; ++i) {
      if (value(objects[i], c) == 0) continue;
      steps += format_text("M{:.1f} {:.1f}H{:.1f}V{:.1f}H{:.1f}z", plot.x(i), plot.y(feet(i, c)), plot.x(i + 1),
                           plot.y(feet(i, c) + value(objects[i], c)), plot.x(i));
    }
    svg.path(steps, {cluster_colour(step.colours[c])});
    if (c < kMaxShown) {
      legend.swatch(cluster_colour(step.colours[c]),
                    format_text("{}: {}", page_number(step.colours[c]), to_step(stability.cluster_consensus[c], 0.01)));
    }
  }
  draw_cluster_bar(svg, {frame.x, frame.bottom() + 4, frame.width, 14}, labels);
  page.figure("item-consensus", format_text("Item consensus at k = {}", step.candidate->k),
              "Each bar is an object, and stacks its mean consensus with each cluster. A bar of one colour belongs to "
              "one cluster alone. Cluster consensus is the mean over the pairs within a cluster." +
                  findings.sample_note(n),
              svg, std::max(frame.bottom() + 22, legend.bottom()));
}

}  // namespace

void add_stability(Page& page, const Findings& findings) {
  const Result& result = findings.result;
  if (result.candidates.empty() || !result.candidates.front().stability) return;
  const std::vector<Step> steps = steps_of(result);
  const Step& chosen = steps[result.chosen_k - steps.front().candidate->k];
  if (steps.size() > 1) add_heat_maps(page, findings, steps, chosen);
  add_cdfs(page, steps, chosen);
  if (steps.size() > 1) add_tracking(page, findings, steps, chosen);
  add_item_consensus(page, findings, chosen);
}

}  // namespace coterie
