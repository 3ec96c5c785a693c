#pragma once

#include <memory>
#include <vector>

#include "coterie/ensemble/objects.h"
#include "coterie/plan/plan.h"

namespace coterie {

struct Chain;
struct OutlierDetector;

/// A request that has been resolved, with its table made ready.
struct Problem {
  Plan plan;
  std::shared_ptr<const Chain> chain;  ///< Fitted.
  std::vector<Index> rows;  ///< If some rows of the table are blank or outliers: the others, which are the objects.
  Objects objects;
  Remarks remarks;

  // If the plan sets outliers aside.
  std::vector<double> outlier_scores;               ///< For each row of the table; NaN for a blank one.
  std::shared_ptr<const OutlierDetector> outliers;  ///< Null for ready-made dissimilarities.
};

}  // namespace coterie
