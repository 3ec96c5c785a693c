#pragma once

#include <string>
#include <vector>

#include "coterie/data/table.h"

namespace coterie {

/// An inner node of a taxonomy. Its children are categories or other inner nodes.
struct Branch {
  std::string name;
  std::vector<std::string> children;
};

/// Gives a categorical, set or weighted-set column its taxonomy. Whatever has no parent goes under one root, and
/// leaves that no row has become levels. A cell that names an inner node stands for its leaves, which makes a
/// categorical column one of sets.
void attach_taxonomy(Column& column, const std::vector<Branch>& branches, Remarks& remarks);

/// Adds a rule to the table, marks the cells that it makes not applicable, and warns of the rows that break it. A
/// row breaks it if all of its value meets the premise and none of it the conclusion.
void add_rule(Table& table, Rule rule);

}  // namespace coterie
