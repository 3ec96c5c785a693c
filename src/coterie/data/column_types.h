#pragma once

#include "coterie/data/table.h"

namespace coterie {

[[nodiscard]] constexpr bool is_set(ColumnType type) {
  return type == ColumnType::set || type == ColumnType::weighted_set;
}

/// Whether the cells are made of levels that have no order: categories and sets.
[[nodiscard]] constexpr bool is_nominal(ColumnType type) { return type == ColumnType::categorical || is_set(type); }

/// Whether the cells refer to `Column::levels`: the nominal types, and ranks.
[[nodiscard]] constexpr bool has_levels(ColumnType type) { return type == ColumnType::ordinal || is_nominal(type); }

}  // namespace coterie
