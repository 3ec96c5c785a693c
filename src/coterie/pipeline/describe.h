#pragma once

#include "coterie/data/table.h"
#include "coterie/result/result.h"

namespace coterie {

/// The last step of a run: gives the result for all the rows of a table their weights, and each cluster its
/// description and examples. The model gets the descriptions and the shares.
void describe_result(const Table& table, Result& result);

}  // namespace coterie
