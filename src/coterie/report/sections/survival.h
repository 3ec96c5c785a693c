#pragma once

#include "coterie/explain/survival.h"
#include "coterie/report/page.h"

namespace coterie {

/// The Kaplan-Meier curves above the numbers at risk, and a table of the medians.
void add_survival_curves(Page& page, const Survival& survival, bool with_rows);

}  // namespace coterie
