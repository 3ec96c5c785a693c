#pragma once

#include "coterie/data/table.h"
#include "coterie/result/result.h"

namespace coterie {

/// The last step of every run, for a result that covers all the rows of `table`. It scores the clusters against the
/// truth, tests the annotations, and describes each cluster to the result and its model. The table may lack features.
void finish(const Table& table, Result& result);

}  // namespace coterie
