#pragma once

#include "coterie/data/table.h"

namespace coterie {

/// Whether a column holds phrases that seldom repeat, such as titles or messages, and not categories.
[[nodiscard]] bool is_free_text(const Column& column);

}  // namespace coterie
