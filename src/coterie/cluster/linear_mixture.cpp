#include "coterie/cluster/linear_mixture.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/parallel.h"
#include "coterie/cluster/labels.h"
#include "coterie/kernels/centres.h"
#include "coterie/kernels/linear.h"

namespace coterie {

LinearMixture fit_linear_mixture(const Tiles& data, std::span<const Label> start, int k, int max_iterations,
                                 const LinearMaximisation& maximise) {
  constexpr double kSettledFraction = 1e-3;
  // In the order of their first labels, most tiles concern few components, and the M step skips the others.
  const std::vector<Index> order = order_by_label(start, k);
  const Tiles sorted = data.select(order);
  Tiles responsibilities(data.objects(), k);
  for (Index i = 0; i < data.objects(); ++i) responsibilities(i, start[order[i]]) = 1;

  Tiles scratch = Tiles::uninitialised(1, data.features() + 1);
  Matrix<double> sums(k, data.features() + 1);
  for (int iteration = 1;; ++iteration) {
    check_cancelled();
    double moved = 0;
    for (Index c = 0; c < k; ++c) {
      const double size = sums(c, 0);
      kernels::weighted_sums(sorted, responsibilities, c, scratch, sums.row(c).data());
      moved += std::abs(sums(c, 0) - size);
    }
    LinearMixture mixture = maximise(sums);
    if (iteration >= max_iterations || moved < kSettledFraction * static_cast<double>(data.objects())) return mixture;
    kernels::linear_responsibilities(sorted, mixture.weights, mixture.intercepts.data(), responsibilities);
  }
}

std::vector<Label> likeliest_components(const Tiles& data, const LinearMixture& mixture) {
  // The kernel of k-means finds the least offset - w·x.
  std::vector<float> offsets(mixture.intercepts.size());
  std::ranges::transform(mixture.intercepts, offsets.begin(), std::negate());
  std::vector<Label> labels(data.lanes());
  kernels::nearest_centres(data, 0, data.tiles(), mixture.weights, offsets.data(), labels.data());
  labels.resize(data.objects());
  return labels;
}

}  // namespace coterie
