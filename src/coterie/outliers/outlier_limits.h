#pragma once

#include <span>
#include <vector>

#include "coterie/cluster/neighbours.h"

namespace coterie {

/// What makes an object an outlier, in terms of distances alone. Objects are measured against *references*: the
/// distinct objects of a sample. An object's *isolation* is its mean distance to its few nearest among the sample, and
/// a reference's *spacing* is the same among the other references. An object is an outlier for either of two reasons.
///
/// - It is much more isolated than its neighbours are spaced: a local outlier factor (Breunig et al. 2000). This finds
///   lone objects, and spares a cluster that is merely sparser than the others.
/// - It is as isolated as the objects of a uniform background, where the table has one. Those are one another's
///   neighbours, so the first test misses them.
struct OutlierLimits {
  std::vector<Index> copies;    ///< How often each reference stands in the sample.
  std::vector<float> spacings;  ///< Of each reference, and at least their median: no outlier lies where objects crowd.
  Index neighbours = 0;         ///< 0 if there is only one reference, and then every score is 0.
  double max_factor = 1;        ///< The largest local outlier factor of an inlier.
  double max_isolation = 0;     ///< The largest isolation of an inlier; 0 if there is no background.

  /// The neighbours to list for each object, of which the first may be the object itself.
  static constexpr Index kListed = 9;

  /// `nearest` lists the references that are nearest to each reference. `dimensions` is 0 if unknown.
  [[nodiscard]] static OutlierLimits fit(const Neighbours& nearest, std::vector<Index> copies, Index dimensions);

  /// Sets `max_isolation` if the references show a background. `probes` lists the references that are nearest to
  /// points drawn uniformly from the references' bounding box, which has so many continuous `dimensions`.
  void fit_background(const Neighbours& nearest, const Neighbours& probes, Index dimensions);

  /// The greatest isolation at which the object i of `nearest` is no outlier. There must be neighbours.
  [[nodiscard]] double limit_at(const Neighbours& nearest, Index i) const;

  /// For each object of `nearest`, the larger of its two measures over their limits. Above 1 it is an outlier.
  [[nodiscard]] std::vector<double> scores(const Neighbours& nearest) const;
};

}  // namespace coterie
