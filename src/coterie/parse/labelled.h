#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "coterie/data/table.h"

namespace coterie {

/// A variable as SPSS, Stata and R's haven hold it: numbers, of which some or all have a label.
struct LabelledNumbers {
  std::string name;
  std::vector<double> values;
  std::map<double, std::string> labels;
  std::vector<std::pair<double, double>> missing_ranges;  ///< Declared as missing, with both ends.
  bool is_ordinal = false;                                ///< Whether the file says so.
};

/// The labels make the variable categorical or ordinal, unless they name only a few values of a measurement. Levels are
/// in the order of their codes, which the column's notation keeps. A non-answer is missing, except among categories.
[[nodiscard]] Column labelled_column(LabelledNumbers variable, Remarks& remarks);

}  // namespace coterie
