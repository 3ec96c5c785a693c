#include "coterie/ensemble/objects.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <unordered_set>

#include "coterie/base/random.h"

namespace coterie {

Objects::Objects(Table prepared, Encoding fitted)
    : table(std::move(prepared)), encoding(std::move(fitted)), features(encoding.encode(table)) {
  for (Index t = 0; t < features.tiles(); ++t) {
    std::array<float, Tiles::kWidth> sums{};
    for (Index f = 0; f < features.features(); ++f) {
      for (Index lane = 0; lane < Tiles::kWidth; ++lane) sums[lane] += features.tile(t)[(f * Tiles::kWidth) + lane];
    }
    for (Index lane = 0; lane < Tiles::kWidth; ++lane) {
      if (std::isnan(sums[lane])) incomplete.push_back((t * Tiles::kWidth) + lane);
    }
  }
}

bool is_blank(const Table& table, Index row) {
  return std::ranges::all_of(table.columns, [&](const Column& column) { return column.is_missing(row); });
}

std::uint64_t row_hash(const Table& table, Index row) {
  std::uint64_t hash = 0;
  const auto add = [&](std::uint64_t bits) { hash = Random::extended(hash, bits); };
  // Adding 0 turns -0 into 0.
  const auto add_number = [&](double x) { add(std::bit_cast<std::uint64_t>(x + 0.0)); };
  for (const Column& column : table.columns) {
    if (column.type == ColumnType::numeric && !column.is_missing(row)) {
      add_number(column.values[row]);
      continue;
    }
    for (const char letter : column.cell(row) + '\n') add(static_cast<unsigned char>(letter));
  }
  for (const NamedMatrix& matrix : table.dissimilarities) {
    for (const double x : matrix.square->row(row)) add_number(x);
  }
  return hash;
}

Index distinct_objects(const Table& table, Index enough) {
  std::unordered_set<std::uint64_t> hashes;
  for (Index i = 0; i < table.rows() && std::ssize(hashes) < enough; ++i) hashes.insert(row_hash(table, i));
  return std::ssize(hashes);
}

}  // namespace coterie
