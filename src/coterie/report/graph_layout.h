#pragma once

#include "coterie/base/matrix.h"
#include "coterie/base/partition.h"

namespace coterie {

/// Places objects in the plane so that each lies near its `neighbours` (a row for each object), starting from `start`.
/// Two places at a distance d count as linked with the chance 1 / (1 + d²). Stochastic gradient steps raise the
/// likelihood that the neighbours are linked and that random pairs are not. It sees no labels, and is repeatable.
[[nodiscard]] Matrix<double> graph_layout(const Matrix<Label>& neighbours, const Matrix<double>& start);

}  // namespace coterie
