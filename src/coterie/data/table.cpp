#include "coterie/data/table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "coterie/base/dissimilarities.h"
#include "coterie/base/text.h"
#include "coterie/data/knowledge.h"

namespace coterie {
namespace {

/// Fields that a column's type does not use stay empty.
template <class Value, class Cells>
std::vector<Value> pick(const Cells& cells, std::span<const Index> rows) {
  std::vector<Value> picked;
  if (std::ssize(cells) == 0) return picked;
  picked.reserve(rows.size());
  for (const Index row : rows) picked.push_back(cells[row]);
  return picked;
}

/// A level within a list, in quotes if it has any of the list's own punctuation.
std::string as_member(const std::string& level) {
  if (level.find_first_of(",;|:%\"'()[]{}") == std::string::npos) return level;
  std::string member = "\"";
  for (const char letter : level) member.append(letter == '"' ? 2 : 1, letter);
  return member + '"';
}

}  // namespace

Numbers::Numbers(std::vector<double> values) : size_(std::ssize(values)) {
  auto owned = std::make_shared<const std::vector<double>>(std::move(values));
  doubles_ = owned->data();
  owner_ = std::move(owned);
}

Numbers::Numbers(const double* first, Index size, Index stride, std::shared_ptr<const void> owner)
    : doubles_(first), size_(size), stride_(stride), owner_(std::move(owner)) {}

Numbers::Numbers(const float* first, Index size, Index stride, std::shared_ptr<const void> owner)
    : floats_(first), size_(size), stride_(stride), owner_(std::move(owner)) {}

Index Column::size() const { return std::max({values.size(), std::ssize(sets), std::ssize(histograms)}); }

std::vector<Index> Column::level_counts() const {
  std::vector<Index> counts(levels.size());
  for (Index i = 0; i < values.size(); ++i) {
    if (!is_missing(i)) ++counts[static_cast<Index>(values[i])];
  }
  for (const std::vector<Share>& set : sets) {
    for (const Share& share : set) ++counts[share.level];
  }
  return counts;
}

std::string Column::cell(Index row) const {
  if (is_missing(row)) return {};
  std::vector<std::string> parts;
  switch (type) {
    case ColumnType::numeric:
      return format_text("{}", values[row]);
    case ColumnType::ordinal:
    case ColumnType::categorical:
      return levels[static_cast<Index>(values[row])];
    case ColumnType::interval:
      return format_text("[{}, {}]", values[row], upper[row]);
    case ColumnType::set:
      for (const Share& share : sets[row]) parts.push_back(as_member(levels[share.level]));
      return format_text("{{{}}}", join(parts));
    case ColumnType::weighted_set:
      for (const Share& share : sets[row])
        parts.push_back(format_text("{}:{}", as_member(levels[share.level]), share.weight));
      break;
    case ColumnType::histogram:
      for (const Bin& bin : histograms[row])
        parts.push_back(format_text("{}..{}:{}", bin.lower, bin.upper, bin.weight));
      break;
  }
  return join(parts, "|");
}

Column Column::select(std::span<const Index> rows) const {
  Column chosen{.name = name,
                .type = type,
                .values = pick<double>(values, rows),
                .upper = pick<double>(upper, rows),
                .sets = pick<std::vector<Share>>(sets, rows),
                .histograms = pick<std::vector<Bin>>(histograms, rows),
                .levels = levels,
                .taxonomy = taxonomy,
                .bands = bands,
                .notation = notation,
                .origin = origin};
  for (Index i = 0; i < std::ssize(rows) && !not_applicable.empty(); ++i) {
    if (std::binary_search(not_applicable.begin(), not_applicable.end(), rows[i])) chosen.not_applicable.push_back(i);
  }
  return chosen;
}

Column Column::categorical(std::string name, std::span<const std::string> cells) {
  Column column{.name = std::move(name), .type = ColumnType::categorical};
  std::unordered_map<std::string_view, double> numbers;
  std::vector<double> values(cells.size(), std::numeric_limits<double>::quiet_NaN());
  for (Index i = 0; i < std::ssize(cells); ++i) {
    if (cells[i].empty()) continue;
    const auto [entry, is_new] = numbers.try_emplace(cells[i], static_cast<double>(numbers.size()));
    if (is_new) column.levels.push_back(cells[i]);
    values[i] = entry->second;
  }
  column.values = std::move(values);
  return column;
}

Table Table::numeric(Matrix<double> values) {
  const auto owned = std::make_shared<const Matrix<double>>(std::move(values));
  Table table;
  for (Index j = 0; j < owned->columns(); ++j) {
    const double* first = owned->empty() ? nullptr : &(*owned)(0, j);
    table.columns.push_back(
        {.name = format_text("x{}", j + 1), .values = {first, owned->rows(), owned->columns(), owned}});
  }
  return table;
}

std::string SparseFeatures::name(Index feature) const {
  return names.empty() ? format_text("x{}", feature + 1) : names[feature];
}

Index Table::rows() const {
  if (sparse) return sparse->matrix.rows();
  if (!columns.empty()) return columns.front().size();
  return dissimilarities.empty() ? std::ssize(ids) : dissimilarities.front().square->rows();
}

std::string Table::id(Index row) const { return ids.empty() ? std::to_string(row + 1) : ids[row]; }

Table Table::select(std::span<const Index> rows) const {
  Table chosen{.rules = rules, .ids = pick<std::string>(ids, rows), .missing_codes = missing_codes};
  chosen.source_rows.reserve(rows.size());
  for (const Index i : rows) chosen.source_rows.push_back(row(i).row);
  for (const Column& column : columns) chosen.columns.push_back(column.select(rows));
  for (const Column& column : annotations) chosen.annotations.push_back(column.select(rows));
  for (const auto& [name, distance_matrix] : dissimilarities) {
    chosen.dissimilarities.push_back({name, std::make_shared<const Matrix<double>>(submatrix(*distance_matrix, rows))});
  }
  if (sparse)
    chosen.sparse = std::make_shared<const SparseFeatures>(SparseFeatures{sparse->matrix.select(rows), sparse->names});
  chosen.weights = pick<double>(weights, rows);
  chosen.weights_name = weights_name;
  chosen.chances = pick<double>(chances, rows);
  if (truth) chosen.truth = truth->select(rows);
  chosen.known = knowledge_of(known, rows);
  return chosen;
}

std::string_view name_of(ColumnType type) {
  constexpr std::array<std::string_view, 7> kNames{"numeric", "ordinal",      "categorical", "interval",
                                                   "set",     "weighted-set", "histogram"};
  return kNames.at(static_cast<int>(type));
}

}  // namespace coterie
