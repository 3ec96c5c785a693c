#pragma once

#include <span>
#include <string>
#include <vector>

#include "coterie/base/partition.h"
#include "coterie/data/table.h"

namespace coterie {

/// The clusters' means and shares as one table, which costs a single pass over a table of numbers.
struct MeanProfiles {
  // For each row: its column, and "mean", "mean_lower", "mean_upper" or the level whose share it gives.
  std::vector<std::string> features;
  std::vector<std::string> statistics;

  Matrix<double> values;    ///< A column for each cluster, and a last one for all their objects.
  bool is_numeric = false;  ///< Whether every feature is a number, so that the rows are the features.
};

[[nodiscard]] MeanProfiles mean_profiles(const Table& table, const Partition& partition,
                                         std::span<const double> weights);

}  // namespace coterie
