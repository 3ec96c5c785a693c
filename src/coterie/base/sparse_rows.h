#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coterie/base/index.h"

namespace coterie {

/// A matrix in compressed sparse rows (CSR), laid out as SciPy does it. Whatever is not stored is 0.
struct SparseRows {
  Index columns = 0;
  std::vector<Index> starts{0};       ///< Row i has the entries from `starts[i]` up to `starts[i + 1]`.
  std::vector<std::int32_t> indices;  ///< Each entry's column, rising within a row.
  std::vector<float> values;

  [[nodiscard]] Index rows() const { return std::ssize(starts) - 1; }
  [[nodiscard]] Index entries() const { return std::ssize(values); }

  /// Rows are built in order: `add` each entry, then `end_row`.
  void add(Index column, float value) {
    indices.push_back(static_cast<std::int32_t>(column));
    values.push_back(value);
  }
  void end_row() { starts.push_back(entries()); }

  /// These rows, in this order.
  [[nodiscard]] SparseRows select(std::span<const Index> chosen) const;

  /// Its rows come out with rising indices, even if those of this one do not rise.
  [[nodiscard]] SparseRows transposed() const;
};

}  // namespace coterie
