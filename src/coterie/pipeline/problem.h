#pragma once

#include <vector>

#include "coterie/data/preprocess.h"
#include "coterie/methods/method.h"

namespace coterie {

/// A request that has been checked, with its table made ready.
struct Problem {
  Recipe recipe;  ///< Complete.
  Preprocessing preprocessing;
  std::vector<Index> rows;  ///< If some rows of the table have no value at all: the others, which are the objects.
  Objects objects;
  Remarks remarks;
};

/// Refuses an impossible request before any member is grown.
[[nodiscard]] Problem prepare(const Table& table, const Recipe& wanted);

/// Refuses a table without features, with fewer than 2 rows, or whose parts differ in length.
void check_shape(const Table& table);

[[nodiscard]] Scale scale_named(std::string_view name);

[[nodiscard]] const Preset& preset_of(const Recipe& recipe);

/// A range of k cut to what `objects` allow, of which `distinct` differ. Refuses if nothing is left.
[[nodiscard]] KRange feasible_k(KRange k, Index objects, Index distinct, std::string_view noun);

}  // namespace coterie
