#include "coterie/data/aggregate.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/prose.h"
#include "coterie/base/quantile.h"
#include "coterie/data/table_checks.h"

namespace coterie {
namespace {

using Rows = std::vector<Index>;

constexpr std::string_view kCountName = "count";

Column as_categories(const Column& column) {
  if (column.type == ColumnType::categorical) return column;
  std::vector<std::string> cells(column.size());
  for (Index i = 0; i < column.size(); ++i) cells[i] = column.cell(i);
  return Column::categorical(column.name, cells);
}

/// The rows of each group, whose names go to `ids`.
std::vector<Rows> groups_of(std::span<const Column> keys, std::vector<std::string>& ids) {
  std::vector<Index> numbers(keys.front().size());  // Each row's group by the keys so far; -1 for none.
  for (const Column& given : keys) {
    const Column key = as_categories(given);
    std::unordered_map<Index, Index> finer;
    for (Index i = 0; i < key.size(); ++i) {
      if (key.is_missing(i)) numbers[i] = -1;
      if (numbers[i] < 0) continue;
      const Index pair = (numbers[i] * std::ssize(key.levels)) + static_cast<Index>(key.values[i]);
      numbers[i] = finer.try_emplace(pair, std::ssize(finer)).first->second;
    }
  }
  std::vector<Rows> groups;
  for (Index i = 0; i < std::ssize(numbers); ++i) {
    if (numbers[i] == std::ssize(groups)) {
      std::vector<std::string> values;
      for (const Column& key : keys) values.push_back(key.cell(i));
      ids.push_back(join(values, " / "));
      groups.emplace_back();
    }
    if (numbers[i] >= 0) groups[numbers[i]].push_back(i);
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

/// The lower quantile of the values or lower bounds, and the upper quantile of the values or upper bounds.
std::pair<double, double> bounds_of(const Column& column, const Rows& rows, std::pair<double, double> quantiles) {
  if (rows.empty() || quantiles == AggregateOptions().quantiles) return hull_of(column, rows);
  const auto at = [&](const Numbers& numbers, double share) {
    std::vector<double> values(rows.size());
    std::ranges::transform(rows, values.begin(), [&](Index i) { return numbers[i]; });
    return interpolated_quantile(values, share);
  };
  return {at(column.values, quantiles.first),
          at(column.type == ColumnType::interval ? column.upper : column.values, quantiles.second)};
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
    for (std::size_t g = 0; g < groups.size(); ++g)
      std::tie(lower[g], upper[g]) = bounds_of(column, groups[g], options.quantiles);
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

/// "'town' and 'year'".
std::string names_in_words(std::span<const Column> keys, std::string_view conjunction) {
  std::vector<std::string> names;
  for (const Column& key : keys) names.push_back(format_text("'{}'", key.name));
  return listed(names, conjunction);
}

void check(const Table& table, std::span<const Column> keys, const AggregateOptions& options) {
  constexpr int kMaxBins = 10'000;
  if (keys.empty()) throw InputError("no_groups", "there is no column to group the rows by");
  if (table.columns.empty() && !options.count)
    throw InputError("no_features",
                     message("there is no feature to aggregate besides {}", names_in_words(keys, "and")));
  const Column& key = keys.front();
  const auto check_size = [&](const Column& column) {
    check_column(column);
    if (column.size() != key.size()) {
      throw InputError("length_mismatch",
                       message("'{}' has {} rows, but the key has {}", column.name, column.size(), key.size()));
    }
  };
  std::ranges::for_each(keys, check_size);
  std::ranges::for_each(table.columns, check_size);
  std::ranges::for_each(table.annotations, check_size);
  if (table.truth) check_size(*table.truth);
  if (options.bins < 0 || options.bins > kMaxBins) {
    throw InputError("invalid_value",
                     message("{} must be from 1 to {}, not {}", option("bins"), kMaxBins, options.bins));
  }
  if (const auto [lower, upper] = options.quantiles; !(0 <= lower && lower <= upper && upper <= 1)) {
    throw InputError("invalid_value", message("{} must be two rising numbers from 0 to 1, not {} and {}",
                                              option("quantiles"), lower, upper));
  }
  if (options.count &&
      (find_named(table.columns, kCountName) != nullptr || find_named(table.annotations, kCountName) != nullptr)) {
    throw InputError("repeated_column",
                     message("{} adds a column '{}', and the table has one; rename it or leave it out", option("count"),
                             kCountName));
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
  return aggregate(table, std::span(&key, 1), options);
}

Table aggregate(const Table& table, std::span<const Column> keys, const AggregateOptions& options) {
  check(table, keys, options);
  Table objects{.rules = table.rules, .remarks = table.remarks};
  const std::vector<Rows> groups = groups_of(keys, objects.ids);
  if (groups.empty())
    throw InputError("no_groups", message("{} has no value to group the rows by", names_in_words(keys, "with")));
  Index unused = keys.front().size();
  for (const Rows& rows : groups) unused -= std::ssize(rows);
  if (unused > 0) {
    objects.remarks.warn("rows_without_group",
                         message("Left out {} with no {}.", count_of(unused, "row"), names_in_words(keys, "or")));
  }
  for (const Column& column : table.columns) objects.columns.push_back(summarise(column, groups, options));
  if (options.count) {
    std::vector<double> counts(groups.size());
    std::ranges::transform(groups, counts.begin(), [](const Rows& rows) { return static_cast<double>(rows.size()); });
    objects.columns.push_back({.name = std::string(kCountName), .values = std::move(counts)});
  }
  for (const Column& column : table.annotations) {
    objects.annotations.push_back(commonest(column, groups, objects.remarks));
  }
  if (table.truth) objects.truth = commonest(*table.truth, groups, objects.remarks);
  return objects;
}

}  // namespace coterie
