#include "coterie/model/unusable_rows.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "coterie/base/message.h"
#include "coterie/base/random.h"
#include "coterie/ensemble/objects.h"

namespace coterie {
namespace {

/// Calls `use(row, column, value)` for every number that the preprocessing transforms. An interval counts by its lower
/// bound.
template <class Use>
void for_each_number(const Table& table, Use use) {
  for (Index j = 0; j < std::ssize(table.columns); ++j) {
    const Column& column = table.columns[j];
    if (column.type != ColumnType::numeric && column.type != ColumnType::interval) continue;
    for (Index i = 0; i < column.size(); ++i) use(i, j, column.values[i]);
  }
  if (!table.sparse) return;
  const SparseRows& matrix = table.sparse->matrix;
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index at = matrix.starts[i]; at < matrix.starts[i + 1]; ++at) use(i, matrix.indices[at], matrix.values[at]);
  }
}

}  // namespace

std::vector<Index> untransformable_rows(const Chain& chain, const Table& table, Remarks& remarks) {
  std::vector<char> refused(table.rows());
  Index first = table.rows();
  Message cause;
  for (const ChainBranch& branch : chain.branches) {
    const auto* by_row = branch.find<RowNormalization>();
    const bool needs_counts = branch.find<Logarithm>() != nullptr || branch.find<SizeFactors>() != nullptr ||
                              (by_row != nullptr && by_row->kind == Normalization::counts);
    if (!needs_counts && by_row == nullptr) continue;
    const Table own = branch.features_in(table);
    std::vector<bool> has_value(by_row != nullptr ? own.rows() : 0);
    for (Index row = 0; row < std::ssize(has_value); ++row) has_value[row] = !is_blank(own, row);
    for_each_number(own, [&](Index row, Index j, double x) {
      const bool is_gap = by_row != nullptr && std::isnan(x) && (own.sparse || has_value[row]);
      if (!(needs_counts && x < 0) && !is_gap) return;
      refused[row] = 1;
      if (row >= first) return;
      first = row;
      const std::string name = own.sparse ? own.sparse->name(j) : own.columns[j].name;
      cause = x < 0 ? message("'{}' is {}, and the model takes logarithms or counts, of 0 or more", name, x)
                    : message("'{}' is missing, and the model normalizes whole rows", name);
    });
  }
  std::vector<Index> rows = iota(table.rows());
  std::erase_if(rows, [&](Index row) { return refused[row] == 0; });
  if (rows.empty()) return rows;
  remarks.warn("untransformable_rows",
               message("{} of {} could not be transformed, and got the flag 'novel' and no cluster. In row {}, {}.",
                       rows.size(), count_of(table.rows(), "row"), table.row(first), cause));
  return rows;
}

}  // namespace coterie
