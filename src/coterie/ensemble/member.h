#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "coterie/base/partition.h"
#include "coterie/distance/metric.h"
#include "coterie/ensemble/lens.h"

namespace coterie {

/// One way of measuring how far apart objects are.
struct Proximity {
  std::string name;
  std::optional<Metric> metric;  ///< Empty for ready-made dissimilarities, which cannot measure new objects.
  Index ready_made = 0;          ///< Then, their position in the table.
  double factor = 1;             ///< Brings it to one scale with the others.
};

/// A fitted clusterer: plain data that can label any objects, and be stored.
struct Member {
  std::string base;  ///< The clusterer that it came from.
  int k = 0;         ///< The clusters asked of it. Its labels are below this.

  /// A label-free measure of how good it is, by which a preset may weigh members. Shards carry it.
  std::vector<double> evidence;

  // A member on features has a lens, and whatever matrices its base needs: the centres, for k-means.
  Lens lens;
  std::vector<Matrix<float>> parameters;

  // A member on distances has one proximity, and labels an object as its nearest exemplar is labelled. With
  // `relevance` it has several, and takes their weighted sum.
  std::shared_ptr<const std::vector<Proximity>>
      proximities;               ///< Null for a member on features. Members may share them.
  std::vector<Index> exemplars;  ///< Rows of the table that it was fitted to.
  std::vector<Label> exemplar_labels;
  Matrix<double> relevance;    ///< Clusters by proximities.
  bool sums_exemplars = true;  ///< With `relevance`, whether a cluster costs the sum over its exemplars, or the least.

  int modality = -1;  ///< If it was fitted to one of the recipe's `views` alone, that view's position.
};

}  // namespace coterie
