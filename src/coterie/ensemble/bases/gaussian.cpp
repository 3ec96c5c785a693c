#include <algorithm>

#include "coterie/cluster/gaussian.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/ensemble/bases/cuts.h"
#include "coterie/kernels/gaussians.h"

namespace coterie {
namespace {

/// A mixture may use only the first few features. Gives how many, or 0 if its rows fit no number of them.
Index features_of(const Matrix<float>& components, Index features) {
  while (features > 0 && kernels::component_size(features) != components.columns()) --features;
  return features;
}

std::vector<Label> label_by_components(const Tiles& data, const MemberParameters& components) {
  const Index used = features_of(components[0], data.features());
  if (used == data.features()) return likeliest_components(data, components[0]);
  return likeliest_components(first_features(data, used), components[0]);
}

/// EM starts from the clusters of k-means.
std::vector<FeatureFit> fit_mixtures(const Tiles& data, KRange range, const FitOptions& options, Random& random) {
  std::vector<FeatureFit> fits;
  for (int k = range.least; k <= range.most; ++k) {
    const KmeansResult start = lloyd(data, kmeans_plus_plus(data, k, random), options.max_rounds);
    FeatureFit& fit = fits.emplace_back();
    fit.parameters.push_back(fit_gaussians(data, start.labels, k, {.max_rounds = options.max_rounds}).components);
    fit.labels = label_by_components(data, fit.parameters);
  }
  return fits;
}

TrialFitter prepare_mixtures(const TrialData& data, Random random) {
  const GaussianOptions options{.max_rounds = data.max_rounds,
                                .pooling = log_uniform(0.3, 10, random),
                                .roundness = log_uniform(0.002, 0.1, random)};
  return [data, options, start = draw_start(*data.training, data.max_k, random)](int k) {
    // A covariance needs some objects for each of its dimensions.
    const Index dimensions = std::clamp<Index>(data.training->objects() / (Index{3} * k), 2, 20);
    FeatureFit fit{{fit_gaussians(first_features(*data.training, dimensions), start(k), k, options).components}};
    fit.labels = label_by_components(*data.all, fit.parameters);
    return fit;
  };
}

bool accepts_components(const MemberParameters& components, Index features, int k) {
  return components.size() == 1 && !components[0].empty() && features_of(components[0], features) > 0 &&
         components[0].rows() <= k;
}

}  // namespace

BaseClusterer gaussian_base() {
  return {.name = "gaussian",
          .description = {"Gaussian mixtures"},
          .suits = "elliptical groups that may overlap",
          .fit = fit_mixtures,
          .label = label_by_components,
          .accepts = accepts_components,
          .trials = {.prepare = prepare_mixtures, .turns = 2, .max_k_to_choose = 12, .max_k = 60}};
}

}  // namespace coterie
