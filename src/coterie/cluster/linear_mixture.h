#pragma once

#include <functional>
#include <span>
#include <vector>

#include "coterie/base/partition.h"
#include "coterie/base/tiles.h"

namespace coterie {

/// A mixture in which the log density of component c, up to a term that all share, is
/// `intercepts[c] + weights.row(c) · x`.
struct LinearMixture {
  Matrix<float> weights;
  std::vector<float> intercepts;
};

/// The M step. Row c of `sums` holds the component's size, and then the sum of each feature over its objects.
using LinearMaximisation = std::function<LinearMixture(const Matrix<double>& sums)>;

/// EM (Dempster, Laird and Rubin 1977), started from a label below k for each object. It stops when the components'
/// sizes have settled. O(N k d) an iteration, beside the M step.
[[nodiscard]] LinearMixture fit_linear_mixture(const Tiles& data, std::span<const Label> start, int k,
                                               int max_iterations, const LinearMaximisation& maximise);

/// The component of highest score for each object.
[[nodiscard]] std::vector<Label> likeliest_components(const Tiles& data, const LinearMixture& mixture);

}  // namespace coterie
