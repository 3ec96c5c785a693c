#include "coterie/transform/sparse_features.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/transform/map_numbers.h"

namespace coterie {
namespace {

constexpr double kLargestValue = 1e30;

Message cell_in_words(const Table& features, Index row, Index j, double x) {
  return message("'{}' is {} in row {}", features.sparse ? features.sparse->name(j) : features.columns[j].name, x,
                 features.row(row));
}

[[noreturn]] void reject_value(const Table& features, Index row, Index j, double x) {
  const Message cell = cell_in_words(features, row, j, x);
  if (!std::isnan(x)) throw InputError("value_too_large", message("{}, which is too large to cluster", cell));
  throw InputError("missing_value",
                   message("{}, but {} cannot have missing values", cell,
                           features.sparse ? "a sparse matrix" : message("a table under {}", option("normalize"))));
}

/// Calls `reject(row, column, value)` for the first stored value that `is_bad`.
template <class IsBad, class Reject>
void find_bad_entry(const SparseRows& matrix, IsBad is_bad, Reject reject) {
  const Index entry = std::ranges::find_if(matrix.values, is_bad) - matrix.values.begin();
  if (entry == matrix.entries()) return;
  reject(std::ranges::upper_bound(matrix.starts, entry) - matrix.starts.begin() - 1, matrix.indices[entry],
         matrix.values[entry]);
}

}  // namespace

Index entries_per_row(const Table& features) {
  if (!features.sparse) return std::max<Index>(1, features.features());
  return std::max<Index>(1, features.sparse->matrix.entries() / std::max<Index>(1, features.rows()));
}

void check_sparse_values(const Table& features) {
  find_bad_entry(
      features.sparse->matrix, [](double x) { return !(std::abs(x) <= kLargestValue); },
      [&](Index row, Index j, double x) { reject_value(features, row, j, x); });
}

void check_not_negative(const Table& features, const OptionRef& asked) {
  const auto reject = [&](Index row, Index j, double x) {
    throw InputError("log_of_negative",
                     message("{} needs values of 0 or more, but {}; the table may hold logarithms already", asked,
                             cell_in_words(features, row, j, x)));
  };
  if (features.sparse) find_bad_entry(features.sparse->matrix, [](float x) { return x < 0; }, reject);
  for (Index j = 0; j < std::ssize(features.columns); ++j) {
    const Column& column = features.columns[j];
    for (Index i = 0; holds_numbers(column) && i < column.values.size(); ++i) {
      if (column.values[i] < 0) reject(i, j, column.values[i]);
    }
  }
}

void check_numeric(const Table& features) {
  const auto other = std::ranges::find_if_not(features.columns, is_plain_number);
  if (other == features.columns.end()) return;
  throw InputError("not_numeric", message("{} needs numeric features, and '{}' is {}; leave it out with {}",
                                          option("components"), other->name, name_of(other->type), option("ignore")));
}

SparseRows sparse_rows_of(const Table& features, std::span<const Index> rows, std::span<const double> shifts) {
  SparseRows block{.columns = features.features()};
  block.indices.reserve(rows.size() * block.columns);
  block.values.reserve(rows.size() * block.columns);
  for (const Index row : rows) {
    const auto is_missing = [&](const Column& column) { return column.is_missing(row); };
    const bool may_be_missing = !shifts.empty() || std::ranges::all_of(features.columns, is_missing);
    for (Index j = 0; j < block.columns; ++j) {
      const double x = features.columns[j].values[row];
      if (std::isnan(x) && may_be_missing) continue;
      if (!(std::abs(x) <= kLargestValue)) reject_value(features, row, j, x);
      const double value = x - (shifts.empty() ? 0 : shifts[j]);
      if (value != 0) block.add(j, static_cast<float>(value));
    }
    block.end_row();
  }
  return block;
}

void make_sparse(Table& features) {
  if (features.sparse) return;
  check_numeric(features);
  SparseFeatures sparse{sparse_rows_of(features, iota(features.rows())), names_of(features.columns)};
  features.sparse = std::make_shared<const SparseFeatures>(std::move(sparse));
  features.columns.clear();
}

void make_dense(Table& features) {
  if (!features.sparse) return;
  const SparseRows& matrix = features.sparse->matrix;
  const auto values = std::make_shared<Matrix<float>>(matrix.columns, matrix.rows());
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index entry = matrix.starts[i]; entry < matrix.starts[i + 1]; ++entry)
      (*values)(matrix.indices[entry], i) = matrix.values[entry];
  }
  for (Index j = 0; j < matrix.columns; ++j) {
    features.columns.push_back(
        {.name = features.sparse->name(j), .values = {values->row(j).data(), matrix.rows(), 1, values}});
  }
  features.sparse.reset();
}

void change_rows(Table& features, const std::function<void(std::span<const std::int32_t>, std::span<float>)>& change) {
  auto changed = std::make_shared<SparseFeatures>(*features.sparse);
  SparseRows& matrix = changed->matrix;
  parallel_blocks(matrix.rows(), 256, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const Index count = matrix.starts[i + 1] - matrix.starts[i];
      change(std::span(matrix.indices).subspan(matrix.starts[i], count),
             std::span(matrix.values).subspan(matrix.starts[i], count));
    }
  });
  features.sparse = std::move(changed);
}

std::vector<SparseSummary> summarise_features(const SparseRows& matrix) {
  struct Sums {
    Index count = 0;
    double sum = 0;
    double squares = 0;
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;
  };
  std::vector<Sums> all(matrix.columns);
  for (Index entry = 0; entry < matrix.entries(); ++entry) {
    const double x = matrix.values[entry];
    Sums& sums = all[matrix.indices[entry]];
    sums = {sums.count + 1, sums.sum + x, sums.squares + (x * x), std::min(sums.lowest, x), std::max(sums.highest, x)};
  }
  const auto rows = static_cast<double>(matrix.rows());
  std::vector<SparseSummary> summaries;
  summaries.reserve(all.size());
  for (const auto& [count, sum, squares, lowest, highest] : all) {
    const double range = count < matrix.rows() ? std::max(highest, 0.0) - std::min(lowest, 0.0) : highest - lowest;
    summaries.push_back({sum / rows, std::max(0.0, squares - (sum * sum / rows)) / (rows - 1), range});
  }
  return summaries;
}

}  // namespace coterie
