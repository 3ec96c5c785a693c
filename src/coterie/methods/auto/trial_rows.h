#pragma once

#include <vector>

#include "coterie/ensemble/objects.h"
#include "coterie/plan/plan.h"

namespace coterie {

/// The trials see no more rows than this.
[[nodiscard]] Index max_trial_rows(const Plan& plan);

/// The rows that the trials see, ascending. Of a large table four fifths of them are a uniform sample, and the others
/// come from well-separated groups that are too rare to show in it. They do not depend on the table's order.
[[nodiscard]] std::vector<Index> trial_rows(const Plan& plan, const Objects& objects);

}  // namespace coterie
