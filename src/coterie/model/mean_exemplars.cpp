#include "coterie/model/mean_exemplars.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/named.h"
#include "coterie/distance/terms/kinds.h"
#include "coterie/numeric/vectors.h"

namespace coterie {
namespace {

/// The rounded mean of each group. It is missing where too few of the group's rows have a value.
Numbers means_of_numbers(const Numbers& numbers, const RowGroups& groups) {
  if (numbers.size() == 0) return {};
  std::vector<double> means;
  std::vector<double> values;
  for (const std::vector<Index>& rows : groups) {
    values.clear();
    for (const Index row : rows) {
      if (!std::isnan(numbers[row])) values.push_back(numbers[row]);
    }
    const auto count = static_cast<double>(values.size());
    double mean = 0;
    double variance = 0;
    for (const double x : values) mean += x / count;
    for (const double x : values) variance += (x - mean) * (x - mean) / count;
    means.push_back(std::ssize(values) < kMinWholeCluster ? NAN : rounded_mean(mean, std::sqrt(variance), count));
  }
  return means;
}

Column means_of_column(const Column& column, const RowGroups& groups) {
  Column means = column.select({});
  if (!has_bounds(column)) {
    if (column.type == ColumnType::categorical) means.values = std::vector<double>(groups.size(), NAN);
    if (!column.sets.empty()) means.sets.resize(groups.size());
    if (!column.histograms.empty()) means.histograms.resize(groups.size());
    return means;
  }
  const Numbers found = means_of_numbers(column.values, groups);
  means.upper = means_of_numbers(column.upper, groups);
  // Rounding must not turn an interval round, or take a rank off its scale.
  std::vector<double> values(groups.size());
  for (Index g = 0; g < found.size(); ++g) {
    values[g] = column.type == ColumnType::interval ? std::min(found[g], means.upper[g])
                : column.type == ColumnType::ordinal
                    ? std::clamp(found[g], 0.0, static_cast<double>(column.levels.size()) - 1)
                    : found[g];
  }
  means.values = std::move(values);
  return means;
}

}  // namespace

void MeanExemplars::draw_groupings(const Metric& metric) {
  constexpr Index kMaxGroups = 600;
  constexpr Index kMaxGroupings = 5;
  constexpr Index kMaxValues = 250'000;
  Matrix<float> points = sample_.completed.features.rows(iota(sample_.completed.size()));
  // Under a correlation or a cosine, rows are alike if they point the same way.
  if (const DistanceKind& kind = distance_kind(metric.name); kind.prepare == prepare_angles) {
    for (Index i = 0; i < points.rows(); ++i) {
      if (kind.has(DistanceKind::kCentred)) centre(points.row(i));
      normalise(points.row(i));
    }
  }
  do {
    const RowGroups groups = split_groups(points, groups_by_label(sample_.clusters), kMaxGroups, random_);
    groups_.insert(groups_.end(), groups.begin(), groups.end());
    starts_.push_back(std::ssize(groups_));
  } while (std::ssize(starts_) <= kMaxGroupings && (std::ssize(groups_) + starts_[1]) * points.columns() <= kMaxValues);
}

Member MeanExemplars::summarised(Member member, std::span<const Label> labels) {
  if (groups_.empty()) draw_groupings(*member.proximities->front().metric);
  const Index grouping = turn_++ % (std::ssize(starts_) - 1);
  member.sums_exemplars = false;
  member.exemplars.clear();
  member.exemplar_labels.clear();
  for (Index g = starts_[grouping]; g < starts_[grouping + 1]; ++g) {
    const Label label = commonest_label(groups_[g], labels);
    if (label == kNoLabel) continue;
    member.exemplars.push_back(g);
    member.exemplar_labels.push_back(label);
  }
  if (member.exemplars.empty()) {
    member.exemplars = {0};
    member.exemplar_labels = {0};
  }
  return member;
}

Table MeanExemplars::table() const {
  if (groups_.empty()) return {};
  const Table scaled = sample_.objects.encoding.scaled(sample_.objects.table);
  Table means{.rules = scaled.rules};
  for (const Column& column : scaled.columns) means.columns.push_back(means_of_column(column, groups_));
  // A rule must not keep the name of a rare category either.
  for (Rule& rule : means.rules) {
    for (Rule::Values* side : {&rule.premise, &rule.conclusion}) {
      const Column* column = find_named(means.columns, side->column);
      for (std::string& level : side->levels) {
        if (column == nullptr || std::ranges::count(column->levels, level) == 0) level.clear();
      }
    }
  }
  return means;
}

}  // namespace coterie
