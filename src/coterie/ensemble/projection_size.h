#pragma once

#include "coterie/ensemble/objects.h"

namespace coterie {

/// How many directions a random projection keeps: the number of eigenvalues above 1 of the features' correlation
/// matrix (Kaiser's rule), and at least 1. Constant features are left out. Very large tables are sampled.
[[nodiscard]] int kaiser_dimensions(const Objects& objects);

/// The memory that this takes.
[[nodiscard]] double kaiser_bytes(const Objects& objects);

}  // namespace coterie
