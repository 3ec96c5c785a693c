#pragma once

#include <string>

#include "coterie/base/diagnostic.h"

namespace coterie {

/// "310 MB" or "1.2 GB".
[[nodiscard]] std::string bytes_in_words(double bytes);

/// Throws an InputError if so many bytes exceed what is left of the memory budget. `what` is the subject of "would
/// need", and `remedy` is what to do instead of raising the budget.
void require_memory(double bytes, const Message& what, const Message& remedy);

/// Tells the user the cost of a step that is about to start, if it will take more than half a minute. `what` is the
/// subject of "will take". Times are estimated for a core of 2.5 GHz with AVX2.
void announce_if_long(double seconds, double bytes, const Message& what, const Message& remedy);

}  // namespace coterie
