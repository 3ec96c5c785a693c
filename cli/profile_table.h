#pragma once

#include <iosfwd>

#include "coterie/data/table.h"
#include "coterie/result/result.h"

namespace coterie::cli {

/// The profiles as CSV: a row for each statistic of each feature and annotation, and a column for each cluster.
void write_profiles(std::ostream& out, const Result& result, const Table& table);

}  // namespace coterie::cli
