#pragma once

#include <string>

#include "coterie/base/remarks.h"

namespace coterie {

/// The sentences of the methods paragraph on what was made of the table's contents while it was read.
[[nodiscard]] std::string on_reading(const Remarks& remarks);

}  // namespace coterie
