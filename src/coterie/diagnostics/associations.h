#pragma once

#include <span>
#include <vector>

#include "coterie/data/table.h"
#include "coterie/result/result.h"

namespace coterie {

/// Tests each annotation against the clusters, and returns the tests by rising p-value.
///
/// Categories, sets and a few whole numbers get Pearson's chi-squared test, without a correction for continuity. Other
/// numbers, ordered levels, intervals and histograms get the test of Kruskal and Wallis, corrected for ties. Objects
/// without a cluster or a value are left out, and so is an annotation that then has one value or lies in one cluster.
[[nodiscard]] std::vector<Association> associations(std::span<const Column> annotations, const Partition& partition);

/// The p-values, adjusted so that they bound the false discovery rate (Benjamini and Hochberg 1995).
[[nodiscard]] std::vector<double> benjamini_hochberg(std::span<const double> p_values);

}  // namespace coterie
