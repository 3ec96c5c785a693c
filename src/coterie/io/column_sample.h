#pragma once

#include "coterie/parse/cells/rules.h"

namespace coterie::io {

/// Counts the kinds of cell in the first hundred rows of a column.
struct ColumnSample {
  Index values = 0;  ///< Numbers, dates, intervals and sets.
  Index numbers = 0;
  Index fractions = 0;  ///< Numbers with a point or a comma.
  Index words = 0;
  Index distinct = 0;

  ColumnSample(const TextColumn& cells, Index first_row, const CellRules& rules);
};

}  // namespace coterie::io
