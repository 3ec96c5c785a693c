#pragma once

// Release 0.1.0 installed this header under this path.

#include "coterie/result/result.h"  // IWYU pragma: export
