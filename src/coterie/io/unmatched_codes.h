#pragma once

#include "coterie/io/source.h"

namespace coterie::io {

/// Warns of each of the user's missing codes that no cell has, since it was probably mistyped.
void warn_of_unmatched_codes(Source& source);

}  // namespace coterie::io
