#pragma once

#include "coterie/cluster/linear_mixture.h"
#include "coterie/data/indicators.h"

namespace coterie {

/// The features, and after them their squares. A latent class model is linear in these.
[[nodiscard]] Tiles with_squares(const Tiles& data);

/// A latent class model (Goodman 1974): within a class the variables are
/// independent. Flags and dummies are multinomial, and other features are Gaussian. `squared` comes from
/// `with_squares`, and so must the objects that the result labels. It starts from a label below k for each object.
[[nodiscard]] LinearMixture fit_latent_classes(const Tiles& squared, const Indicators& indicators,
                                               std::span<const Label> start, int k, int max_iterations);

}  // namespace coterie
