#include "coterie/explain/traits.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/data/column_types.h"
#include "coterie/explain/profiles.h"
#include "coterie/explain/stratified_sample.h"

namespace coterie {
namespace {

constexpr std::size_t kMaxTraits = 3;
constexpr double kMinTraitStrength = 0.2;

/// The weight of each cluster's objects that have a value.
std::vector<double> weight_with_values(const Column& cells, const StratifiedSample& sample) {
  std::vector<double> weights(sample.clusters.size());
  for (Index i = 0; i < cells.size(); ++i) weights[sample.labels[i]] += cells.is_missing(i) ? 0 : sample.weights[i];
  return weights;
}

/// Each cluster's trait in a column of numbers, from the objects' ranks.
void find_number_traits(const Column& cells, const StratifiedSample& sample, std::span<const double> known,
                        std::span<Trait> traits) {
  std::vector<std::pair<double, Index>> sorted;
  sorted.reserve(cells.size());
  for (Index i = 0; i < cells.size(); ++i) {
    if (!cells.is_missing(i)) sorted.emplace_back(cell_number(cells, i), i);
  }
  std::ranges::sort(sorted);
  const double total = std::accumulate(known.begin(), known.end(), 0.0);
  // Ranks run from -1 to 1, and equal values share their mean rank.
  std::vector<double> ranks(known.size());
  std::vector<double> distances(known.size());
  double below = 0;
  for (std::size_t begin = 0, end = 0; begin < sorted.size(); begin = end) {
    double tied = 0;
    for (; end < sorted.size() && sorted[end].first == sorted[begin].first; ++end)
      tied += sample.weights[sorted[end].second];
    const double rank = (((2 * below) + tied) / total) - 1;
    for (const auto& [value, i] : std::span(sorted).subspan(begin, end - begin)) {
      ranks[sample.labels[i]] += sample.weights[i] * rank;
      distances[sample.labels[i]] += sample.weights[i] * std::abs(rank);
    }
    below += tied;
  }
  const double distance = std::accumulate(distances.begin(), distances.end(), 0.0);
  for (std::size_t c = 0; c < known.size(); ++c) {
    const double others = total - known[c];
    const double delta = ranks[c] / known[c] * total / others;
    // The same delta for the distance from the middle. It counts for less, since "high" and "low" say more.
    constexpr double kWorthOfMiddle = 0.7;
    const double middle =
        kWorthOfMiddle * std::min(1.0, 2 * (((distance - distances[c]) / others) - (distances[c] / known[c])));
    const Trait::Kind side = delta > 0 ? Trait::Kind::high : Trait::Kind::low;
    traits[c] = middle > std::abs(delta) ? Trait{.kind = Trait::Kind::middle, .strength = middle}
                                         : Trait{.kind = side, .strength = std::abs(delta)};
  }
}

/// The level, or of an ordinal column the run of levels, in which a cluster's `excess` over the others is greatest.
Trait best_levels(std::span<const double> excess, ColumnType type) {
  Trait best;
  Trait run{.kind = Trait::Kind::levels};
  for (Index level = 0; level < std::ssize(excess); ++level) {
    if (type != ColumnType::ordinal || run.strength <= 0) run = {.kind = Trait::Kind::levels, .first = level};
    run.last = level;
    run.strength += excess[level];
    if (run.strength > best.strength) best = run;
    if (type == ColumnType::set && -excess[level] > best.strength) {
      best = {.kind = Trait::Kind::lacking, .first = level, .last = level, .strength = -excess[level]};
    }
  }
  return best;
}

void find_level_traits(const Column& cells, const StratifiedSample& sample, std::span<Trait> traits) {
  const DescriptiveStatistics all = statistics_of(cells, iota(cells.size()), sample.weights);
  for (std::size_t c = 0; c < traits.size(); ++c) {
    DescriptiveStatistics part = statistics_of(cells, sample.clusters[c], sample.weights);
    for (std::size_t level = 0; level < all.shares.size(); ++level) {
      part.shares[level] = (part.shares[level] - all.shares[level]) * all.weight / (all.weight - part.weight);
    }
    traits[c] = best_levels(part.shares, cells.type);
  }
}

/// Sets one trait for each cluster, which may have no strength.
void find_column_traits(const Column& column, const StratifiedSample& sample, std::span<const double> cluster_weights,
                        std::span<Trait> traits) {
  const std::optional<Column> scale = as_ordinal(column);
  const Column cells = (scale ? *scale : column).select(sample.rows);
  const std::vector<double> known = weight_with_values(cells, sample);
  has_levels(cells.type) ? find_level_traits(cells, sample, traits) : find_number_traits(cells, sample, known, traits);
  const double total = std::accumulate(known.begin(), known.end(), 0.0);
  for (std::size_t c = 0; c < traits.size(); ++c) {
    // What most of a cluster did not answer cannot describe it, and there must be others to differ from.
    if (!(known[c] > cluster_weights[c] / 2 && total - known[c] > 1e-9 * total)) traits[c].strength = 0;
  }
}

}  // namespace

std::vector<std::vector<Trait>> find_traits(std::span<const Column> columns, const Partition& partition,
                                            std::span<const double> weights) {
  constexpr Index kSampledCells = 400'000;
  const Index k = partition.k();
  std::vector<std::vector<Trait>> chosen(k);
  if (columns.empty() || k < 2) return chosen;
  const StratifiedSample sample(partition, weights,
                                std::clamp<Index>(kSampledCells / (k * std::ssize(columns)), 50, 1000));
  std::vector<double> cluster_weights(k);
  for (std::size_t i = 0; i < sample.rows.size(); ++i) cluster_weights[sample.labels[i]] += sample.weights[i];

  Matrix<Trait> traits(std::ssize(columns), k);
  parallel_for(std::ssize(columns), [&](Index j) {
    find_column_traits(columns[j], sample, cluster_weights, traits.row(j));
    for (Trait& trait : traits.row(j)) trait.column = j;
  });
  // Rounding makes equal traits tie, so that the earlier column wins however the sums were taken.
  const auto order = [](const Trait& trait) { return std::pair(-std::round(1e9 * trait.strength), trait.column); };
  for (Label c = 0; c < k; ++c) {
    for (Index j = 0; j < traits.rows(); ++j) {
      if (!(traits(j, c).strength >= kMinTraitStrength)) continue;
      chosen[c].insert(std::ranges::upper_bound(chosen[c], order(traits(j, c)), {}, order), traits(j, c));
      chosen[c].resize(std::min(chosen[c].size(), kMaxTraits));
    }
  }
  return chosen;
}

}  // namespace coterie
