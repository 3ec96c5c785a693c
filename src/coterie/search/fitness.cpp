#include "coterie/search/fitness.h"

#include <algorithm>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/config/resolve.h"
#include "coterie/ensemble/projection_size.h"
#include "coterie/methods/method.h"
#include "coterie/pipeline/solve.h"

namespace coterie {

FitnessEvaluator::FitnessEvaluator(const Problem& problem, const Partition& reference, const AgreementIndex& index)
    : objects_(problem.objects),
      empty_batch_{.kind = Batch::Kind::configurations,
                   .reference_labels = reference.labels(),
                   .fitness = std::string(index.name)} {
  // Kaiser's rule is applied once here, and not again for each ensemble.
  Recipe recipe = problem.plan.recipe();
  if (!recipe.projection_size) recipe.projection_size = kaiser_dimensions(objects_);
  plan_ = plan_of(recipe, {.clusterer = problem.plan.clusterer, .executor = problem.plan.executor});

  std::vector<Label>& labels = empty_batch_.reference_labels;
  for (std::size_t i = 0; i < problem.rows.size(); ++i) labels[i] = reference[problem.rows[i]];
  labels.resize(objects_.size());
  if (const int classes = Partition(labels).k(); classes < 2) {
    throw InputError("too_few_classes",
                     message("a search needs at least 2 classes to tell apart, and there are {}", classes));
  }
}

Matrix<double> FitnessEvaluator::scores(std::span<const Individual> individuals, int runs, const Random& random) const {
  Matrix<double> scores(std::ssize(individuals), runs);
  // The largest ensembles go first, so that no thread is left with one at the end.
  std::vector<Index> order = iota(scores.rows());
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return individuals[a].members() > individuals[b].members(); });
  Batch batch = empty_batch_;
  for (const Index i : order) {
    for (int run = 0; run < runs; ++run) {
      batch.chromosomes.push_back(individuals[i].chromosome);
      batch.seeds.push_back(random.branch("run", (i * runs) + run).bits());
    }
  }
  const std::vector<JobOutput> outputs =
      run_jobs({}, plan_, batch, objects_, std::ssize(batch.seeds), fitness_job(plan_, batch, objects_));
  for (Index job = 0; job < std::ssize(outputs); ++job) {
    scores(order[job / runs], job % runs) = outputs[job].numbers[0];
  }
  return scores;
}

Job fitness_job(const Plan& plan, const Batch& batch, const Objects& objects) {
  return [&, reference = Partition(batch.reference_labels),
          index = named(agreement_indices(), batch.fitness, "fitness")](Index number) {
    const Individual individual{batch.chromosomes[number]};
    Recipe recipe = plan.recipe();
    recipe.heuristics = individual.heuristics();
    recipe.members = individual.members();
    recipe.seed = batch.seeds[number];
    const Plan own = plan_of(recipe, {.clusterer = plan.clusterer});
    Remarks ignored;
    const Ensemble members(fit_members(own, objects, ignored));
    return JobOutput{.numbers = {index.of(Contingency(reference, consensus_of(members, own)))}};
  };
}

}  // namespace coterie
