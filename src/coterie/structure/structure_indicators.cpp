#include "coterie/structure/structure_indicators.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "coterie/data/column_types.h"

namespace coterie {
namespace {

/// Each object's level, from 0; -1 if it is missing.
using Codes = std::vector<int>;

/// For each object, itself or, if its value is missing, one whose value is known. Empty if none is.
template <class IsMissing>
std::vector<Index> donors(Index objects, IsMissing is_missing, Random& random) {
  std::vector<Index> all = iota(objects);
  std::vector<Index> known = all;
  std::erase_if(known, is_missing);
  if (known.empty()) return {};
  for (Index& object : all) object = is_missing(object) ? known[random.below(std::ssize(known))] : object;
  return all;
}

/// Centres rows of 0 and 1, and divides each by about the root of its count. Drops those that can show no dependence.
Matrix<float> scaled_indicators(const Matrix<float>& indicators) {
  // Without this, two rare levels that meet by chance would outweigh everything else.
  constexpr float kRidge = 3;
  const auto objects = static_cast<float>(indicators.columns());
  std::vector<float> values;
  Index kept = 0;
  for (Index l = 0; l < indicators.rows(); ++l) {
    const auto count = static_cast<float>(std::ranges::count(indicators.row(l), 1.0F));
    if (count < 2 || count > objects - 2) continue;
    const float factor = 1 / std::sqrt(kRidge + (count * (1 - (count / objects))));
    for (const float x : indicators.row(l)) values.push_back((x - (count / objects)) * factor);
    ++kept;
  }
  return {kept, indicators.columns(), std::move(values)};
}

Matrix<float> indicators_of(const Codes& codes, Random& random) {
  const std::vector<Index> sources = donors(std::ssize(codes), [&](Index i) { return codes[i] < 0; }, random);
  const int levels = 1 + std::ranges::max(codes);
  // One indicator says all about two levels.
  Matrix<float> indicators(levels == 2 ? 1 : levels, std::ssize(sources));
  for (Index i = 0; i < indicators.columns(); ++i) {
    if (codes[sources[i]] < indicators.rows()) indicators(codes[sources[i]], i) = 1;
  }
  return scaled_indicators(indicators);
}

/// For each level of a nominal column, its place among those that are encoded, commonest first. The others share the
/// place after them.
std::vector<int> places_of_levels(const Objects& objects, Index column) {
  const std::vector<int>& encoded = objects.encoding.variables[column].levels;
  std::vector<int> places(objects.table.columns[column].levels.size(), static_cast<int>(encoded.size()));
  for (int place = 0; place < std::ssize(encoded); ++place) places[encoded[place]] = place;
  return places;
}

Matrix<float> set_indicators(const Objects& objects, Index j, const std::vector<Index>& rows, Random& random) {
  const Column& column = objects.table.columns[j];
  const std::vector<int> places = places_of_levels(objects, j);
  const auto is_missing = [&](Index i) { return column.is_missing(rows[i]); };
  const std::vector<Index> sources = donors(std::ssize(rows), is_missing, random);
  Matrix<float> indicators(objects.encoding.variables[j].features() + 1, std::ssize(sources));
  for (Index i = 0; i < indicators.columns(); ++i) {
    for (const Share& share : column.sets[rows[sources[i]]]) {
      if (share.weight > 0) indicators(places[share.level], i) = 1;
    }
  }
  return scaled_indicators(indicators);
}

Codes category_codes(const Objects& objects, Index j, const std::vector<Index>& rows) {
  const Column& column = objects.table.columns[j];
  const std::vector<int> places = places_of_levels(objects, j);
  Codes codes(rows.size());
  std::ranges::transform(rows, codes.begin(), [&](Index row) {
    return std::isnan(column.values[row]) ? -1 : places[static_cast<Index>(column.values[row])];
  });
  return codes;
}

/// 1 for the larger of two numbers, or for the later of two words, as "yes" and "true" are; 0 for the other.
Codes flag_codes(const Column& column, const std::vector<Index>& rows) {
  double yes = -std::numeric_limits<double>::infinity();
  for (const Index row : rows) yes = std::fmax(yes, column.values[row]);
  if (column.type == ColumnType::categorical) yes = column.levels[0] < column.levels[1] ? 1 : 0;
  Codes codes(rows.size());
  std::ranges::transform(rows, codes.begin(), [&](Index row) {
    return std::isnan(column.values[row]) ? -1 : static_cast<int>(column.values[row] == yes);
  });
  return codes;
}

/// Makes a flag one more level of a variable, unless some object has both. The columns of a one-hot code depend on
/// each other by construction, which is no sign of clusters.
bool absorb_flag(Codes& variable, const Codes& flag) {
  for (std::size_t i = 0; i < flag.size(); ++i) {
    if (flag[i] == 1 && variable[i] > 0) return false;
  }
  const int level = 1 + std::max(0, std::ranges::max(variable));
  for (std::size_t i = 0; i < flag.size(); ++i) variable[i] = flag[i] == 1 ? level : variable[i];
  return true;
}

}  // namespace

bool has_two_values(const Column& column, const std::vector<Index>& rows) {
  if (column.type != ColumnType::numeric && column.type != ColumnType::ordinal) return false;
  std::vector<double> seen;
  for (const Index row : rows) {
    const double value = column.values[row];
    if (!std::isnan(value) && std::ranges::find(seen, value) == seen.end()) seen.push_back(value);
    if (seen.size() > 2) break;
  }
  return seen.size() == 2;
}

std::vector<Matrix<float>> nominal_indicators(const Objects& objects, const std::vector<Index>& columns,
                                              const std::vector<Index>& rows, Random& random) {
  std::vector<Matrix<float>> variables;
  std::vector<Codes> flags;
  for (const Index j : columns) {
    const Column& column = objects.table.columns[j];
    if (is_set(column.type)) {
      variables.push_back(set_indicators(objects, j, rows, random));
    } else if (column.type == ColumnType::categorical && column.levels.size() != 2) {
      variables.push_back(indicators_of(category_codes(objects, j, rows), random));
    } else if (Codes flag = flag_codes(column, rows); flags.empty() || !absorb_flag(flags.back(), flag)) {
      flags.push_back(std::move(flag));
    }
  }
  for (const Codes& codes : flags) variables.push_back(indicators_of(codes, random));
  std::erase_if(variables, [](const Matrix<float>& indicators) { return indicators.empty(); });
  return variables;
}

ItemSets item_sets(const Objects& objects, Index column, const std::vector<Index>& rows) {
  const std::vector<int> places = places_of_levels(objects, column);
  ItemSets sets;
  for (const Index row : rows) {
    std::uint64_t items = 0;
    for (const Share& share : objects.table.columns[column].sets[row]) {
      if (share.weight > 0 && places[share.level] < kMaxItems) items |= std::uint64_t{1} << places[share.level];
    }
    if (items != 0) sets.push_back(items);
  }
  return sets;
}

}  // namespace coterie
