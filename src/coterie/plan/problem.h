#pragma once

#include <string>
#include <vector>

#include "coterie/ensemble/objects.h"
#include "coterie/plan/plan.h"

namespace coterie {

/// A request that has been resolved, with its table made ready.
struct Problem {
  Plan plan;
  Preprocessing preprocessing;
  std::vector<Index> rows;  ///< If some rows of the table have no value at all: the others, which are the objects.
  Objects objects;
  Remarks remarks;
  std::vector<std::string> views;  ///< Their names, if the table joins several.
};

}  // namespace coterie
