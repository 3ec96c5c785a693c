#pragma once

#include "coterie/data/table.h"

namespace coterie {

/// New cells of a training column, read as its `notation` says: without its missing codes, in its unit of time or from
/// its start of the day, by its labels' codes, and with a blank tick box unticked. The levels are not yet matched.
[[nodiscard]] Column in_notation_of(const Column& like, Column column);

/// The codes of a labelled variable, as numbers. Any other column stays as it is.
[[nodiscard]] Column as_codes(Column column);

}  // namespace coterie
