#pragma once

// Several views in one run. The preset first clusters all the views side by side, which also settles k. It then
// clusters each view alone, and the answer is the consensus of all those members.

#include "coterie/plan/problem.h"
#include "coterie/result/result.h"

namespace coterie {

/// Gives a problem the views of its request, if there are any, and gives each the same total variance. Throws
/// InputError if its plan cannot take several views.
void prepare_views(Problem& problem, const Recipe& request);

/// Adds each view's own members to a result for the problem's objects, as many in all as it has already, and makes
/// their consensus the answer. Then measures each view's support for it. It does nothing if there are no views.
void add_view_members(const Problem& problem, Result& result);

}  // namespace coterie
