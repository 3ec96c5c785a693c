#pragma once

#include "coterie/methods/k_choice.h"
#include "coterie/plan/jobs.h"

namespace coterie {

// The rules for k that read the consensus matrices of Monti et al. (2003). If the method has none, they first run
// `subsampling_plan`, and keep its scores.

/// The least proportion of ambiguous pairs.
[[nodiscard]] KRanking by_pac(const KChoice& choice);

/// The elbow: the k whose delta area is the greatest multiple of all those after it.
[[nodiscard]] KRanking by_delta_area(const KChoice& choice);

/// The greatest relative cluster stability index (John et al. 2020): how much lower the logarithm of the consensus
/// entropy is than on Gaussian tables with the same covariance. It costs a run for each of the `null_tables`.
[[nodiscard]] KRanking by_rcsi(const KChoice& choice);

/// Throws InputError if `by_rcsi` would have no reference tables.
void check_rcsi(const Plan& plan, const Table& table);

/// A job is one reference table of `by_rcsi`, and gives the logarithm of the entropy for each k.
[[nodiscard]] Job rcsi_job(const Plan& plan, const Objects& objects);

}  // namespace coterie
