#include "coterie/search/search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/ensemble/heuristics.h"
#include "coterie/ensemble/projection_size.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/pipeline/solve.h"
#include "coterie/plan/jobs.h"
#include "coterie/search/evolution.h"
#include "coterie/validate/agreement.h"

namespace coterie {
namespace {

/// With every heuristic selected, `hybrid` gives each member a random set of the other six: the ensemble then
/// pools all the designs that a chromosome can describe.
Recipe pooling(Recipe recipe) {
  constexpr int kPoolSize = 1000;
  if (recipe.heuristics || recipe.members) refuse("a search chooses --heuristics and --members itself; leave them out");
  if (recipe.preset.value_or("hadjitodorov") != "hadjitodorov") {
    refuse("a search varies the preset hadjitodorov, and cannot use --preset {}", *recipe.preset);
  }
  fill_blanks(recipe, {.preset = "hadjitodorov", .members = kPoolSize, .heuristics = heuristic_names(~HeuristicSet())});
  return recipe;
}

const AgreementIndex& checked_fitness(const SearchOptions& options) {
  if (options.population < 2) refuse("--population must be at least 2, not {}", options.population);
  if (options.generations < 0) refuse("--generations cannot be {}", options.generations);
  if (options.runs < 1 || options.fresh_runs < 1) refuse("--runs and --fresh-runs must be at least 1");
  if (!(options.mutation_rate >= 0 && options.mutation_rate <= 1)) {
    refuse("--mutation-rate must be from 0 to 1, not {}", options.mutation_rate);
  }
  std::vector<AgreementIndex> usable(agreement_indices().begin(), agreement_indices().end());
  std::erase_if(usable, [](const AgreementIndex& index) { return !index.is_similarity; });
  return named(agreement_indices(), named(usable, *options.fitness, "fitness").name, "fitness");
}

/// Scores designs on one prepared table.
class Judge {
 public:
  Judge(const Problem& problem, const Partition& standard, const AgreementIndex& index)
      : objects_(problem.objects),
        blank_{.kind = Batch::Kind::designs,
               .recipe = problem.recipe,
               .standard = standard.labels(),
               .fitness = std::string(index.name)} {
    if (!blank_.recipe.projection_size) blank_.recipe.projection_size = kaiser_dimensions(objects_);
    for (std::size_t i = 0; i < problem.rows.size(); ++i) blank_.standard[i] = standard[problem.rows[i]];
    blank_.standard.resize(objects_.size());
    if (const int classes = Partition(blank_.standard).k(); classes < 2) {
      refuse("a search needs at least 2 classes to tell apart, and there are {}", classes);
    }
  }

  /// The score of each of `runs` independent ensembles, in a row for each individual.
  [[nodiscard]] Matrix<double> scores(std::span<const Individual> individuals, int runs, const Random& random) const {
    Matrix<double> scores(std::ssize(individuals), runs);
    // The largest ensembles go first, so that no thread is left with one at the end.
    std::vector<Index> order = iota(scores.rows());
    std::stable_sort(order.begin(), order.end(),
                     [&](Index a, Index b) { return individuals[a].members() > individuals[b].members(); });
    Batch batch = blank_;
    for (const Index i : order) {
      for (int run = 0; run < runs; ++run) {
        batch.chromosomes.push_back(individuals[i].chromosome);
        batch.seeds.push_back(random.branch("run", (i * runs) + run).bits());
      }
    }
    const std::vector<JobOutput> outputs =
        run_jobs({}, batch, objects_, std::ssize(batch.seeds), design_job(batch, objects_));
    for (Index job = 0; job < std::ssize(outputs); ++job) {
      scores(order[job / runs], job % runs) = outputs[job].numbers[0];
    }
    return scores;
  }

 private:
  const Objects& objects_;
  Batch blank_;
};

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standard_error(std::span<const double> values) {
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return std::sqrt(squares / static_cast<double>(values.size() * (values.size() - 1)));
}

}  // namespace

std::vector<std::string> Individual::heuristics() const {
  HeuristicSet set;
  for (std::size_t bit = 0; bit < set.size(); ++bit) set[bit] = chromosome.at(bit) == '1';
  return heuristic_names(set);
}

int Individual::members() const {
  constexpr std::array kWeights{5, 10, 20, 50, 100};
  int sum = 0;
  for (std::size_t bit = 0; bit < kWeights.size(); ++bit) {
    sum += chromosome.at(kHeuristicNames.size() + bit) == '1' ? kWeights.at(bit) : 0;
  }
  return std::max(sum, kWeights[0]);
}

Job design_job(const Batch& batch, const Objects& objects) {
  return [&, standard = Partition(batch.standard),
          index = named(agreement_indices(), batch.fitness, "fitness")](Index number) {
    const Individual individual{batch.chromosomes[number]};
    Recipe recipe = batch.recipe;
    recipe.heuristics = individual.heuristics();
    recipe.members = individual.members();
    recipe.seed = batch.seeds[number];
    Remarks unheard;
    const Ensemble members(grow_here(recipe, objects, unheard));
    return JobOutput{.numbers = {index.of(Contingency(standard, consensus_of(members, recipe)))}};
  };
}

SearchResult search(const Table& table, const Recipe& recipe, const SearchOptions& search_options,
                    const RunOptions& options) {
  const RunScope scope(options);
  SearchResult found{.options = search_options, .used_truth = table.truth.has_value()};
  if (!found.options.fitness) found.options.fitness = found.used_truth ? "purity" : "adjusted_rand";
  const AgreementIndex& index = checked_fitness(found.options);

  Recipe pool = pooling(recipe);
  Partition standard;
  if (found.used_truth) {
    standard = classes_of(*table.truth);
    if (standard.k() < 2) refuse("a search needs at least 2 classes in '{}', not {}", table.truth->name, standard.k());
    if (!pool.k) pool.k = standard.k();
    if (!pool.k->is_single()) refuse("with --truth a search needs one k, not a range: accuracy rises with k");
  }
  Problem problem = prepare(table, pool);
  std::optional<Result> pooled;
  if (!found.used_truth) {
    pooled = solve(table, problem);
    standard = pooled->partition;
    problem.recipe.k = pooled->chosen_k;
  }

  const Judge judge(problem, standard, index);
  const Random random = Random(*problem.recipe.seed).branch("search");
  const int rounds = found.options.generations + 2;
  found.generations = evolve(found.options, random, [&](std::span<Individual> individuals, int generation) {
    report_progress("generations", generation, rounds);
    const Matrix<double> scores = judge.scores(individuals, found.options.runs, random.branch("scores", generation));
    for (Index i = 0; i < scores.rows(); ++i) individuals[i].fitness = mean(scores.row(i));
  });
  found.best = found.generations.back().front();
  report_progress("generations", rounds - 1, rounds);
  const Matrix<double> fresh = judge.scores({&found.best, 1}, found.options.fresh_runs, random.branch("fresh"));
  found.fresh = mean(fresh.values());
  found.fresh_error = standard_error(fresh.values());

  const Recipe winner{.members = found.best.members(), .heuristics = found.best.heuristics()};
  found.result = cluster(table, with_changes(problem.recipe, winner), options);
  if (pooled && pooled->recipe.k_rule) {
    found.result.structure = pooled->structure;
    found.result.remarks.note(
        format_text("k was chosen on the pooled consensus, by the rule {}.", *pooled->recipe.k_rule));
    found.result.remarks.add({.warnings = pooled->remarks.warnings});
  }
  return found;
}

}  // namespace coterie
