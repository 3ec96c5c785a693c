#include "coterie/validate/profiles.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "coterie/base/parallel.h"

namespace coterie {
namespace {

/// The mean and the standard deviation of a histogram that is uniform inside its bins.
std::array<double, 2> moments_of(const std::vector<Bin>& bins) {
  double mean = 0;
  for (const Bin& bin : bins) mean += bin.weight * std::midpoint(bin.lower, bin.upper);
  double variance = 0;
  for (const auto& [lower, upper, weight] : bins) {
    variance += weight * (std::pow(std::midpoint(lower, upper) - mean, 2) + (std::pow(upper - lower, 2) / 12));
  }
  return {mean, std::sqrt(variance)};
}

/// Calls `use(level, weight)` for each level in a cell that is not missing.
template <class Use>
void for_each_level(const Column& column, Index row, Use use) {
  if (column.sets.empty()) return use(static_cast<Index>(column.values[row]), 1.0);
  for (const Share& share : column.sets[row]) use(share.level, share.weight);
}

/// A cell that is not made of levels, as a point in the plane.
std::array<double, 2> point_of(const Column& column, Index row, bool log) {
  if (column.type == ColumnType::histogram) return moments_of(column.histograms[row]);
  if (column.type == ColumnType::ordinal) return {column.values[row], 0};
  const auto scaled = [log](double x) { return log ? std::log1p(x) : x; };
  return {scaled(column.values[row]), column.type == ColumnType::interval ? scaled(column.upper[row]) : 0};
}

/// Reorders the values.
double quantile(std::vector<double>& values, double share) {
  const double position = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<Index>(position);
  std::nth_element(values.begin(), below, values.end());
  const double part = position - std::floor(position);
  return part == 0 ? *below : std::lerp(*below, *std::min_element(below + 1, values.end()), part);
}

void describe_numbers(std::vector<double> values, DescriptiveStatistics& description) {
  const auto n = static_cast<double>(values.size());
  description.mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
  double squares = 0;
  for (const double x : values) squares += (x - description.mean) * (x - description.mean);
  if (n > 1) description.deviation = std::sqrt(squares / (n - 1));
  description.least = *std::min_element(values.begin(), values.end());
  description.most = *std::max_element(values.begin(), values.end());
  description.lower_quartile = quantile(values, 0.25);
  description.median = quantile(values, 0.5);
  description.upper_quartile = quantile(values, 0.75);
}

DescriptiveStatistics describe(const Column& column, std::vector<Index> rows) {
  DescriptiveStatistics description;
  description.missing = static_cast<Index>(std::erase_if(rows, [&](Index i) { return column.is_missing(i); }));
  description.count = std::ssize(rows);
  const auto n = static_cast<double>(rows.size());
  if (is_qualitative(column)) {
    description.shares.resize(column.levels.size());
    for (const Index i : rows) {
      for_each_level(column, i, [&](Index level, double weight) { description.shares[level] += weight; });
    }
    for (double& share : description.shares) share /= n;
    return description;
  }
  if (rows.empty()) return description;
  std::vector<double> values(rows.size());
  std::transform(rows.begin(), rows.end(), values.begin(), [&](Index i) { return cell_number(column, i); });
  describe_numbers(std::move(values), description);
  if (column.type == ColumnType::numeric) return description;
  const bool is_interval = column.type == ColumnType::interval;
  double lower = 0;
  double upper = 0;
  for (const Index i : rows) {
    lower += is_interval ? column.values[i] : column.histograms[i].front().lower;
    upper += is_interval ? column.upper[i] : column.histograms[i].back().upper;
  }
  description.lower = lower / n;
  description.upper = upper / n;
  return description;
}

}  // namespace

bool is_qualitative(const Column& column) {
  return column.type != ColumnType::numeric && column.type != ColumnType::interval &&
         column.type != ColumnType::histogram;
}

double cell_number(const Column& column, Index row) {
  if (column.is_missing(row)) return DescriptiveStatistics::kNone;
  if (column.type == ColumnType::interval) return std::midpoint(column.values[row], column.upper[row]);
  if (column.type == ColumnType::histogram) return moments_of(column.histograms[row])[0];
  if (column.sets.empty()) return column.values[row];
  double number = 0;
  for (const Share& share : column.sets[row]) number += share.weight * std::sin(share.level + 1);
  return number;
}

double separation(const Column& column, std::span<const Label> labels, int k, bool log) {
  const bool by_level = is_qualitative(column) && column.type != ColumnType::ordinal;
  Matrix<double> sums(k, by_level ? std::ssize(column.levels) : 2);
  std::vector<double> counts(k);
  double squares = 0;
  double n = 0;
  std::array<double, 2> origin{};  // Sums are taken about the first point, so that a large offset cancels nothing.
  for (Index i = 0; i < std::ssize(labels); ++i) {
    if (labels[i] == kNoLabel || column.is_missing(i)) continue;
    const auto add = [&](Index part, double x) {
      sums(labels[i], part) += x;
      squares += x * x;
    };
    if (by_level) {
      for_each_level(column, i, add);
    } else {
      const std::array<double, 2> point = point_of(column, i, log);
      if (n == 0) origin = point;
      add(0, point[0] - origin[0]);
      add(1, point[1] - origin[1]);
    }
    ++counts[labels[i]];
    ++n;
  }
  double between = 0;
  double common = 0;
  for (Index part = 0; part < sums.columns(); ++part) {
    double sum = 0;
    for (Label c = 0; c < k; ++c) {
      sum += sums(c, part);
      between += counts[c] > 0 ? sums(c, part) * sums(c, part) / counts[c] : 0;
    }
    common += sum * sum / n;
  }
  const bool varies = squares - common > 1e-12 * squares;
  return varies ? std::clamp((between - common) / (squares - common), 0.0, 1.0) : 0;
}

std::vector<Profile> profiles(std::span<const Column> columns, const Partition& partition, bool log) {
  std::vector<std::vector<Index>> clusters(partition.k());
  std::vector<Index> all;
  for (Index i = 0; i < partition.size(); ++i) {
    if (partition[i] == kNoLabel) continue;
    clusters[partition[i]].push_back(i);
    all.push_back(i);
  }
  std::vector<Profile> found(columns.size());
  parallel_for("profiles", std::ssize(columns), [&](Index j) {
    found[j] = {
        &columns[j], separation(columns[j], partition.labels(), partition.k(), log), {}, describe(columns[j], all)};
    for (const std::vector<Index>& rows : clusters) found[j].clusters.push_back(describe(columns[j], rows));
  });
  std::stable_sort(found.begin(), found.end(),
                   [](const Profile& a, const Profile& b) { return a.separation > b.separation; });
  return found;
}

}  // namespace coterie
