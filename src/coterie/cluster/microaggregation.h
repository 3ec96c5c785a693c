#pragma once

// Microaggregation: similar rows are put in small groups, and the means of the
// groups stand in for them. This is the form in which a model remembers where its training rows lay.

#include <span>
#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/base/partition.h"
#include "coterie/base/random.h"

namespace coterie {

/// A mean that is stored covers at least so many rows, or else a whole cluster of at least `kMinWholeCluster`.
inline constexpr Index kMinGroup = 5;
inline constexpr Index kMinWholeCluster = 3;

using RowGroups = std::vector<std::vector<Index>>;

/// The rows that have each label, in the order of the labels. No group is empty.
[[nodiscard]] RowGroups groups_by_label(std::span<const Label> labels);

/// The label that most of the rows have, or kNoLabel if none has any.
[[nodiscard]] Label commonest_label(std::span<const Index> rows, std::span<const Label> labels);

/// Cuts the most scattered group in two, until there are `max_groups` or no cut leaves `kMinGroup` rows on both sides.
/// A cut is a step of 2-means. O(N d log(max_groups)) if the cuts are even.
[[nodiscard]] RowGroups split_groups(const Matrix<float>& points, RowGroups groups, Index max_groups, Random& random);

/// Drops each group's farthest row if that alone moves the mean by more than the others' spread, and `kMinGroup`
/// remain. Such a mean would stand for none of the rows.
[[nodiscard]] RowGroups without_gross_rows(const Matrix<float>& points, RowGroups groups);

/// Rounds a mean of so many values, which have this standard deviation, so coarsely that one value's part in it is
/// lost. Two exact means whose groups differ by one row would give that row away. The error is at most
/// 2 deviation / count, which is less than the mean's standard error.
[[nodiscard]] double rounded_mean(double mean, double deviation, double count);

/// The mean and the standard deviation of each feature in each group.
struct GroupMoments {
  Matrix<double> means;
  Matrix<double> deviations;
};
[[nodiscard]] GroupMoments group_moments(const Matrix<float>& points, const RowGroups& groups);

/// The `rounded_mean` of each feature in each group.
[[nodiscard]] Matrix<float> rounded_means(const Matrix<float>& points, const RowGroups& groups);

}  // namespace coterie
