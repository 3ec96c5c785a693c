// A rare group is far from the centres that suit a uniform sample. So every row is compared with such centres, the
// farthest are joined with the sample in one graph of nearest neighbours, and a community of them that hardly links to
// anything else is a group. The tails of common groups and scattered outliers form no such community.

#include "coterie/methods/auto/trial_rows.h"

#include <algorithm>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/cluster/landmarks.h"
#include "coterie/cluster/leiden.h"
#include "coterie/ensemble/view.h"
#include "coterie/methods/auto/trials.h"
#include "coterie/numeric/principal.h"

namespace coterie {
namespace {

constexpr Index kRowsPerCluster = 25;

/// Each row's squared distance to the nearest of the centres, where that is less than it was.
void update_distances(const Objects& objects, const View& view, const Matrix<float>& centres,
                      std::vector<float>& distances) {
  const Index block = 1 + ((1 << 10) / objects.features.features());
  parallel_blocks(objects.features.tiles(), block, [&](Index begin, Index end) {
    const Tiles data = view.of_tiles(objects, begin, end);
    const std::vector<Label> nearest = nearest_centres(data, centres);
    for (Index i = 0; i < data.objects(); ++i) {
      const float* lane = data.tile(i / Tiles::kWidth) + (i % Tiles::kWidth);
      float distance = 0;
      for (const float coordinate : centres.row(nearest[i])) {
        distance += (*lane - coordinate) * (*lane - coordinate);
        lane += Tiles::kWidth;
      }
      float& least = distances[(begin * Tiles::kWidth) + i];
      least = std::min(least, distance);
    }
  });
}

/// The rows of greatest distance, which then get a distance below 0 so that they are not taken again.
std::vector<Index> take_farthest(std::vector<float>& distances, Index count) {
  std::vector<float> sorted = distances;
  count = std::min(count, std::ssize(sorted));
  std::ranges::nth_element(sorted, sorted.begin() + count - 1, std::greater());
  std::vector<Index> rows;
  for (Index i = 0; i < std::ssize(distances) && std::ssize(rows) < count; ++i) {
    if (distances[i] < std::max(0.0F, sorted[count - 1])) continue;
    rows.push_back(i);
    distances[i] = -1;
  }
  return rows;
}

/// In a second round the first round's rows have centres too, so that the commoner of the rare groups hide no others.
std::vector<Index> far_rows(const Objects& objects, const View& view, const std::vector<Index>& uniform,
                            Random& random) {
  constexpr int kRounds = 2;
  constexpr int kCentres = 64;
  constexpr Index kRowsPerRound = 1500;
  std::vector<float> distances(objects.size(), std::numeric_limits<float>::infinity());
  for (const Index row : uniform) distances[row] = -1;
  std::vector<Index> far;
  for (int round = 0; round < kRounds; ++round) {
    const Tiles known = view.of_rows(objects, round == 0 ? uniform : far);
    update_distances(objects, view, lloyd(known, kmeans_plus_plus(known, kCentres, random, 1), 3).centres, distances);
    std::ranges::copy(take_farthest(distances, kRowsPerRound), std::back_inserter(far));
  }
  return far;
}

/// The well-separated communities among the rows, as positions in `rows`, ascending.
std::vector<std::vector<Index>> separate_groups(const Objects& objects, View view, const std::vector<Index>& rows,
                                                Random& random) {
  constexpr Index kDimensions = 48;
  constexpr Index kRowsForDirections = 600;
  constexpr Index kNeighbours = 9;
  constexpr double kMaxLeavingFraction = 0.02;
  Tiles data = view.of_rows(objects, rows);
  if (data.features() > kDimensions) {
    view.projection = principal_directions(data.rows(random.sample(data.objects(), kRowsForDirections)), kDimensions);
    data = view.of_rows(objects, rows);
  }
  const Matrix<Label> nearest = nearest_points(data, data, kNeighbours).points;
  const Partition communities = leiden(shared_neighbour_graph(nearest), 1, random);
  std::vector<std::vector<Index>> groups(communities.k());
  std::vector<double> leaving(communities.k());
  for (Index i = 0; i < data.objects(); ++i) {
    groups[communities[i]].push_back(i);
    for (const Label other : nearest.row(i)) leaving[communities[i]] += communities[other] != communities[i] ? 1 : 0;
  }
  for (Label c = 0; c < communities.k(); ++c) {
    if (leaving[c] > kMaxLeavingFraction * static_cast<double>(kNeighbours * std::ssize(groups[c]))) groups[c].clear();
  }
  return groups;
}

}  // namespace

Index max_trial_rows(const Plan& plan) { return std::max(5 * kManyRows / 4, kRowsPerCluster * plan.k.least); }

std::vector<Index> uniform_trial_rows(const Plan& plan, Index count) {
  if (count <= max_trial_rows(plan)) return iota(count);
  return Random(plan.seed).branch("trial rows").sample(count, 4 * max_trial_rows(plan) / 5);
}

std::vector<Index> trial_rows(const Plan& plan, const Objects& objects) {
  // A group needs more rows than a row has neighbours in the trials' graphs.
  constexpr Index kWantedRows = 30;
  std::vector<Index> rows = uniform_trial_rows(plan, objects.size());
  const Index uniform = std::ssize(rows);
  if (uniform == objects.size()) return rows;

  Random random = Random(plan.seed).branch("rare groups");
  View view;
  view.draw_donors(objects, random);
  std::vector<Index> seen = rows;
  std::ranges::copy(far_rows(objects, view, rows, random), std::back_inserter(seen));
  std::vector<std::vector<Index>> groups = separate_groups(objects, view, seen, random);
  const auto sampled = [&](const std::vector<Index>& group) {
    return std::ranges::lower_bound(group, uniform) - group.begin();
  };
  std::ranges::stable_sort(groups, {}, sampled);
  for (const std::vector<Index>& group : groups) {
    const Index wanted = std::min(kWantedRows - sampled(group), max_trial_rows(plan) - std::ssize(rows));
    if (wanted <= 0) continue;
    for (const Index i : random.sample(std::ssize(group) - sampled(group), wanted))
      rows.push_back(seen[group[sampled(group) + i]]);
  }
  return rows;
}

}  // namespace coterie
