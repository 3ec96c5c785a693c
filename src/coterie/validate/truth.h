#pragma once

#include <vector>

#include "coterie/data/table.h"
#include "coterie/validate/compare.h"

namespace coterie {

/// A column of any type as classes: equal cells are one class, and a missing cell has none.
[[nodiscard]] Partition classes_of(const Column& column);

/// The indices of agreement between a table's truth and a partition of its rows; none if it has no truth.
[[nodiscard]] std::vector<Score> truth_scores(const Table& table, const Partition& partition);

}  // namespace coterie
