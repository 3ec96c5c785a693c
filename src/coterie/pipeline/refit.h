#pragma once

// Fitting again, as on next month's table, without changing what the clusters' numbers mean:
//
//   Result result = cluster(june, recipe_like(*may, {}));
//   number_like(*may, june, result);

#include "coterie/base/run_options.h"
#include "coterie/data/table.h"
#include "coterie/result/result.h"

namespace coterie {

/// The earlier model's recipe and number of clusters, with some fields changed. A given preset takes only the number.
[[nodiscard]] Recipe recipe_like(const Model& earlier, Recipe changes);

/// Gives the result's clusters that continue those of an earlier model their numbers and names, and the others numbers
/// that no earlier fit has used. So some numbers may have no objects. It fills in `Result::succession`.
///
/// The earlier model labels the table, and the clusters are paired so that most rows keep their number. A pair holds
/// if it shares half of the rows of its smaller cluster, and a fifth of the larger.
void number_like(const Model& earlier, const Table& table, Result& result, const RunOptions& options = {});

}  // namespace coterie
