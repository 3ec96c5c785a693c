#pragma once

#include <functional>
#include <vector>

#include "coterie/pipeline/problem.h"
#include "coterie/validate/truth.h"

namespace coterie {

/// Grows all the members of a complete recipe on these objects.
using Grower = std::function<std::vector<Labeling>(const Recipe& recipe, const Objects& objects, Remarks& remarks)>;

/// The preset's own growth, on this machine.
[[nodiscard]] std::vector<Labeling> grow_here(const Recipe& recipe, const Objects& objects, Remarks& remarks);

/// The pipeline after `prepare`: propose a partition for each k, choose k, and score. `table` is the one that the
/// problem was prepared from.
[[nodiscard]] Result solve(const Table& table, const Problem& problem, const Grower& grower = grow_here);

/// The same for members that are grown already, and a complete recipe.
[[nodiscard]] Result solve(const Ensemble& members, const Recipe& recipe, Remarks remarks);

/// Just the partition for a complete recipe's one k, without confidence or remarks.
[[nodiscard]] Partition consensus_of(const Ensemble& members, const Recipe& recipe);

/// Makes a result for some rows into one for all `count`; the others get no label. Empty `rows` are all of them.
void spread(Result& result, const std::vector<Index>& rows, Index count);

}  // namespace coterie
