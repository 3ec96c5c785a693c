#include "coterie/steer/questions.h"

#include <algorithm>
#include <queue>
#include <set>

#include "coterie/base/parallel.h"
#include "coterie/ensemble/member.h"
#include "coterie/kernels/linear.h"
#include "coterie/validate/excerpt.h"

namespace coterie {
namespace {

constexpr Index kMinQuestions = 30;
constexpr Index kQuestionsPerCluster = 5;
constexpr Index kMaxCompared = 1000;
constexpr Index kMaxToldCompared = 400;
constexpr Index kMaxMembers = 24;
constexpr Index kMaxFeatures = 50;

/// For each two rows, the number of members that put them together.
Matrix<float> times_together(const Ensemble& members, std::span<const Index> rows) {
  std::vector<std::vector<Label>> by_member;
  for (const Index m : evenly_spaced(iota(members.size()), kMaxMembers)) {
    std::ranges::transform(rows, by_member.emplace_back(rows.size()).begin(),
                           [&](Index row) { return members[m][row]; });
  }
  Matrix<float> together(std::ssize(rows), std::ssize(rows));
  parallel_for(together.rows(), [&](Index i) {
    for (const std::vector<Label>& labels : by_member) {
      if (labels[i] == kNoLabel) continue;
      std::ranges::transform(
          labels, together.row(i), together.row(i).begin(),
          [own = labels[i]](Label other, float sum) { return sum + static_cast<float>(other == own); });
    }
  });
  return together;
}

/// Divides by (1 + d² / 2m)², where d is the distance of two rows and m the mean of d².
void discount_by_distance(Matrix<float>& resemblance, const Tiles& points) {
  const Index n = points.objects();
  Tiles products = Tiles::uninitialised(n, n);
  kernels::project(points, points.rows(iota(n)), products);
  std::vector<float> squares(n);
  for (Index i = 0; i < n; ++i) squares[i] = products(i, i);
  const auto distance = [&](Index i, Index j) {
    return std::max(0.0F, squares[i] + squares[j] - (2 * products(j, i)));
  };
  double total = 1e-30;
  for (Index i = 0; i < n; ++i) total += distance(i, (i + (n / 2)) % n) + distance(i, (i + (n / 3)) % n);
  const auto scale = static_cast<float>(static_cast<double>(n) / total);
  parallel_for(n, [&](Index i) {
    for (Index j = 0; j < n; ++j) {
      const float divisor = 1 + (scale * distance(i, j));
      resemblance(i, j) /= divisor * divisor;
    }
  });
}

/// Up to `count` of the first `open` rows, in the order in which they add most to the cover that the others give. The
/// gains only fall, so a stale gain is a bound (Minoux 1978).
std::vector<Index> greedy_cover(const Matrix<float>& resemblance, Index open, Index count) {
  std::vector<float> cover(open);
  const auto add = [&](Index i) {
    for (Index j = 0; j < open; ++j) cover[j] = std::max(cover[j], resemblance(i, j));
  };
  const auto gain_of = [&](Index i) {
    float gain = 0;
    for (Index j = 0; j < open; ++j) gain += std::max(0.0F, resemblance(i, j) - cover[j]);
    return std::pair(gain, -i);
  };
  for (Index i = open; i < resemblance.rows(); ++i) add(i);
  std::priority_queue<std::pair<float, Index>> gains;
  for (Index i = 0; i < open; ++i) gains.push(gain_of(i));
  std::vector<Index> chosen;
  while (std::ssize(chosen) < count && !gains.empty()) {
    const auto fresh = gain_of(-gains.top().second);
    gains.pop();
    if (gains.empty() || fresh >= gains.top()) {
      add(chosen.emplace_back(-fresh.second));
    } else {
      gains.push(fresh);
    }
  }
  return chosen;
}

}  // namespace

std::vector<Index> questions(const Ensemble& members, const Partition& partition, std::span<const Index> told,
                             const Objects* objects) {
  const Partition untold = told.empty() ? Partition() : Partition(without_labels_at(partition, told));
  std::vector<Index> candidates = excerpt_of(members, told.empty() ? partition : untold,
                                             std::max(2 * kQuestionsPerCluster, kMinQuestions / partition.k()));
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
  if (candidates.empty()) return {};
  std::vector<Index> rows = evenly_spaced(candidates, kMaxCompared);
  const Index open = std::ssize(rows);
  for (const Index row : evenly_spaced(told, kMaxToldCompared)) rows.push_back(row);

  Matrix<float> resemblance = times_together(members, rows);
  const Member* first = members[0].member().get();
  if (objects != nullptr && first != nullptr && !first->parameters.empty())
    discount_by_distance(resemblance, first_features(first->lens.of_rows(*objects, rows), kMaxFeatures));

  const Index wanted = std::max(kMinQuestions, kQuestionsPerCluster * partition.k());
  std::vector<Index> asked = greedy_cover(resemblance, open, wanted);
  std::vector<Index> counts(partition.k());
  for (Index& row : asked) ++counts[partition[row = rows[row]]];
  const std::set<Index> chosen(asked.begin(), asked.end());
  for (const Index row : candidates) {
    if (!chosen.contains(row) && counts[partition[row]]++ < kQuestionsPerCluster) asked.push_back(row);
  }
  return asked;
}

}  // namespace coterie
