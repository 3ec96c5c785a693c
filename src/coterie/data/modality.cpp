#include "coterie/data/modality.h"

#include <algorithm>

#include "coterie/base/message.h"

namespace coterie {

bool Modality::has(const Table& table, Index row) const {
  return std::ranges::any_of(columns, [&](Index j) { return !table.columns[j].is_missing(row); });
}

std::vector<Index> Modality::rows_in(const Table& table) const {
  std::vector<Index> rows;
  for (Index i = 0; i < table.rows(); ++i) {
    if (has(table, i)) rows.push_back(i);
  }
  return rows;
}

Table Modality::features_of(const Table& table) const {
  Table own = table;
  own.columns.clear();
  for (const Index j : columns) own.columns.push_back(table.columns[j]);
  return own;
}

std::vector<Modality> modalities_of(std::span<const Column> columns, std::span<const std::string> names) {
  std::vector<Modality> modalities;
  for (const std::string& name : names) {
    Modality& modality = modalities.emplace_back(Modality{name});
    const std::string prefix = name + ':';
    for (Index j = 0; j < std::ssize(columns); ++j) {
      if (columns[j].name.starts_with(prefix)) modality.columns.push_back(j);
    }
  }
  return modalities;
}

void add_remarks_of_view(Remarks& remarks, const std::string& view, const Remarks& own) {
  for (Diagnostic diagnostic : own.diagnostics) {
    if (!view.empty()) diagnostic.message = message("View '{}': {}", view, diagnostic.message);
    remarks.record(std::move(diagnostic));
  }
}

}  // namespace coterie
