#pragma once

#include <span>

#include "coterie/base/remarks.h"
#include "coterie/ensemble/ensemble.h"

namespace coterie {

/// An ensemble in which each member stands as often as its weight asks, so that every consensus function follows the
/// weights. Only their ratios count. Ratios that no whole numbers up to 100 give are rounded to hundredths of the
/// greatest weight, with a note. Throws InputError unless each member has a finite weight of at least 0, not all 0.
[[nodiscard]] Ensemble weighted_ensemble(const std::vector<Labeling>& members, std::span<const double> weights,
                                         Remarks& remarks);

/// How many members an ensemble has if those that stand in it several times count once.
[[nodiscard]] Index distinct_members(const Ensemble& ensemble);

}  // namespace coterie
