#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "coterie/data/table.h"

namespace coterie {

struct AggregateOptions {
  /// Numeric columns, by name, that become histograms on these rising breaks. A bin is [a, b), and the last [a, b].
  std::map<std::string, std::vector<double>> breaks;

  int bins = 0;       ///< If not 0, the other numeric columns become histograms too, of so many equal bins.
  bool sets = false;  ///< Categories become the set of those seen instead of their relative frequencies.

  /// The quantiles at which a number's interval begins and ends. 0.05 and 0.95 keep a few outliers from stretching it.
  std::pair<double, double> quantiles{0, 1};

  bool count = false;  ///< Adds the numeric column "count": the rows in each group.
};

/// One object for each value of `key`, in order of first appearance, with that value as its ID.
///
/// Numbers become their interval and categories their relative frequencies. Intervals give their hull, sets their
/// union, and weighted sets and histograms their mean. Missing cells are skipped, as are rows without a key. The
/// truth and the annotations become each group's commonest value.
[[nodiscard]] Table aggregate(const Table& table, const Column& key, const AggregateOptions& options = {});

/// One object for each combination of the keys' values. Its ID is those values, joined by " / ".
[[nodiscard]] Table aggregate(const Table& table, std::span<const Column> keys, const AggregateOptions& options = {});

}  // namespace coterie
