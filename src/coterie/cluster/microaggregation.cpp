#include "coterie/cluster/microaggregation.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <queue>
#include <utility>

#include "coterie/numeric/vectors.h"

namespace coterie {
namespace {

std::vector<float> mean_of_rows(const Matrix<float>& points, std::span<const Index> rows) {
  std::vector<float> mean(points.columns());
  for (const Index row : rows) add_multiple(mean, 1 / static_cast<float>(rows.size()), points.row(row));
  return mean;
}

std::vector<double> squared_distances_from_mean(const Matrix<float>& points, std::span<const Index> rows) {
  const std::vector<float> mean = mean_of_rows(points, rows);
  std::vector<float> offset;
  std::vector<double> squares;
  for (const Index row : rows) {
    offset = mean;
    add_multiple(offset, -1, points.row(row));
    squares.push_back(dot(offset, offset));
  }
  return squares;
}

double scatter_of_rows(const Matrix<float>& points, std::span<const Index> rows) {
  const std::vector<double> squares = squared_distances_from_mean(points, rows);
  return std::accumulate(squares.begin(), squares.end(), 0.0);
}

/// Sorts the rows along an axis, and gives the cut with the largest sum of squares between its two sides.
Index cut_along(const Matrix<float>& points, std::span<const float> axis, std::vector<Index>& rows) {
  const Index n = std::ssize(rows);
  std::vector<std::pair<float, Index>> places(n);
  double total = 0;
  for (Index i = 0; i < n; ++i) {
    places[i] = {dot(points.row(rows[i]), axis), rows[i]};
    total += places[i].first;
  }
  std::ranges::sort(places);
  std::ranges::transform(places, rows.begin(), &std::pair<float, Index>::second);
  Index best = n / 2;
  double best_gain = 0;
  double below = 0;
  for (Index cut = 1; cut <= n - kMinGroup; ++cut) {
    below += places[cut - 1].first - (total / static_cast<double>(n));
    const double gain = below * below / static_cast<double>(cut * (n - cut));
    if (cut < kMinGroup || gain <= best_gain) continue;
    best = cut;
    best_gain = gain;
  }
  return best;
}

/// Reorders the rows so that one side of the cut comes first, and gives its size. The first axis runs through a random
/// row, and the second joins the means of the sides that the first gave.
Index bisect(const Matrix<float>& points, std::vector<Index>& rows, Random& random) {
  std::vector<float> axis = mean_of_rows(points, rows);
  add_multiple(axis, -1, points.row(rows[random.below(std::ssize(rows))]));
  normalise(axis);
  const Index cut = cut_along(points, axis, rows);
  axis = mean_of_rows(points, std::span(rows).first(cut));
  add_multiple(axis, -1, mean_of_rows(points, std::span(rows).subspan(cut)));
  normalise(axis);
  return cut_along(points, axis, rows);
}

}  // namespace

RowGroups groups_by_label(std::span<const Label> labels) {
  RowGroups groups;
  for (Index i = 0; i < std::ssize(labels); ++i) {
    if (labels[i] == kNoLabel) continue;
    if (labels[i] >= std::ssize(groups)) groups.resize(labels[i] + 1);
    groups[labels[i]].push_back(i);
  }
  std::erase(groups, std::vector<Index>());
  return groups;
}

Label commonest_label(std::span<const Index> rows, std::span<const Label> labels) {
  std::map<Label, Index> counts;
  for (const Index row : rows) {
    if (labels[row] != kNoLabel) ++counts[labels[row]];
  }
  return counts.empty() ? kNoLabel
                        : std::ranges::max_element(counts, {}, &std::pair<const Label, Index>::second)->first;
}

RowGroups split_groups(const Matrix<float>& points, RowGroups groups, Index max_groups, Random& random) {
  std::priority_queue<std::pair<double, Index>> most_scattered;
  const auto offer = [&](Index g) {
    const double scatter = std::ssize(groups[g]) < 2 * kMinGroup ? 0 : scatter_of_rows(points, groups[g]);
    if (scatter > 0) most_scattered.emplace(scatter, g);
  };
  for (Index g = 0; g < std::ssize(groups) && std::ssize(groups) < max_groups; ++g) offer(g);
  while (std::ssize(groups) < max_groups && !most_scattered.empty()) {
    const Index g = most_scattered.top().second;
    most_scattered.pop();
    const Index cut = bisect(points, groups[g], random);
    std::vector<Index> far_side(groups[g].begin() + cut, groups[g].end());
    groups[g].resize(cut);
    groups.push_back(std::move(far_side));
    offer(g);
    offer(std::ssize(groups) - 1);
  }
  return groups;
}

RowGroups without_gross_rows(const Matrix<float>& points, RowGroups groups) {
  for (std::vector<Index>& rows : groups) {
    if (std::ssize(rows) <= kMinGroup) continue;
    const std::vector<double> squares = squared_distances_from_mean(points, rows);
    const auto farthest = std::ranges::max_element(squares);
    // At a distance d from the mean, it moves that by d / others, and adds d squared (1 + 1 / others) to the scatter.
    const auto others = static_cast<double>(rows.size() - 1);
    const double scatter = std::accumulate(squares.begin(), squares.end(), 0.0) - (*farthest * (1 + (1 / others)));
    if (*farthest / others > scatter) rows.erase(rows.begin() + (farthest - squares.begin()));
  }
  return groups;
}

double rounded_mean(double mean, double deviation, double count) {
  if (!(deviation > 0)) return mean;
  const double step = std::exp2(std::ilogb(4 * deviation / count));
  // The grid avoids whole numbers, so that a mean of counts is not taken for a row.
  constexpr double kOffset = 1.0 / 3;
  return step * (std::round((mean / step) - kOffset) + kOffset);
}

GroupMoments group_moments(const Matrix<float>& points, const RowGroups& groups) {
  GroupMoments moments{{std::ssize(groups), points.columns()}, {std::ssize(groups), points.columns()}};
  for (Index g = 0; g < std::ssize(groups); ++g) {
    const std::span<double> means = moments.means.row(g);
    const std::span<double> deviations = moments.deviations.row(g);
    const auto count = static_cast<double>(groups[g].size());
    for (const Index row : groups[g]) {
      for (Index f = 0; f < points.columns(); ++f) means[f] += points(row, f);
    }
    for (double& mean : means) mean /= count;
    for (const Index row : groups[g]) {
      for (Index f = 0; f < points.columns(); ++f)
        deviations[f] += (points(row, f) - means[f]) * (points(row, f) - means[f]);
    }
    for (double& deviation : deviations) deviation = std::sqrt(deviation / count);
  }
  return moments;
}

Matrix<float> rounded_means(const Matrix<float>& points, const RowGroups& groups) {
  const auto [means, deviations] = group_moments(points, groups);
  Matrix<float> rounded(means.rows(), means.columns());
  for (Index g = 0; g < means.rows(); ++g) {
    const auto count = static_cast<double>(groups[g].size());
    for (Index f = 0; f < means.columns(); ++f)
      rounded(g, f) = static_cast<float>(rounded_mean(means(g, f), deviations(g, f), count));
  }
  return rounded;
}

}  // namespace coterie
