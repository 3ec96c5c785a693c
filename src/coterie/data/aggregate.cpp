#include "coterie/data/aggregate.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/data/table_checks.h"

namespace coterie {
namespace {

using Rows = std::vector<Index>;

Column as_categories(const Column& column) {
  if (column.type == ColumnType::categorical) return column;
  std::vector<std::string> cells(column.size());
  for (Index i = 0; i < column.size(); ++i) cells[i] = column.cell(i);
  return Column::categorical(column.name, cells);
}

/// The rows of each group, whose names go to `ids`.
std::vector<Rows> groups_of(const Column& key, std::vector<std::string>& ids) {
  std::vector<Rows> groups;
  std::vector<Index> numbers(key.levels.size(), -1);
  for (Index i = 0; i < key.size(); ++i) {
    if (key.is_missing(i)) continue;
    Index& number = numbers[static_cast<Index>(key.values[i])];
    if (number < 0) number = std::ssize(groups), groups.emplace_back(), ids.push_back(key.cell(i));
    groups[number].push_back(i);
  }
  return groups;
}

/// NaN if there is no row.
std::pair<double, double> hull_of(const Column& column, const Rows& rows) {
  const Numbers& upper = column.type == ColumnType::interval ? column.upper : column.values;
  std::pair hull(std::nan(""), std::nan(""));
  for (const Index i : rows) hull = {std::fmin(hull.first, column.values[i]), std::fmax(hull.second, upper[i])};
  return hull;
}

std::vector<Share> shares_of(const Column& column, const Rows& rows, bool weighted) {
  std::map<int, double> totals;
  for (const Index i : rows) {
    if (column.sets.empty()) {
      ++totals[static_cast<int>(column.values[i])];
    } else {
      for (const Share& share : column.sets[i]) totals[share.level] += share.weight;
    }
  }
  std::vector<Share> shares;
  for (const auto& [level, total] : totals) {
    if (total > 0) shares.push_back({level, weighted ? total / static_cast<double>(rows.size()) : 1});
  }
  return shares;
}

std::vector<Bin> histogram_of(const Column& column, const Rows& rows, const std::vector<double>& breaks) {
  std::vector<Bin> bins;
  for (std::size_t b = 1; b < breaks.size() && !rows.empty(); ++b) bins.push_back({breaks[b - 1], breaks[b], 0});
  for (const Index i : rows) {
    const double x = column.values[i];
    if (x < breaks.front() || x > breaks.back()) {
      throw InputError("outside_breaks", message("'{}' is {} in row {}, outside its {} from {} to {}", column.name, x,
                                                 RowRef{i}, option("breaks"), breaks.front(), breaks.back()));
    }
    ++bins[std::upper_bound(breaks.begin() + 1, breaks.end() - 1, x) - breaks.begin() - 1].weight;
  }
  for (Bin& bin : bins) bin.weight /= static_cast<double>(rows.size());
  return bins;
}

/// The mean of histograms, on all their breaks together.
std::vector<Bin> mixture_of(const Column& column, const Rows& rows) {
  std::vector<double> breaks;
  for (const Index i : rows) {
    for (const Bin& bin : column.histograms[i]) breaks.insert(breaks.end(), {bin.lower, bin.upper});
  }
  std::ranges::sort(breaks);
  breaks.erase(std::unique(breaks.begin(), breaks.end()), breaks.end());
  std::map<std::pair<double, double>, double> weights;
  for (const Index i : rows) {
    for (const auto& [lower, upper, weight] : column.histograms[i]) {
      if (lower == upper) weights[{lower, upper}] += weight;
      for (auto at = std::ranges::lower_bound(breaks, lower); *at < upper; ++at) {
        weights[{at[0], at[1]}] += weight * (at[1] - at[0]) / (upper - lower);
      }
    }
  }
  std::vector<Bin> bins;
  bins.reserve(weights.size());
  for (const auto& [ends, weight] : weights) {
    bins.push_back({ends.first, ends.second, weight / static_cast<double>(rows.size())});
  }
  return bins;
}

/// Empty if the column is to become intervals, as a constant one does.
std::vector<double> breaks_for(const Column& column, const std::vector<Rows>& groups, const AggregateOptions& options) {
  if (const auto given = options.breaks.find(column.name); given != options.breaks.end()) return given->second;
  if (column.type != ColumnType::numeric || options.bins == 0) return {};
  double lowest = std::nan("");
  double highest = lowest;
  for (const Rows& rows : groups) {
    const auto [lower, upper] = hull_of(column, rows);
    lowest = std::fmin(lowest, lower);
    highest = std::fmax(highest, upper);
  }
  if (std::isinf(lowest) || std::isinf(highest)) {
    throw InputError("infinite_value", message("'{}' has an infinite value, which no bin can hold", column.name));
  }
  std::vector<double> breaks;
  for (int b = 0; b <= options.bins && lowest < highest; ++b) {
    breaks.push_back(std::lerp(lowest, highest, static_cast<double>(b) / options.bins));
  }
  return breaks;
}

Column summarise(const Column& column, std::vector<Rows> groups, const AggregateOptions& options) {
  Column summary{.name = column.name, .levels = column.levels, .taxonomy = column.taxonomy};
  for (Index g = 0; g < std::ssize(groups); ++g) {
    const auto is_off = [&](Index i) { return std::ranges::binary_search(column.not_applicable, i); };
    if (std::ranges::all_of(groups[g], is_off)) summary.not_applicable.push_back(g);
    std::erase_if(groups[g], [&](Index i) { return column.is_missing(i); });
  }
  const std::vector<double> breaks = breaks_for(column, groups, options);
  if (column.type == ColumnType::histogram || !breaks.empty()) {
    summary.type = ColumnType::histogram;
    for (const Rows& rows : groups) {
      summary.histograms.push_back(breaks.empty() ? mixture_of(column, rows) : histogram_of(column, rows, breaks));
    }
  } else if (column.type == ColumnType::numeric || column.type == ColumnType::interval) {
    std::vector<double> lower(groups.size());
    std::vector<double> upper(groups.size());
    for (std::size_t g = 0; g < groups.size(); ++g) std::tie(lower[g], upper[g]) = hull_of(column, groups[g]);
    summary.type = ColumnType::interval;
    summary.values = std::move(lower);
    summary.upper = std::move(upper);
  } else {
    const bool weighted = !options.sets && column.type != ColumnType::set;
    summary.type = weighted ? ColumnType::weighted_set : ColumnType::set;
    for (const Rows& rows : groups) summary.sets.push_back(shares_of(column, rows, weighted));
  }
  return summary;
}

/// Each group's commonest value, the first level on a tie.
Column commonest(const Column& column, const std::vector<Rows>& groups, Remarks& remarks) {
  const Column frequencies = summarise(as_categories(column), groups, {});
  std::vector<std::string> cells;
  Index mixed = 0;
  for (const std::vector<Share>& shares : frequencies.sets) {
    cells.push_back(shares.empty() ? "" : frequencies.levels[std::ranges::max(shares, {}, &Share::weight).level]);
    mixed += shares.size() > 1 ? 1 : 0;
  }
  if (mixed > 0) {
    remarks.warn("annotation_varies", message("'{}' varies within {}; each got its commonest value.", column.name,
                                              count_of(mixed, "group")));
  }
  return Column::categorical(column.name, cells);
}

void check(const Table& table, const Column& key, const AggregateOptions& options) {
  constexpr int kMaxBins = 10'000;
  if (table.columns.empty())
    throw InputError("no_features", message("there is no feature to aggregate besides '{}'", key.name));
  check_column(key);
  const auto check_size = [&](const Column& column) {
    check_column(column);
    if (column.size() != key.size()) {
      throw InputError("length_mismatch",
                       message("'{}' has {} rows, but the key has {}", column.name, column.size(), key.size()));
    }
  };
  std::ranges::for_each(table.columns, check_size);
  std::ranges::for_each(table.annotations, check_size);
  if (table.truth) check_size(*table.truth);
  if (options.bins < 0 || options.bins > kMaxBins) {
    throw InputError("invalid_value",
                     message("{} must be from 1 to {}, not {}", option("bins"), kMaxBins, options.bins));
  }
  for (const auto& [name, breaks] : options.breaks) {
    const Column& column = named(table.columns, name, "column to bin");
    if (column.type != ColumnType::numeric) {
      throw InputError("invalid_breaks", message("{} needs a numeric column, and '{}' is {}", option("breaks"), name,
                                                 name_of(column.type)));
    }
    const bool finite = std::ranges::all_of(breaks, [](double x) { return std::isfinite(x); });
    if (breaks.size() < 2 || !finite || std::ranges::adjacent_find(breaks, std::greater_equal()) != breaks.end()) {
      throw InputError("invalid_breaks",
                       message("the {} of '{}' must be two or more rising numbers", option("breaks"), name));
    }
  }
}

}  // namespace

Table aggregate(const Table& table, const Column& key, const AggregateOptions& options) {
  check(table, key, options);
  Table objects{.rules = table.rules, .remarks = table.remarks};
  const std::vector<Rows> groups = groups_of(as_categories(key), objects.ids);
  if (groups.empty()) throw InputError("no_groups", message("'{}' has no value to group the rows by", key.name));
  Index unused = key.size();
  for (const Rows& rows : groups) unused -= std::ssize(rows);
  if (unused > 0)
    objects.remarks.warn("rows_without_group", message("Left out {} with no '{}'.", count_of(unused, "row"), key.name));
  for (const Column& column : table.columns) objects.columns.push_back(summarise(column, groups, options));
  for (const Column& column : table.annotations) {
    objects.annotations.push_back(commonest(column, groups, objects.remarks));
  }
  if (table.truth) objects.truth = commonest(*table.truth, groups, objects.remarks);
  return objects;
}

}  // namespace coterie
