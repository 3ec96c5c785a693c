#pragma once

// Counts that were taken to unequal depths, as in sequencing.

#include <cstdint>
#include <span>
#include <vector>

#include "coterie/data/table.h"

namespace coterie {

/// The number by which an object's counts are divided to make them comparable with those of the others.
struct SizeFactors {
  /// The numbers are stored in models.
  enum class Kind : std::uint8_t {
    total,         ///< The object's total over the median total.
    median_ratio,  ///< The median ratio of its counts to their features' geometric means (Anders and Huber 2010).
  };

  Kind kind = Kind::total;
  std::vector<Index> columns;     ///< Those that are compared. For `median_ratio`, only those that never have a 0.
  std::vector<double> reference;  ///< The counts of an object whose factor is 1.

  /// `columns` are numeric. A negative count is refused.
  [[nodiscard]] static SizeFactors fit(const Table& table, std::span<const Index> columns, Kind kind);

  /// Each row's factor, from the counts that it has, so that a missing count does not make it smaller. It depends on
  /// that row alone, and is NaN if the row has no count above 0.
  [[nodiscard]] std::vector<double> of(const Table& table) const;
};

/// A feature is expressed if it reaches this normalized count in at least this share of the objects.
inline constexpr double kMinExpressedCount = 10;
inline constexpr double kMinExpressedShare = 0.05;

struct ExpressedFeatures {
  std::vector<Index> columns;

  /// If most counts above 0 are under `kMinExpressedCount`, as in single cells, any count above 0 is enough.
  bool is_shallow = false;
};

/// Those of the numeric `columns` that are expressed. The logarithms of the others would be mostly noise.
[[nodiscard]] ExpressedFeatures expressed_features(const Table& table, std::span<const Index> columns,
                                                   std::span<const double> size_factors);

/// Warns if the numeric ones among these columns look like raw counts whose totals differ between the objects.
void warn_of_raw_counts(const Table& table, std::span<const Index> columns, Remarks& remarks);

}  // namespace coterie
