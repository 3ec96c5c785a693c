#pragma once

#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/base/partition.h"
#include "coterie/base/random.h"
#include "coterie/base/tiles.h"

namespace coterie {

// All of these work in float32 on |c|²/2 - x·c, so the data should be centred first.

struct KmeansResult {
  std::vector<Label> labels;  ///< Each object's row in `centres`: its nearest.
  Matrix<float> centres;      ///< A row for each cluster. One that ends empty keeps its last centre.
  int rounds = 0;
  bool converged = false;  ///< False if the rounds ran out first.
};

/// Lloyd's algorithm from the given centres. A round assigns every object and moves the centres to the means;
/// it stops when no object moves. O(N d k) a round; only objects that moved touch the sums.
[[nodiscard]] KmeansResult lloyd(const Tiles& data, Matrix<float> centres, int max_rounds);

/// k objects of distinct values, drawn uniformly; fewer if the data have no more.
[[nodiscard]] Matrix<float> random_centres(const Tiles& data, int k, Random& random);

/// Greedy k-means++ (Arthur and Vassilvitskii 2007): each centre is the best of 2 + ln k objects drawn in
/// proportion to their squared distance from those so far. Fewer than k if the data have no more distinct objects.
/// A fixed number of `trials` instead makes the first j centres the answer for j.
[[nodiscard]] Matrix<float> kmeans_plus_plus(const Tiles& data, int k, Random& random, int trials = 0);

struct KmeansOptions {
  int starts = 10;       ///< The start that ends with the least inertia is kept.
  int max_rounds = 100;  ///< Fewer is faster and rougher.
};

/// The best of several runs of Lloyd's algorithm from k-means++ starts, which run in parallel.
[[nodiscard]] KmeansResult kmeans(const Tiles& data, int k, const Random& random, const KmeansOptions& options = {});

/// The row of `centres` that is nearest to each object.
[[nodiscard]] std::vector<Label> nearest_centres(const Tiles& data, const Matrix<float>& centres);

/// The sum of squared distances from the objects to their centres.
[[nodiscard]] double inertia(const Tiles& data, const KmeansResult& fit);

}  // namespace coterie
