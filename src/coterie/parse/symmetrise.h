#pragma once

#include <functional>

#include "coterie/base/diagnostic.h"
#include "coterie/base/matrix.h"

namespace coterie {

/// Makes a user's square matrix into dissimilarities: a missing triangle is mirrored, and rounding errors are evened
/// out. Refuses any other asymmetry, a missing or negative value and a non-zero diagonal, by the objects' names.
void symmetrise(Matrix<double>& values, const std::function<Message(Index)>& name);

}  // namespace coterie
