#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "coterie/base/matrix.h"

namespace coterie {

/// Removes a batch from rows of unit length, type by type, in the manner of Harmony (Korsunsky et al. 2019). The rows
/// are softly divided into many small clusters that each mix the batches, and each batch has its own shift in each. So
/// the batches may hold different mixes of types, which one shift for a whole batch would pull apart.
///
/// Two things differ from the paper. The clustering starts from batches that were moved together by their nearest rows,
/// which copes with a batch effect as large as the types' differences. And the penalty for unmixed clusters has the
/// exponent 1, not 2, which does not force a type that only one batch has into another.
struct BatchMixture {
  Matrix<float> centres;  ///< Clusters by components.
  Matrix<float> shifts;   ///< A row for each batch and, within it, each cluster.
  Matrix<float> sizes;    ///< Batches by clusters: how many rows each has.

  /// `all_batches` gives each row a number below `batches`, or -1. It is fitted on at most some ten thousand rows.
  [[nodiscard]] static BatchMixture fit(const Matrix<float>& all_rows, std::span<const Index> all_batches,
                                        Index batches);

  /// The rows of no known batch are taken as one new batch, whose shifts are fitted to them, if they are enough. Any
  /// other row's outcome depends on that row alone.
  void correct(Matrix<float>& rows, std::span<const Index> batch_of) const;

  /// Forgets all but the first so many batches.
  void keep_batches(Index count);

  /// Whether this, as read from a file, is for so many components and batches.
  [[nodiscard]] bool is_for(Index components, Index batches) const;

  auto fields() { return std::tie(centres, shifts, sizes); }
};

}  // namespace coterie
