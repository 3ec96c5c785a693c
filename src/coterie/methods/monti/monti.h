#pragma once

#include <vector>

#include "coterie/methods/method.h"
#include "coterie/select_k/k_rules.h"

namespace coterie {

/// Up to this many objects, `monti` reports every k on all of them, and its statistics count every pair.
inline constexpr Index kMostForMonti = 20'000;

/// The k that each subsample is clustered for: the recipe's, and the one below, which the first delta area needs.
[[nodiscard]] KRange monti_ks(const Recipe& recipe);

/// Whether its distance is Pearson's or Spearman's.
[[nodiscard]] bool is_correlation(const Recipe& recipe);

/// The rows in each subsample.
[[nodiscard]] Index subsample_size(const Recipe& recipe, Index objects);

/// A job is one subsample, and gives a member for each of `monti_ks`.
[[nodiscard]] Growth monti_growth(const Recipe& recipe, const Objects& objects, Remarks& remarks);

// Rules for k. Under another preset they first run `monti` with k-means members, and keep its scores.

/// The least proportion of ambiguous pairs.
[[nodiscard]] int by_pac(const Choice& choice);

/// The elbow: the k whose delta area is the greatest multiple of all those after it.
[[nodiscard]] int by_delta_area(const Choice& choice);

/// The greatest relative cluster stability index (John et al. 2020): how much lower the logarithm of the consensus
/// entropy is than on Gaussian tables with the same covariance. It costs a run for each of the `null_tables`.
[[nodiscard]] int by_rcsi(const Choice& choice);

}  // namespace coterie
