#pragma once

// What users call views: tables of different measurements on the same objects, such as mRNA and protein. The code calls
// each a modality. They are joined into one table, in which a feature is named "VIEW:FEATURE".

#include <span>
#include <string>
#include <vector>

#include "coterie/data/table.h"

namespace coterie {

struct Modality {
  std::string name;
  std::vector<Index> columns;

  /// Whether the object has a value in any of the columns.
  [[nodiscard]] bool has(const Table& table, Index row) const;

  /// The objects that have.
  [[nodiscard]] std::vector<Index> rows_in(const Table& table) const;

  /// The table's features that belong to it, for all rows.
  [[nodiscard]] Table features_of(const Table& table) const;
};

/// The columns of each of the named views, of which there may be none.
[[nodiscard]] std::vector<Modality> modalities_of(std::span<const Column> columns, std::span<const std::string> names);

/// Adds a view's remarks, each after the view's name if it has one.
void add_remarks_of_view(Remarks& remarks, const std::string& view, const Remarks& own);

}  // namespace coterie
