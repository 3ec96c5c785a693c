// The course of a genetic search.

#include <algorithm>

#include "coterie/base/text.h"
#include "coterie/ensemble/heuristics.h"
#include "coterie/report/phrases.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"

namespace coterie {
namespace {

using Population = std::vector<Individual>;

void add_fitness(Page& page, const SearchResult& search) {
  Extent fitness{search.fresh, search.fresh};
  Index individuals = 0;
  for (const Population& population : search.generations) {
    for (const Individual& individual : population) fitness.include(individual.fitness);
    individuals += std::ssize(population);
  }
  Svg svg;
  const Box frame{64, 8, 502, 240};
  const double last = std::ssize(search.generations) - 1.0;
  const Plot plot(svg, frame, {{-0.5, last + 0.5}, "Generation", true},
                  {fitness.padded(), format_text("Fitness ({})", index_in_words(*search.options.fitness))});
  const Paint dot{.fill = Colour::muted, .opacity = 0.35};
  const bool with_dots = individuals <= 5000;
  std::vector<Point> best;
  std::vector<Point> means;
  for (Index g = 0; g <= last; ++g) {
    const Population& population = search.generations[g];
    double mean = 0;
    for (const Individual& individual : population) {
      if (with_dots) svg.marker(plot.at(g, individual.fitness), 2, 0, dot);
      mean += individual.fitness / std::ssize(population);
    }
    best.push_back(plot.at(g, population.front().fitness));
    means.push_back(plot.at(g, mean));
  }
  Legend legend(svg, {frame.right() + 24, frame.y});
  const auto draw = [&](const std::vector<Point>& curve, const Paint& paint, std::string_view name) {
    svg.line(curve, paint);
    legend.line(paint, name);
  };
  draw(best, {.stroke = Colour::ink, .width = 1.8}, "Best");
  draw(means, {.stroke = Colour::muted}, "Mean");
  draw({plot.at(-0.5, search.fresh), plot.at(last + 0.5, search.fresh)},
       {.stroke = Colour::accent, .width = 1.8, .dashed = true}, "Winner, fresh seeds");
  if (with_dots) legend.marker(0, dot, "One design");
  page.figure("fitness", "Fitness by generation",
              "A design keeps its score while it survives, so the best rises partly by luck. The dashed line is the "
              "winner scored again on new ensembles.",
              svg, frame.bottom() + 38);
}

double share_with(std::span<const Population> populations, Index heuristic) {
  double count = 0;
  double total = 0;
  for (const Population& population : populations) {
    for (const Individual& individual : population) count += individual.chromosome.at(heuristic) == '1' ? 1 : 0;
    total += std::ssize(population);
  }
  return count / total;
}

void add_heuristics(Page& page, const SearchResult& search) {
  const Index count = std::ssize(kHeuristicNames);
  Svg svg;
  const Box frame{64, 8, 502, 170};
  const Plot plot(svg, frame, {.extent = {0, 1}, .ticks = false}, {{0, 1}, "Share of the designs"});
  for (Index h = 0; h < count; ++h) {
    const double x = frame.column(h, count).centre().x;
    const auto bar = [&](double left, double share, Colour colour) {
      svg.rect({left, plot.y(share), 20, plot.y(0) - plot.y(share)}, {colour});
    };
    bar(x - 21, share_with(search.generations, h), Colour::rule);
    bar(x + 1, share_with(std::span(search.generations).last(1), h), Colour::accent);
    svg.label({x, frame.bottom() + 12}, kHeuristicNames.at(h),
              {.anchor = Anchor::middle, .bold = search.best.chromosome.at(h) == '1'});
  }
  svg.line({plot.at(0, 0.5), plot.at(1, 0.5)}, {.stroke = Colour::ink, .dashed = true});
  Legend legend(svg, {frame.right() + 24, frame.y});
  legend.swatch(Colour::rule, "All generations");
  legend.swatch(Colour::accent, "Last generation");
  page.figure("heuristics", "How often each heuristic was used",
              "The dashed line is what chance gives, and the winner’s heuristics are in bold. Designs descend from one "
              "another, so the shares of a single search are rough.",
              svg, frame.bottom() + 24);
}

}  // namespace

void add_search(Page& page, const Findings& findings) {
  if (findings.search == nullptr) return;
  const SearchResult& search = *findings.search;
  const std::vector<std::string> heuristics = search.best.heuristics();
  page.heading("Search");
  page.paragraph(format_text(
      "The best design has {} and {} (chromosome {}). Its {} is {} on {}{}. That is the "
      "figure to quote: its {} in the search was the luckiest of many noisy scores.{}",
      counted(search.best.members(), "member"),
      heuristics.front() == "none"
          ? "no heuristic"
          : format_text("the heuristic{} {}", heuristics.size() == 1 ? "" : "s", listed(heuristics)),
      search.best.chromosome, index_in_words(*search.options.fitness), to_step(search.fresh, 0.001),
      counted(search.options.fresh_runs, "new ensemble"),
      search.options.fresh_runs == 1 ? "" : ", with a standard error of " + to_step(search.fresh_error, 0.001),
      to_step(search.best.fitness, 0.001),
      search.used_truth
          ? ""
          : " There were no known classes, so this is agreement with the pooled consensus of all designs, "
            "not accuracy."));
  add_fitness(page, search);
  add_heuristics(page, search);
}

}  // namespace coterie
