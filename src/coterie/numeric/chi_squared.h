#pragma once

#include "coterie/base/index.h"

namespace coterie {

/// The chance that a chi-squared variable with so many degrees of freedom exceeds `statistic`: a test's p-value.
/// It keeps its relative precision far into the tail. It is 1 without a degree of freedom, and NaN for NaN.
[[nodiscard]] double chi_squared_tail(double statistic, Index degrees_of_freedom);

}  // namespace coterie
