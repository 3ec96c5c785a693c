#pragma once

#include <span>
#include <string>

#include "coterie/data/table.h"

namespace coterie {

/// One of several views of the same objects, such as their mRNA or their proteins.
struct NamedTable {
  std::string name;
  Table table;
};

/// One table for a recipe that lists these names in its `views`. A feature is named "VIEW:FEATURE".
///
/// Objects are joined by ID, in the order of their first appearance, and have missing values in a view that lacks them,
/// or only zeros if that view is sparse.
/// The truth, the weights, the annotations and the features named in `covariates` keep their names, and are taken from
/// the first view that has a value. Those features become annotations.
[[nodiscard]] Table join_views(std::span<const NamedTable> views, std::span<const std::string> covariates = {});

}  // namespace coterie
