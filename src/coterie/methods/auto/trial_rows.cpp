// A rare group is far from the centres that suit a uniform sample. So further centres are fitted, round by round, to
// the rows that are farthest from those so far, and each centre offers some of its rows. These are joined with the
// sample in one graph of nearest neighbours, and a community that hardly links to anything else is a group. The tails
// of common groups and scattered outliers form no such community.

#include "coterie/methods/auto/trial_rows.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_set>
#include <utility>

#include "coterie/base/parallel.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/cluster/leiden.h"
#include "coterie/cluster/neighbours.h"
#include "coterie/data/knowledge.h"
#include "coterie/ensemble/lens.h"
#include "coterie/kernels/linear.h"
#include "coterie/methods/auto/arrangement.h"
#include "coterie/methods/auto/tuning.h"
#include "coterie/numeric/principal.h"

namespace coterie {
namespace {

/// Each row's nearest centre so far, and its squared distance to that.
struct Cover {
  std::vector<Label> cells;
  std::vector<float> distances;
  Label centres = 0;

  explicit Cover(Index rows) : cells(rows), distances(rows, std::numeric_limits<float>::infinity()) {}

  /// Only these rows may move to the new centres. No rows stand for all.
  void add(const Objects& objects, const Lens& lens, std::vector<Index> rows, const Matrix<float>& added) {
    std::ranges::sort(rows);  // Rows of one tile share their cache lines.
    const Index block = Tiles::kWidth * (1 + ((1 << 10) / objects.features.features()));
    parallel_blocks(rows.empty() ? objects.size() : std::ssize(rows), block, [&](Index begin, Index end) {
      const Tiles data = rows.empty()
                             ? lens.of_tiles(objects, begin / Tiles::kWidth, (end + Tiles::kWidth - 1) / Tiles::kWidth)
                             : lens.of_rows(objects, std::span(rows).subspan(begin, end - begin));
      const std::vector<Label> nearest = nearest_centres(data, added);
      for (Index i = 0; i < data.objects(); ++i) {
        const float* lane = data.tile(i / Tiles::kWidth) + (i % Tiles::kWidth);
        float distance = 0;
        for (const float coordinate : added.row(nearest[i])) {
          distance += (*lane - coordinate) * (*lane - coordinate);
          lane += Tiles::kWidth;
        }
        const Index row = rows.empty() ? begin + i : rows[begin + i];
        if (distance < distances[row]) cells[row] = centres + nearest[i];
        distances[row] = std::min(distances[row], distance);
      }
    });
    centres += static_cast<Label>(added.rows());
  }

