#include "coterie/ensemble/custom_base.h"

#include <utility>

#include "coterie/base/custom_clusterer.h"
#include "coterie/base/message.h"

namespace coterie {
namespace {

/// Bounds a member's size in a model, and the cost of labelling with it.
constexpr Index kMostLandmarks = 1000;

/// A uniform sample of the labelled objects, and the first object of each cluster, so that none is lost.
std::vector<Index> landmark_rows(const Partition& partition, Random& random) {
  // If all is noise, one landmark without a label says so of every object.
  if (partition.k() == 0) return {0};
  std::vector<char> drawn(partition.size());
  for (const Index i : random.sample(partition.size(), kMostLandmarks)) drawn[i] = 1;
  std::vector<char> seen(partition.k());
  std::vector<Index> rows;
  for (Index i = 0; i < partition.size(); ++i) {
    if (partition[i] == kNoLabel) continue;
    if (std::exchange(seen[partition[i]], 1) == 0 || drawn[i] != 0) rows.push_back(i);
  }
  return rows;
}

}  // namespace

FeatureBase::Fit fit_custom(const Tiles& data, int k, int, Random& random) {
  const Partition partition((*custom_clusterer())(data.rows(iota(data.objects())), k, random.bits()));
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

}  // namespace coterie
