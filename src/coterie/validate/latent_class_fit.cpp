#include "coterie/validate/latent_class_fit.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/random.h"
#include "coterie/cluster/labels.h"
#include "coterie/cluster/latent_class.h"

namespace coterie {

LatentClassFit::LatentClassFit(const Tiles& features)
    : indicators_(features),
      squared_(with_squares(features).rows(iota(features.objects()))),
      mean_(cluster_means(squared_, Partition(std::vector<Label>(features.objects())))) {}

double LatentClassFit::gain(const Partition& partition) const {
  // As in the latent class model, a variance is shrunk towards the table's and has a floor.
  constexpr float kPriorObjects = 2;
  constexpr float kMinVarianceRatio = 0.02F;
  const Index d = squared_.columns() / 2;
  const Matrix<float> means = cluster_means(squared_, partition);
  const auto variance = [&](std::span<const float> mean, Index f) { return mean[d + f] - (mean[f] * mean[f]); };
  const auto probability = [&](std::span<const float> mean, Index f) {
    return (mean[f] - indicators_.low[f]) / std::max(indicators_.high[f] - indicators_.low[f], 1e-20F);
  };
  const auto divergence = [](float own, float all) {
    return own > 1e-4F && all > 1e-6F ? own * std::log(own / all) : 0;
  };

  const auto n = static_cast<double>(partition.size());
  const auto fraction_in = [&](Label c) { return static_cast<double>(partition.cluster_sizes()[c]) / n; };

  double gain = -entropy(partition.cluster_sizes());
  double parameters = 0;
  for (const FeatureSpan variable : indicators_.variables) {
    parameters +=
        variable.is_categorical ? static_cast<double>(std::max<Index>(1, variable.last - variable.first - 1)) : 2;
    for (Label c = 0; c < partition.k(); ++c) {
      if (!variable.is_categorical) {
        const auto size = static_cast<float>(partition.cluster_sizes()[c]);
        const float ratio =
            variance(means.row(c), variable.first) / std::max(variance(mean_.row(0), variable.first), 1e-20F);
        const float shrunk = ((size * ratio) + kPriorObjects) / (size + kPriorObjects);
        gain -= fraction_in(c) * std::log(std::max(kMinVarianceRatio, shrunk)) / 2;
        continue;
      }
      float own_none = 1;  // The chances of having none of the variable's levels.
      float all_none = 1;
      for (Index f = variable.first; f < variable.last; ++f) {
        own_none -= probability(means.row(c), f);
        all_none -= probability(mean_.row(0), f);
        gain += fraction_in(c) * divergence(probability(means.row(c), f), probability(mean_.row(0), f));
      }
      gain += fraction_in(c) * divergence(own_none, all_none);
    }
  }
  return gain - ((parameters + 1) * (partition.k() - 1) * std::log(n) / (2 * n));
}

}  // namespace coterie
