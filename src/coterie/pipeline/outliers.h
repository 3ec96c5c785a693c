#pragma once

#include "coterie/plan/problem.h"

namespace coterie {

/// Scores the problem's objects, and keeps only those that are not outliers. The plan and the scaling are made anew
/// from the `request`, so that the outliers shape neither. `table_rows` counts the rows of the user's table.
void set_outliers_aside(Problem& problem, const Recipe& request, const RunOptions& options, Index table_rows);

/// The same for the rows of `table` that are plainly faulty or scattered, which become the problem's strays. If there
/// are none, or the request takes the table as it is, it warns if `set_outliers_aside` would remove many objects.
void set_strays_aside(Problem& problem, const Recipe& request, const RunOptions& options, const Table& table);

}  // namespace coterie
