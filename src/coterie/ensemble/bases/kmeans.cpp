#include <algorithm>

#include "coterie/cluster/kmeans.h"
#include "coterie/cluster/labels.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/ensemble/bases/cuts.h"

namespace coterie {
namespace {

std::vector<FeatureFit> fit_kmeans(const Tiles& data, KRange range, const FitOptions& options, Random& random) {
  // With a fixed number of trials for each centre, the first k centres of one k-means++ draw are a start for k.
  constexpr int kTrials = 3;
  const Matrix<float> starts = options.random_start ? random_centres(data, range.most, random)
                                                    : kmeans_plus_plus(data, range.most, random, kTrials);
  std::vector<FeatureFit> fits;
  for (int k = range.least; k <= range.most; ++k) {
    const Index count = std::min<Index>(k, starts.rows());
    const std::span<const float> first = starts.values().first(count * starts.columns());
    KmeansResult result = lloyd(data, {count, starts.columns(), {first.begin(), first.end()}}, options.max_rounds);
    fits.push_back({.labels = std::move(result.labels)});
    fits.back().parameters.push_back(std::move(result.centres));
  }
  return fits;
}

std::vector<Label> label_by_centres(const Tiles& data, const MemberParameters& centres) {
  return nearest_centres(data, centres[0]);
}

TrialFitter prepare_kmeans(const TrialData& data, Random random) {
  return [data, start = ward_start(*data.training, data.max_k, random)](int k) {
    FeatureFit fit{{lloyd(*data.training, cluster_means(*data.training, start(k)), data.max_rounds).centres}};
    fit.labels = label_by_centres(*data.all, fit.parameters);
    return fit;
  };
}

bool accepts_centres(const MemberParameters& centres, Index features, int k) {
  return centres.size() == 1 && !centres[0].empty() && centres[0].columns() == features && centres[0].rows() <= k;
}

}  // namespace

BaseClusterer kmeans_base() {
  return {.name = "kmeans",
          .description = {"k-means"},
          .suits = "round groups",
          .fit = fit_kmeans,
          .label = label_by_centres,
          .accepts = accepts_centres,
          .trials = {.prepare = prepare_kmeans}};
}

}  // namespace coterie
