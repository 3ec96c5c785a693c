#pragma once

#include "coterie/data/table.h"

namespace coterie {

/// Warns of numbers that are clustered although they look like codes for a missing value. Reading has already made
/// the certain ones missing, unless the table is taken as it is.
void warn_of_likely_codes(const Table& table, Remarks& remarks);

}  // namespace coterie
