#pragma once

#include <string>
#include <vector>

#include "coterie/ensemble/heuristics.h"
#include "coterie/plan/plan.h"

namespace coterie {

/// A preset's choices for an ensemble whose members differ by heuristics.
struct HeuristicDefaults {
  std::string scale;
  int members = 0;
  std::vector<std::string> base;
  std::vector<std::string> heuristics;
  KRange random_k = Heuristics().random_k;
};

/// Fills the recipe's empty fields from these choices, and then the heuristics' numbers from their defaults. A choice
/// that clashes with the recipe or the table gives way, with a note. Members get more clusters where k is large.
void complete_heuristic_ensemble(Recipe& recipe, HeuristicDefaults defaults, const Table& table, Remarks& remarks);

}  // namespace coterie
