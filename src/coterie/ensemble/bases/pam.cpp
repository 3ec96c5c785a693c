#include <algorithm>

#include "coterie/base/works.h"
#include "coterie/cluster/pam.h"
#include "coterie/ensemble/base_clusterer.h"

namespace coterie {
namespace {

/// The first k medoids of BUILD are the start for k.
DistanceFitter fit_medoids(const DistanceSource& distances, int max_k) {
  const std::shared_ptr<const Matrix<double>> matrix = distances.matrix();
  return [matrix, starts = build_medoids(*matrix, max_k)](int k) {
    PamResult result = swap_medoids(*matrix, {starts.begin(), starts.begin() + std::min<Index>(k, std::ssize(starts))});
    return DistanceFit{std::move(result.labels), std::move(result.medoids)};
  };
}

}  // namespace

BaseClusterer pam_base() {
  return {.name = "pam",
          .description = {"partitioning around medoids", {&works::kKaufmanRousseeuw1990}},
          .suits = "compact groups",
          .fit_distances = fit_medoids};
}

}  // namespace coterie
