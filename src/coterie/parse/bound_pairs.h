#pragma once

#include <span>
#include <string>
#include <vector>

#include "coterie/data/table.h"
#include "coterie/parse/cells/rules.h"
#include "coterie/parse/read_column.h"

namespace coterie {

/// Two columns whose names say that they bound one interval.
struct BoundPair {
  std::string name;  ///< Their stem, with "_range" after it if a column has that name already.
  Index lower;       ///< Places among the names.
  Index upper;
};

/// Names that differ only in min and max, lower and upper, or low and high, in any case: "x_min", "Tmin",
/// "x lower (cm)", "min_x". Only min and max may come first, since a lower and an upper jaw are two things.
[[nodiscard]] std::vector<BoundPair> find_bound_pairs(const std::vector<std::string>& names);

/// The interval column of two numeric ones. One missing bound makes the cell missing; reversed ones are refused.
[[nodiscard]] Column join_bounds(std::string name, const Column& lower, const Column& upper,
                                 const CellRules& rules = {});

/// Joins each pair whose columns are both numeric. The interval takes the earlier place, and the later is left empty.
void join_bound_pairs(std::span<ColumnReading> readings, std::span<const BoundPair> pairs, const CellRules& rules);

}  // namespace coterie
