#include "coterie/data/metric.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/base/text.h"
#include "coterie/data/distances/kinds.h"

namespace coterie {
namespace {

/// Sums and products stay finite below this power of ten.
constexpr double kMostDigits = 290;

Metric::Variable domain_of(const Table& table, Index j) {
  const Column& column = table.columns[j];
  if (column.type == ColumnType::weighted_set) return {.column = j, .range = 1};
  if (has_levels(column)) return {.column = j, .range = static_cast<double>(column.levels.size())};
  double lowest = std::numeric_limits<double>::infinity();
  double highest = -lowest;
  const auto cover = [&](double lower, double upper, Index row) {
    if (std::isnan(lower) || std::isnan(upper)) return;
    if (std::isinf(lower) || std::isinf(upper)) refuse("'{}' is infinite in row {}", column.name, row + 1);
    if (lower > upper) refuse("'{}' runs backwards in row {}, from {} to {}", column.name, row + 1, lower, upper);
    lowest = std::min(lowest, lower);
    highest = std::max(highest, upper);
  };
  const Numbers& upper = column.type == ColumnType::interval ? column.upper : column.values;
  for (Index i = 0; i < column.values.size(); ++i) cover(column.values[i], upper[i], i);
  for (Index i = 0; i < std::ssize(column.histograms); ++i) {
    for (const Bin& bin : column.histograms[i]) cover(bin.lower, bin.upper, i);
  }
  if (lowest > highest) return {.column = j};
  return {.column = j, .lowest = lowest, .range = highest - lowest};
}

void check_columns(const Metric& metric, const Table& table) {
  const DistanceKind& kind = distance_kind(metric.name);
  const bool multiplies = kind.prepare == prepare_potentials;
  const bool is_relative = kind.has(DistanceKind::kByRange) || kind.has(DistanceKind::kByJoin);
  double digits = 0;
  for (const Metric::Variable& variable : metric.variables) {
    const Column& column = table.columns[variable.column];
    if (kind.prepare != prepare_sums && !has_bounds(column) && !(multiplies && has_levels(column))) {
      refuse("--distance {} cannot measure the {} column '{}'; use --distance gower, or --ignore the column",
             metric.name, name_of(column.type), column.name);
    }
    const double own = std::log10(std::max(variable.range, 1.0));
    digits = multiplies ? digits + own : own * (kind.order == 0 ? metric.order : 2);
    if (digits > kMostDigits && (!is_relative || std::isinf(own))) {
      refuse("--distance {} overflows on '{}', which spans {:.3g}; use --scale range", metric.name, column.name,
             variable.range);
    }
  }
}

/// Two rows that have none of the variables in common. Only the first few thousand patterns of gaps are compared.
std::optional<std::pair<Index, Index>> disjoint_rows(const Metric& metric, const Table& table) {
  constexpr std::size_t kMostPatterns = 3000;
  std::vector<const Column*> columns;
  for (const Metric::Variable& variable : metric.variables) {
    const Column& column = table.columns[variable.column];
    Index row = 0;
    while (row < table.rows() && !column.is_missing(row)) ++row;
    if (row == table.rows()) return {};
    columns.push_back(&column);
  }
  std::map<std::vector<std::uint64_t>, Index> patterns;
  for (Index row = 0; row < table.rows() && patterns.size() < kMostPatterns; ++row) {
    std::vector<std::uint64_t> present((columns.size() + 63) / 64);
    for (std::size_t j = 0; j < columns.size(); ++j) {
      if (!columns[j]->is_missing(row)) present[j / 64] |= std::uint64_t{1} << (j % 64);
    }
    if (patterns.contains(present)) continue;
    for (const auto& [other, other_row] : patterns) {
      if (std::ranges::equal(present, other, [](auto a, auto b) { return (a & b) == 0; })) return {{other_row, row}};
    }
    patterns.emplace(std::move(present), row);
  }
  return {};
}

/// Whether the row has no direction: all its numbers are equal or, if it is not to be centred, 0.
bool is_flat(const Metric& metric, const Table& table, Index row, bool centred) {
  double level = centred ? std::nan("") : 0;
  for (const Metric::Variable& variable : metric.variables) {
    const Column& column = table.columns[variable.column];
    if (column.is_missing(row)) continue;
    if (std::isnan(level)) level = column.values[row];
    if (column.values[row] != level || (column.upper.size() > 0 && column.upper[row] != level)) return false;
  }
  return true;
}

void check_directions(const Metric& metric, const Table& table, Remarks& remarks) {
  const bool centred = distance_kind(metric.name).has(DistanceKind::kCentred);
  std::vector<Index> flat = iota(table.rows());
  std::erase_if(flat, [&](Index row) { return !is_flat(metric, table, row, centred); });
  if (flat.empty()) return;
  const std::string_view how = centred ? "the same value" : "0";
  if (std::ssize(flat) == table.rows()) {
    refuse("--distance {} is undefined here, as every row has {} in all its features; use --distance euclidean",
           metric.name, how);
  }
  remarks.warn(
      format_text("The {} distance is undefined for {} with {} in all features, and is taken as 1 to the other "
                  "rows; the first is row {}.",
                  metric.name, count_of(std::ssize(flat), "row"), how, flat[0] + 1));
}

void check_widths(const Metric& metric, const Table& table, Remarks& remarks) {
  for (const Metric::Variable& variable : metric.variables) {
    const Column& column = table.columns[variable.column];
    if (has_levels(column) || (column.type == ColumnType::interval && variable.range > 0)) continue;
    remarks.warn(
        format_text("The values of '{}' have no width, so {} puts any two rows that tie in it at 0; ichino-yaguchi "
                    "suits such a table better.",
                    column.name, metric.name));
    return;
  }
}

}  // namespace

Metric Metric::fitted(const Table& table, std::span<const Index> columns, std::span<const double> weights) const {
  if (!(gamma >= 0 && gamma <= 0.5)) refuse("--gamma must be from 0 to 0.5, not {}", gamma);
  if (!(order >= 1) || std::isinf(order)) refuse("--order must be at least 1, not {}", order);
  if (table.columns.empty()) refuse("--distance {} needs features, and the table has none", name);
  if (!weights.empty() && weights.size() != table.columns.size()) {
    refuse("--feature-weights has {} for {}", count_of(std::ssize(weights), "weight"),
           count_of(std::ssize(table.columns), "feature"));
  }
  if (!weights.empty() && std::ranges::max(weights) <= 0) refuse("--feature-weights needs a weight above 0");
  Metric metric = *this;
  metric.variables.resize(columns.empty() ? table.columns.size() : columns.size());
  parallel_blocks(std::ssize(metric.variables), 64, [&](Index begin, Index end) {
    for (Index v = begin; v < end; ++v) {
      const Index j = columns.empty() ? v : columns[v];
      metric.variables[v] = domain_of(table, j);
      if (!weights.empty()) metric.variables[v].weight = weights[j];
    }
  });
  check_columns(metric, table);
  return metric;
}

Metric Metric::restricted(std::span<const Index> positions) const {
  if (positions.empty()) return *this;
  Metric metric{name, gamma, order, similarity};
  for (const Index position : positions) metric.variables.push_back(variables[position]);
  return metric;
}

void Metric::check_pairs(const Table& table, Remarks& remarks) const {
  const DistanceKind& kind = distance_kind(name);
  if (kind.prepare == prepare_angles) check_directions(*this, table, remarks);
  if (kind.prepare == prepare_potentials) check_widths(*this, table, remarks);
  const auto rows = disjoint_rows(*this, table);
  if (!rows) return;
  if (!kind.has(DistanceKind::kGower)) {
    refuse("rows {} and {} have values in no common feature, so --distance {} is undefined; use --distance gower",
           rows->first + 1, rows->second + 1, name);
  }
  remarks.warn(format_text("Pairs with values in no common feature, such as rows {} and {}, get the mean distance.",
                           rows->first + 1, rows->second + 1));
}

std::string usual_distance(const Table& table) {
  const auto is_number = [](const Column& column) { return column.type == ColumnType::numeric; };
  if (std::ranges::any_of(table.columns, [](const Column& column) { return !column.levels.empty(); })) return "gower";
  return std::ranges::all_of(table.columns, is_number) ? "euclidean" : "ichino-yaguchi";
}

}  // namespace coterie
