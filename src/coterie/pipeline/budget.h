#pragma once

#include "coterie/base/run_limits.h"
#include "coterie/ensemble/ensemble.h"
#include "coterie/plan/problem.h"

namespace coterie {

/// Throws InputError if the run cannot keep to the memory budget, and announces it if it will be long. No member has
/// been fitted yet.
void check_cost(const Table& table, const Problem& problem);

/// Takes from the budget what stays for the whole run: the table, its features, the members and the result.
[[nodiscard]] MemoryScope hold_memory(const Table& table, const Problem& problem);

/// The same for members that were made elsewhere.
[[nodiscard]] MemoryScope hold_memory(const Ensemble& members);

}  // namespace coterie
