#pragma once

#include <span>

#include "coterie/plan/jobs.h"
#include "coterie/plan/problem.h"
#include "coterie/search/search.h"
#include "coterie/validate/agreement.h"

namespace coterie {

/// Scores configurations of an ensemble on one prepared table, by how well they recover the reference labels.
class FitnessEvaluator {
 public:
  /// The problem has one k, and must outlive it. `reference` covers all the rows of the problem's table.
  FitnessEvaluator(const Problem& problem, const Partition& reference, const AgreementIndex& index);

  /// The score of each of `runs` independent ensembles, in a row for each individual.
  [[nodiscard]] Matrix<double> scores(std::span<const Individual> individuals, int runs, const Random& random) const;

 private:
  const Objects& objects_;
  Plan plan_;
  Batch empty_batch_;
};

/// A job fits one ensemble of the batch, and gives its score. The arguments must outlive it.
[[nodiscard]] Job fitness_job(const Plan& plan, const Batch& batch, const Objects& objects);

}  // namespace coterie
