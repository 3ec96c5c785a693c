#include "coterie/model/unusable_rows.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "coterie/base/message.h"
#include "coterie/base/random.h"
#include "coterie/transform/correction.h"
#include "coterie/transform/reduction.h"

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

std::vector<Index> untransformable_rows(const Preprocessing& preprocessing, const Table& table, Remarks& remarks) {
  const Reduction* reduction = preprocessing.reduction.get();
  const Normalization normalization = reduction != nullptr ? reduction->normalization : Normalization::none;
  const bool takes_logarithms =
      preprocessing.log || (reduction != nullptr && reduction->log) || normalization == Normalization::counts;
  const bool needs_whole_rows = normalization != Normalization::none;
  if (!takes_logarithms && !needs_whole_rows && !preprocessing.correction) return {};
  std::vector<bool> must_not_be_negative(table.features(), takes_logarithms);
  if (preprocessing.correction) preprocessing.correction->mark_counts(must_not_be_negative);

  std::vector<char> refused(table.rows());
  Index first = table.rows();
  Message cause;
  for_each_number(table, [&](Index row, Index j, double x) {
    if (!(must_not_be_negative[j] && x < 0) && !(needs_whole_rows && std::isnan(x))) return;
    refused[row] = 1;
    if (row >= first) return;
    first = row;
    const std::string name = table.sparse ? table.sparse->name(j) : table.columns[j].name;
    cause = x < 0 ? message("'{}' is {}, and the model takes logarithms or counts, of 0 or more", name, x)
                  : message("'{}' is missing, and the model normalizes whole rows", name);
  });
  std::vector<Index> rows = iota(table.rows());
  std::erase_if(rows, [&](Index row) { return refused[row] == 0; });
  if (rows.empty()) return rows;
  remarks.warn("untransformable_rows",
               message("{} of {} could not be transformed, and got the flag 'novel' and no cluster. In row {}, {}.",
                       rows.size(), count_of(table.rows(), "row"), table.row(first), cause));
  return rows;
}

}  // namespace coterie
