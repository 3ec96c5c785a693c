#pragma once

#include <span>

#include "coterie/cluster/kmeans.h"

namespace coterie {

// K-means in which every cluster holds at least a share of the objects (Bradley, Bennett and Demiriz 2000). At the
// optimum, an object joins the centre whose squared distance plus a toll is least, and only the clusters that would be
// too small have less than the full toll. The data's last feature must be 0 throughout. Each centre keeps the root of
// its toll there, so that `nearest_centres` gives the labels.

/// Sets the tolls, and the labels to match. Ties among the objects can leave a cluster too small. `weights` are those
/// of the objects, or empty. If no cluster is too small without tolls, it costs one round of k-means.
void set_tolls(KmeansResult& fit, const Tiles& data, std::span<const double> weights, double min_share);

/// Lloyd's algorithm from the given centres. If that leaves a cluster too small, further rounds run with tolls.
[[nodiscard]] KmeansResult constrained_lloyd(const Tiles& data, Matrix<float> centres, double min_share,
                                             int max_rounds);

/// The sum of the squared distances from the objects to their centres, without the tolls.
[[nodiscard]] double inertia_without_tolls(const Tiles& data, KmeansResult fit);

}  // namespace coterie
