#pragma once

#include "coterie/plan/problem.h"

namespace coterie {

/// Checks and preprocesses the table, and resolves the request. No member is fitted yet.
[[nodiscard]] Problem prepare(const Table& table, Recipe request, const RunOptions& options = {});

/// The remarks on how the table was read, and then those on the steps that its contents call for, as `inspect` shows
/// them.
[[nodiscard]] Remarks remarks_before_a_run(const Table& table, const Recipe& request);

/// Throws InputError for a table that is malformed, has no features, or has fewer than 2 rows.
void check_shape(const Table& table);

}  // namespace coterie
