#include "coterie/distance/metric.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/distance/terms/kinds.h"

namespace coterie {
namespace {

/// Sums and products stay finite below this power of ten.
constexpr double kMaxDigits = 290;

/// The least and greatest of the numbers that are not missing. Several running values are kept, so that no comparison
/// waits for the one before it.
std::pair<double, double> extremes_of(const Numbers& values) {
  constexpr Index kChains = 4;
  constexpr double kNone = std::numeric_limits<double>::infinity();
  double lows[kChains] = {kNone, kNone, kNone, kNone};
  double highs[kChains] = {-kNone, -kNone, -kNone, -kNone};
  const auto cover = [&](Index chain, double x) {
    lows[chain] = std::min(lows[chain], x);
    highs[chain] = std::max(highs[chain], x);
  };
  Index i = 0;
  for (; i + kChains <= values.size(); i += kChains) {
    for (Index chain = 0; chain < kChains; ++chain) cover(chain, values[i + chain]);
  }
  for (; i < values.size(); ++i) cover(0, values[i]);
  return {std::ranges::min(lows), std::ranges::max(highs)};
}

Metric::Variable domain_of(const Table& table, Index j) {
  const Column& column = table.columns[j];
  if (column.type == ColumnType::numeric) {
    const auto [lowest, highest] = extremes_of(column.values);
    if (std::isfinite(lowest) && std::isfinite(highest))
      return {.column = j, .lowest = lowest, .range = highest - lowest};
  }
  if (column.type == ColumnType::weighted_set) return {.column = j, .range = 1};
  if (is_category_or_set(column)) return {.column = j, .range = static_cast<double>(column.levels.size())};
  double lowest = std::numeric_limits<double>::infinity();
  double highest = -lowest;
  const auto cover = [&](double lower, double upper, Index row) {
    if (std::isnan(lower) || std::isnan(upper)) return;
    if (std::isinf(lower) || std::isinf(upper))
      throw InputError("infinite_value", message("'{}' is infinite in row {}", column.name, table.row(row)));
    if (lower > upper)
      throw InputError("reversed_interval", message("'{}' runs backwards in row {}, from {} to {}", column.name,
                                                    table.row(row), lower, upper));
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
    if (kind.prepare != prepare_sums && !has_bounds(column) && !(multiplies && is_category_or_set(column))) {
      throw InputError("distance_unsuitable",
                       message("{} cannot measure the {} column '{}'; use {}, or leave the column out with {}",
                               option("distance", metric.name), name_of(column.type), column.name,
                               option("distance", "gower"), option("ignore")));
    }
    const double own = std::log10(std::max(variable.range, 1.0));
    digits = multiplies ? digits + own : own * (kind.order == 0 ? metric.order : 2);
    if (digits > kMaxDigits && (!is_relative || std::isinf(own))) {
      throw InputError("distance_overflows",
                       message("{} overflows on '{}', which spans {:.3g}; use {}", option("distance", metric.name),
                               column.name, variable.range, option("scale", "range")));
    }
  }
}

/// Two rows that have none of the variables in common. Only the first few thousand patterns of missing values are
/// compared.
std::optional<std::pair<Index, Index>> disjoint_rows(const Metric& metric, const Table& table) {
  constexpr std::size_t kMaxPatterns = 3000;
  std::vector<const Column*> columns;
  for (const Metric::Variable& variable : metric.variables) {
    const Column& column = table.columns[variable.column];
    Index row = 0;
    while (row < table.rows() && !column.is_missing(row)) ++row;
    if (row == table.rows()) return {};
    columns.push_back(&column);
  }
  std::map<std::vector<std::uint64_t>, Index> patterns;
  for (Index row = 0; row < table.rows() && patterns.size() < kMaxPatterns; ++row) {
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
    throw InputError("distance_undefined",
                     message("{} is undefined here, as every row has {} in all its features; use {}",
                             option("distance", metric.name), how, option("distance", "euclidean")));
  }
  remarks.warn("constant_rows", message("The {} distance is undefined for {} with {} in all features, and is taken as "
                                        "1 to the other rows; the first is row {}.",
                                        metric.name, count_of(std::ssize(flat), "row"), how, table.row(flat[0])));
}

void check_widths(const Metric& metric, const Table& table, Remarks& remarks) {
  for (const Metric::Variable& variable : metric.variables) {
    const Column& column = table.columns[variable.column];
    if (is_category_or_set(column) || (column.type == ColumnType::interval && variable.range > 0)) continue;
    remarks.warn("zero_width", message("The values of '{}' have no width, so {} puts any two rows that tie in it at 0; "
                                       "ichino-yaguchi suits such a table better.",
                                       column.name, metric.name));
    return;
  }
}

}  // namespace

void check_feature_weights(std::span<const double> weights, const Table& table) {
  if (!weights.empty() && weights.size() != table.columns.size()) {
    throw InputError("length_mismatch",
                     message("{} has {} for {}", option("feature_weights"), count_of(std::ssize(weights), "weight"),
                             count_of(std::ssize(table.columns), "feature")));
  }
  if (!weights.empty() && std::ranges::max(weights) <= 0)
    throw InputError("invalid_value", message("{} needs a weight above 0", option("feature_weights")));
}

Metric Metric::fitted(const Table& table, std::span<const Index> columns, std::span<const double> weights) const {
  if (!(gamma >= 0 && gamma <= 0.5))
    throw InputError("invalid_value", message("{} must be from 0 to 0.5, not {}", option("gamma"), gamma));
  if (!(order >= 1) || std::isinf(order))
    throw InputError("invalid_value", message("{} must be at least 1, not {}", option("order"), order));
  if (table.columns.empty())
    throw InputError("no_features", message("{} needs features, and the table has none", option("distance", name)));
  check_feature_weights(weights, table);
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
    throw InputError(
        "no_common_feature",
        message("rows {} and {} have values in no common feature, so {} is undefined; use {}", table.row(rows->first),
                table.row(rows->second), option("distance", name), option("distance", "gower")));
  }
  remarks.warn("no_common_feature",
               message("Pairs with values in no common feature, such as rows {} and {}, get the mean distance.",
                       table.row(rows->first), table.row(rows->second)));
}

std::string usual_distance(const Table& table) {
  const auto is_number = [](const Column& column) { return column.type == ColumnType::numeric; };
  if (std::ranges::any_of(table.columns, [](const Column& column) { return !column.levels.empty(); })) return "gower";
  return std::ranges::all_of(table.columns, is_number) ? "euclidean" : "ichino-yaguchi";
}

}  // namespace coterie
