#pragma once

// Release 0.1.0 installed this header under this path.

#include "coterie/search/search.h"  // IWYU pragma: export