  /// Keeps about `count` of the rows, in their order. The limit is read from an evenly spaced part of them.
  void keep_farthest(std::vector<Index>& rows, Index count) const {
    constexpr Index kRowsForLimit = 20'000;
    std::vector<float> some;
    for (Index i = 0; i < std::ssize(rows); i += 1 + (std::ssize(rows) / kRowsForLimit))
      some.push_back(distances[rows[i]]);
    const auto limit = some.begin() + std::min(std::ssize(some) - 1, std::ssize(some) * count / std::ssize(rows));
    std::ranges::nth_element(some, limit, std::greater());
    std::erase_if(rows, [&](Index row) { return distances[row] <= *limit; });
  }
};

std::vector<Index> sample_of(std::span<const Index> rows, Index count, Random& random) {
  std::vector<Index> drawn = random.sample(std::ssize(rows), count);
  for (Index& i : drawn) i = rows[i];
  return drawn;
}

/// Rows outside the uniform sample: the farthest from all centres, and some of each centre that has few in the sample.
std::vector<Index> rows_of_rare_regions(const Objects& objects, const Lens& lens, const std::vector<Index>& all,
                                        const std::vector<Index>& uniform, Random& random) {
  constexpr int kRounds = 7;
  constexpr int kCentresPerRound = 40;
  constexpr Index kRowsToFit = 1000;
  constexpr double kLastRows = 400;
  Cover cover(objects.size());
  std::vector<Index> far = all;
  const double kept_fraction = std::pow(kLastRows / static_cast<double>(all.size()), 1.0 / kRounds);
  for (int round = 0; round < kRounds && !far.empty(); ++round) {
    const Tiles known = lens.of_rows(objects, sample_of(far, kRowsToFit, random));
    cover.add(objects, lens, round == 0 ? std::vector<Index>() : far,
              lloyd(known, kmeans_plus_plus(known, kCentresPerRound, random, 1), 3).centres);
    cover.keep_farthest(far, static_cast<Index>(kept_fraction * static_cast<double>(far.size())));
  }
  std::vector<Index> wanted(cover.centres, kTuning.rows_per_rare_group);
  for (const Index row : uniform) --wanted[cover.cells[row]];
  std::vector<std::vector<Index>> cells(cover.centres);
  for (const Index row : all) {
    if (wanted[cover.cells[row]] > 0) cells[cover.cells[row]].push_back(row);
  }
  for (Label c = 0; c < cover.centres; ++c) {
    if (wanted[c] > 0) std::ranges::copy(sample_of(cells[c], wanted[c], random), std::back_inserter(far));
  }
  std::unordered_set<Index> seen(uniform.begin(), uniform.end());
  std::erase_if(far, [&](Index row) { return !seen.insert(row).second; });
  return far;
}

/// The well-separated communities among the rows, as positions in `rows`, ascending.
std::vector<std::vector<Index>> separate_groups(const Objects& objects, const Lens& lens,
                                                const std::vector<Index>& rows, Random& random) {
  constexpr Index kDimensions = 72;
  constexpr Index kRowsForDirections = 600;
  constexpr Index kNeighbours = 9;
  Tiles data = lens.of_rows(objects, rows);
  // Among many features distances differ little, so even a clear group has some neighbours outside it.
  const double max_leaving_fraction = data.features() >= kTuning.wide ? 0.1 : 0.02;
  if (data.features() > kDimensions) {
    Tiles projected = Tiles::uninitialised(data.objects(), kDimensions);
    kernels::project(data,
                     principal_directions(data.rows(random.sample(data.objects(), kRowsForDirections)), kDimensions),
                     projected);
    data = std::move(projected);
  }
  const Matrix<Label> nearest = approximate_neighbours(data, kNeighbours);
  const Partition communities = leiden(shared_neighbour_graph(nearest), 1, random);
  std::vector<std::vector<Index>> groups(communities.k());
  std::vector<double> leaving(communities.k());
  for (Index i = 0; i < data.objects(); ++i) {
    groups[communities[i]].push_back(i);
    for (const Label other : nearest.row(i)) leaving[communities[i]] += communities[other] != communities[i] ? 1 : 0;
  }
  for (Label c = 0; c < communities.k(); ++c) {
    if (leaving[c] > max_leaving_fraction * static_cast<double>(kNeighbours * std::ssize(groups[c]))) groups[c].clear();
  }
  return groups;
}

/// Whether most of the rows equal another one in most features, and so are a few objects recorded again and again.
bool are_few_objects(const Tiles& group) {
  const auto are_twins = [&](Index i, Index j) {
    Index equal = 0;
    for (Index f = 0; f < group.features(); ++f) equal += group(i, f) == group(j, f) ? 1 : 0;
    return i != j && 2 * equal > group.features();
  };
  const std::vector<Index> rows = iota(group.objects());
  const Index with_twin = std::ranges::count_if(
      rows, [&](Index i) { return std::ranges::any_of(rows, [&](Index j) { return are_twins(i, j); }); });
  return 2 * with_twin > group.objects();
}

void add_rare_groups(std::vector<Index>& rows, const Objects& objects, const Arrangement& arrangement, Index max_rows,
                     Random& random) {
  Lens lens;
  for (const Index j : arrangement.columns) {
    for (const Index part : arrangement.parts[j])
      lens.features.push_back(objects.encoding.variables[j].first_feature + part);
  }
  const Index uniform = std::ssize(rows);
  std::vector<Index> seen = rows;
  std::ranges::copy(rows_of_rare_regions(objects, lens, arrangement.rows, rows, random), std::back_inserter(seen));
  std::vector<std::vector<Index>> groups = separate_groups(objects, lens, seen, random);
  const auto sampled = [&](const std::vector<Index>& group) {
    return std::ranges::lower_bound(group, uniform) - group.begin();
  };
  std::ranges::stable_sort(groups, {}, sampled);
  for (const std::vector<Index>& group : groups) {
    const Index wanted = std::min(kTuning.rows_per_rare_group - sampled(group), max_rows - std::ssize(rows));
    if (wanted <= 0 || group.empty()) continue;
    std::vector<Index> added = sample_of(std::span(group).subspan(sampled(group)), wanted, random);
    for (Index& row : added) row = seen[row];
    if (!are_few_objects(lens.of_rows(objects, added))) rows.insert(rows.end(), added.begin(), added.end());
  }
}

/// Up to `count` of the rows that something is known of, with the classes and the pairs taking turns.
std::vector<Index> known_rows(const Knowledge& knowledge, Index count, Random& random) {
  const KnownClasses known(knowledge);
  std::vector<Index> told = told_rows(knowledge);
  random.shuffle(told);
  std::vector<std::pair<Index, Index>> turns;
  std::vector<Index> sizes(known.count());
  for (const Index row : told) {
    if (known.count() > 0 && known.labels[row] != kNoLabel) turns.emplace_back(sizes[known.labels[row]]++, row);
  }
  for (Index p = 0; p < std::ssize(knowledge.pairs); ++p)
    turns.insert(turns.end(), {{p, knowledge.pairs[p].first}, {p, knowledge.pairs[p].second}});
  std::ranges::sort(turns);
  std::vector<Index> rows;
  for (const auto& [turn, row] : std::span(turns).first(std::min(count, std::ssize(turns)))) rows.push_back(row);
  return rows;
}

}  // namespace

Index max_trial_rows(const Plan& plan) { return std::max(kTuning.max_rows, kTuning.rows_per_cluster * plan.k.least); }

std::vector<Index> trial_rows(const Plan& plan, const Objects& objects) {
  const Index max_rows = max_trial_rows(plan);
  if (objects.size() <= max_rows) return iota(objects.size());
  const Arrangement arrangement =
      arrange(objects, iota(std::ssize(objects.table.columns)), plan.distance.feature_weights);
  Random random = Random(plan.seed).branch("trial rows");
  std::vector<Index> rows = arrangement.rows;
  if (std::ssize(rows) > max_rows) {
    rows = sample_of(arrangement.rows, 4 * max_rows / 5, random);
    add_rare_groups(rows, objects, arrangement, max_rows, random);
  }
  std::ranges::copy(known_rows(objects.table.known, max_rows / 3, random), std::back_inserter(rows));
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

}  // namespace coterie
