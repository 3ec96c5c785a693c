#include "coterie/cluster/gaussian.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/kernels/gaussians.h"

namespace coterie {
namespace {

std::vector<Label> label_by_components(const Tiles& data, const MemberParameters& components) {
  return likeliest_components(data, components[0]);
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

bool accepts_components(const MemberParameters& components, Index features, int k) {
  return components.size() == 1 && !components[0].empty() &&
         components[0].columns() == kernels::component_size(features) && components[0].rows() <= k;
}

}  // namespace

BaseClusterer gaussian_base() {
  return {.name = "gaussian",
          .description = {"Gaussian mixtures"},
          .suits = "elliptical groups that may overlap",
          .fit = fit_mixtures,
          .label = label_by_components,
          .accepts = accepts_components};
}

}  // namespace coterie
