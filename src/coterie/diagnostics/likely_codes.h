#pragma once

#include "coterie/data/table.h"

namespace coterie {

/// Warns of numbers that look like codes for a missing value: one of the customary ones, such as 999, 98 or -1, at an
/// end of its column and set off from the column's other values. The shorter the code, the more often it must occur.
void warn_of_likely_codes(const Table& table, Remarks& remarks);

}  // namespace coterie
