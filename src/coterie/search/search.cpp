#include "coterie/search/search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/ensemble/heuristics.h"
#include "coterie/pipeline/cluster.h"
#include "coterie/pipeline/prepare.h"
#include "coterie/pipeline/solve.h"
#include "coterie/search/evolution.h"
#include "coterie/search/fitness.h"
#include "coterie/validate/agreement.h"
#include "coterie/validate/truth.h"

namespace coterie {
namespace {

/// With every heuristic selected, `hybrid` gives each member a random set of the other six: the ensemble then
/// pools all the configurations that a chromosome can describe.
Recipe pooling(Recipe recipe) {
  constexpr int kPoolSize = 1000;
  if (recipe.heuristics || recipe.members)
    throw InputError("options_conflict", message("a search chooses {} and {} itself; leave them out",
                                                 option("heuristics"), option("members")));
  if (recipe.preset.value_or("hadjitodorov") != "hadjitodorov") {
    throw InputError("options_conflict", message("a search varies the preset hadjitodorov, and cannot use {}",
                                                 option("preset", *recipe.preset)));
  }
  fill_blanks(recipe, {.preset = "hadjitodorov", .members = kPoolSize, .heuristics = heuristic_names(~HeuristicSet())});
  return recipe;
}

const AgreementIndex& checked_fitness(const SearchOptions& options) {
  if (options.population < 2)
    throw InputError("out_of_range",
                     message("{} must be at least 2, not {}", option("population"), options.population));
  if (options.generations < 0)
    throw InputError("out_of_range", message("{} cannot be {}", option("generations"), options.generations));
  if (options.runs < 1 || options.fresh_runs < 1)
    throw InputError("out_of_range", message("{} and {} must be at least 1", option("runs"), option("fresh_runs")));
  if (!(options.mutation_rate >= 0 && options.mutation_rate <= 1)) {
    throw InputError("out_of_range",
                     message("{} must be from 0 to 1, not {}", option("mutation_rate"), options.mutation_rate));
  }
  std::vector<AgreementIndex> usable(agreement_indices().begin(), agreement_indices().end());
  std::erase_if(usable, [](const AgreementIndex& index) { return !index.is_similarity; });
  return named(agreement_indices(), named(usable, *options.fitness, "fitness").name, "fitness");
}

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

SearchResult search(const Table& table, const Recipe& recipe, const SearchOptions& search_options,
                    const RunOptions& options) {
  const RunScope scope(options);
  SearchResult found{.options = search_options, .used_truth = table.truth.has_value()};
  if (!found.options.fitness) found.options.fitness = found.used_truth ? "purity" : "adjusted_rand";
  const AgreementIndex& index = checked_fitness(found.options);

  Recipe pool = pooling(recipe);
  Partition reference;
  if (found.used_truth) {
    reference = classes_of(*table.truth);
    if (reference.k() < 2)
      throw InputError("too_few_classes",
                       message("a search needs at least 2 classes in '{}', not {}", table.truth->name, reference.k()));
    if (!pool.k) pool.k = reference.k();
    if (!pool.k->is_single())
      throw InputError("options_conflict",
                       message("with {} a search needs one k, not a range: accuracy rises with k", option("truth")));
  }
  Problem problem = prepare(table, pool, options);
  std::optional<Result> pooled;
  if (!found.used_truth) {
    problem.plan = problem.plan.for_inner_run();
    pooled = solve(table, problem);
    reference = pooled->partition;
    problem.plan = problem.plan.with_k(pooled->chosen_k);
  }

  const FitnessEvaluator evaluator(problem, reference, index);
  const Random random = Random(problem.plan.seed).branch("search");
  const int rounds = found.options.generations + 2;
  found.generations = evolve(found.options, random, [&](std::span<Individual> individuals, int generation) {
    report_progress("generations", generation, rounds);
    const Matrix<double> scores =
        evaluator.scores(individuals, found.options.runs, random.branch("scores", generation));
    for (Index i = 0; i < scores.rows(); ++i) individuals[i].fitness = mean(scores.row(i));
  });
  found.best = found.generations.back().front();
  report_progress("generations", rounds - 1, rounds);
  const Matrix<double> fresh = evaluator.scores({&found.best, 1}, found.options.fresh_runs, random.branch("fresh"));
  found.fresh = mean(fresh.values());
  found.fresh_error = standard_error(fresh.values());

  const Recipe winner{.members = found.best.members(), .heuristics = found.best.heuristics()};
  found.result = cluster(table, with_changes(problem.plan.recipe(), winner), options);
  if (pooled && !pooled->k_ranking.empty()) {
    found.result.remarks.note("k_chosen_on_pool",
                              message("k was chosen on the pooled consensus, by the rule {}.", *pooled->recipe.k_rule));
    add_warnings(found.result.remarks, pooled->remarks);
  }
  return found;
}

}  // namespace coterie
