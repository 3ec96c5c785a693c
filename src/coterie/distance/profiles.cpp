#include "coterie/distance/profiles.h"

#include "coterie/numeric/vectors.h"

namespace coterie {

Tiles profiles(const Table& table, std::span<const Index> rows, std::span<const Index> columns, bool ranked) {
  Matrix<float> values(std::ssize(rows), columns.empty() ? std::ssize(table.columns) : std::ssize(columns));
  for (Index j = 0; j < values.columns(); ++j) {
    const Numbers& numbers = table.columns[columns.empty() ? j : columns[j]].values;
    for (Index i = 0; i < values.rows(); ++i) values(i, j) = static_cast<float>(numbers[rows[i]]);
  }
  for (Index i = 0; i < values.rows(); ++i) {
    if (ranked) to_ranks(values.row(i));
    centre(values.row(i));
    normalise(values.row(i));
  }
  return Tiles(values);
}

}  // namespace coterie
