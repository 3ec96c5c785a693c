#pragma once

#include <cstdint>
#include <vector>

#include "coterie/transform/features.h"

namespace coterie {

/// The objects as members see them, in two forms with one scaling.
struct Objects {
  Table table;  ///< Preprocessed but not scaled: distances are taken on `encoding.scaled(table)`.
  Encoding encoding;
  Tiles features;                 ///< NaN where a cell is missing. No features if the table has only dissimilarities.
  std::vector<Index> incomplete;  ///< The objects that have a missing cell.

  Objects(Table prepared, Encoding fitted);

  [[nodiscard]] Index size() const { return table.rows(); }

  [[nodiscard]] Objects select(std::span<const Index> rows) const { return {table.select(rows), encoding}; }
};

/// Whether a row has no value in any feature.
[[nodiscard]] bool is_blank(const Table& table, Index row);

/// A hash of a row's features or dissimilarities: equal for equal rows.
[[nodiscard]] std::uint64_t row_hash(const Table& table, Index row);

/// How many different rows the table has, counting no further than `enough`.
[[nodiscard]] Index distinct_objects(const Table& table, Index enough);

}  // namespace coterie
