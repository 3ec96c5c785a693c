// The caller's own clusterer as a base clusterer. A sample of the objects become its landmarks, so the member is plain
// data like any other, whatever the clusterer was.

#include <utility>

#include "coterie/base/message.h"
#include "coterie/ensemble/bases/landmarks.h"

namespace coterie {
namespace {

/// Bounds a member's size in a model, and the cost of labelling with it.
constexpr Index kMaxLandmarks = 1000;

/// A uniform sample of the labelled objects, and the first object of each cluster, so that none is lost.
std::vector<Index> landmark_rows(const Partition& partition, Random& random) {
  // If all is noise, one landmark without a label says so of every object.
  if (partition.k() == 0) return {0};
  std::vector<char> drawn(partition.size());
  for (const Index i : random.sample(partition.size(), kMaxLandmarks)) drawn[i] = 1;
  std::vector<char> seen(partition.k());
  std::vector<Index> rows;
  for (Index i = 0; i < partition.size(); ++i) {
    if (partition[i] == kNoLabel) continue;
    if (std::exchange(seen[partition[i]], 1) == 0 || drawn[i] != 0) rows.push_back(i);
  }
  return rows;
}

FeatureFit fit_custom_once(const CustomClusterer& clusterer, const Tiles& data, int k, Random& random) {
  const Partition partition(clusterer(data.rows(iota(data.objects())), k, random.bits()));
  if (partition.size() != data.objects()) {
    throw InputError("custom_clusterer_labels",
                     message("a member's clusterer gave {} for {}", count_of(partition.size(), "label"),
                             count_of(data.objects(), "row")));
  }
  const std::vector<Index> rows = landmark_rows(partition, random);
  std::vector<Label> labels(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) labels[i] = partition[rows[i]];
  return {landmark_parameters(data.rows(rows), labels), partition.labels()};
}

std::vector<FeatureFit> fit_custom(const Tiles& data, KRange range, const FitOptions& options, Random& random) {
  std::vector<FeatureFit> fits;
  for (int k = range.least; k <= range.most; ++k) fits.push_back(fit_custom_once(*options.custom, data, k, random));
  return fits;
}

}  // namespace

BaseClusterer custom_base() {
  return {.name = "custom",
          .description = {"a clusterer of our own choice"},
          .suits = "whatever the clusterer finds",
          .fit = fit_custom,
          .label = label_by_landmarks,
          .accepts = accepts_landmarks,
          .is_custom = true};
}

}  // namespace coterie
