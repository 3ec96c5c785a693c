#pragma once

#include <vector>

#include "coterie/explain/survival.h"

namespace coterie {

/// The 97.5th percentile of the normal distribution.
inline constexpr double kNormalQuantile = 1.959963984540054;

/// Sets the curves' hazard ratios from their steps, by a proportional-hazards model with a term for each cluster. Tied
/// events are treated by Efron's approximation, as in R's coxph. A cluster without events has no finite estimate, and
/// is left out. Newton's method takes O(E k²) time a step for E events, so above 40 clusters there are no ratios.
void estimate_hazard_ratios(std::vector<SurvivalCurve>& curves);

}  // namespace coterie
