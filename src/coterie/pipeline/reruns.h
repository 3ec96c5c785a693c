#pragma once

#include "coterie/plan/problem.h"
#include "coterie/result/result.h"

namespace coterie {

/// Repeats the whole run, from preprocessing to the choice of k, on each of the plan's `stability_runs` subsamples of
/// the table, with seeds of their own. Gives the result its `stability` and a measured repeatability, and warns of
/// clusters that do not come back. If no runs are asked for, it only measures a repeatability that is unknown.
void rerun_on_subsamples(const Table& table, const Problem& problem, const RunOptions& options, Result& result);

}  // namespace coterie
