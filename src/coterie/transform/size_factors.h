#pragma once

// Counts that were taken to unequal depths, as in sequencing.

#include <cstdint>
#include <tuple>
#include <vector>

#include "coterie/base/citation.h"
#include "coterie/data/table.h"
#include "coterie/transform/selection.h"

namespace coterie {

/// Divides each object's counts by its size factor, to make them comparable with those of the others. It then leaves
/// out the features that are hardly expressed, whose logarithms would be mostly noise.
struct SizeFactors {
  /// The numbers are stored in models.
  enum class Kind : std::uint8_t {
    total,         ///< The object's total over the median total.
    median_ratio,  ///< The median ratio of its counts to their features' geometric means (Anders and Huber 2010).
  };

  Kind kind = Kind::total;
  std::vector<Index> columns;     ///< Those that are compared. For `median_ratio`, only those that never have a 0.
  std::vector<double> reference;  ///< The counts of an object whose factor is 1.

  FeatureSelection expressed;

  /// If most counts above 0 are small, as in single cells, a feature is expressed wherever it is above 0.
  bool is_shallow = false;

  /// A negative count is refused.
  void fit(const Table& features, Remarks& remarks);
  void apply(Table& features) const;
  [[nodiscard]] bool accepts(const Table& features) const;
  [[nodiscard]] std::string describe(Bibliography& bibliography) const;
  [[nodiscard]] std::vector<Index> narrow(const std::vector<Index>& outputs);
  auto fields() { return std::tie(kind, columns, reference, expressed, is_shallow); }

  /// Each row's factor, from the counts that it has, so that a missing count does not make it smaller. It depends on
  /// that row alone, and is NaN if the row has no count above 0.
  [[nodiscard]] std::vector<double> of(const Table& table) const;
};

}  // namespace coterie
