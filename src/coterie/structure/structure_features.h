#pragma once

#include <cstdint>
#include <vector>

#include "coterie/base/random.h"
#include "coterie/ensemble/objects.h"
#include "coterie/plan/plan.h"

namespace coterie {

// A table as the test for structure sees it. Every matrix has a row for each feature and a column for each object.

/// The features whose values have an order, such as numbers and ratings.
struct OrderedFeatures {
  Matrix<float> values;  ///< NaN for a missing value.

  // Two sets of deviations to scale the features to. Groups that differ in a few features show best in the table's
  // own units, if the features share them; otherwise with all features alike.
  std::vector<float> alike;
  std::vector<float> own_units;

  bool without_levels = false;  ///< Whether components ignore each object's mean, as a correlation distance does.
  bool condensed = false;       ///< Whether principal components stand for a table too wide for a copula.

  [[nodiscard]] bool is_small_and_wide() const;
};

inline constexpr Index kMaxItems = 64;

/// The sets of a column that are not missing, with a bit for each of its `kMaxItems` commonest items.
using ItemSets = std::vector<std::uint64_t>;

struct TestFeatures {
  OrderedFeatures ordered;

  /// For each category, yes/no answer or set, its centred indicators, scaled as in correspondence analysis.
  std::vector<Matrix<float>> nominal;

  std::vector<ItemSets> sets;
};

/// What varies in these rows, of the columns that the plan gives a weight.
///
/// An interval gives its midpoint and its width, which unlike its bounds are free of each other. A histogram gives its
/// median and the distance between its outer quantiles. A weighted set gives its items, and the logarithms of the
/// ratios of its commonest weights. Neighbouring yes/no columns that exclude each other are one variable.
[[nodiscard]] TestFeatures test_features(const Plan& plan, const Objects& objects, const std::vector<Index>& rows,
                                         Random random);

/// The features themselves if a copula can be fitted to them. Otherwise their principal components, and beside those
/// the few features that vary far more than most, which ranks would hide.
[[nodiscard]] OrderedFeatures condensed_if_wide(OrderedFeatures features, const Random& random);

}  // namespace coterie
