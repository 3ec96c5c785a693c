#pragma once

#include <span>
#include <vector>

#include "coterie/cluster/microaggregation.h"
#include "coterie/ensemble/member.h"
#include "coterie/model/training_sample.h"

namespace coterie {

/// The exemplars of a model's members on distances: the means of small groups within each cluster. The members take
/// turns at a few such groupings, so that they err on different rows near a boundary.
class MeanExemplars {
 public:
  MeanExemplars(const TrainingSample& sample, Random random) : sample_(sample), random_(random) {}

  /// The member with means for exemplars. `labels` are those that it gave the sample.
  [[nodiscard]] Member summarised(Member member, std::span<const Label> labels);

  /// The scaled table that the exemplars are rows of. It has no value in a column of categories, sets or histograms.
  [[nodiscard]] Table table() const;

 private:
  void draw_groupings(const Metric& metric);

  const TrainingSample& sample_;
  Random random_;
  RowGroups groups_;
  std::vector<Index> starts_{0};  ///< Where each grouping starts among the groups, and where the last one ends.
  Index turn_ = 0;
};

}  // namespace coterie
