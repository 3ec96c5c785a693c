#include "coterie/explain/descriptions.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/base/prose.h"
#include "coterie/base/random.h"
#include "coterie/base/text.h"
#include "coterie/data/column_types.h"
#include "coterie/explain/stratified_sample.h"
#include "coterie/explain/traits.h"
#include "coterie/validate/profiles.h"

namespace coterie {
namespace {

/// A column that some sentence names, in the rows of the sample.
struct NamedColumn {
  Column cells;
  DescriptiveStatistics all;
  std::vector<DescriptiveStatistics> clusters;
};

/// Writes numbers to three significant digits of `size`, or more if it takes more to show a `difference`.
auto number_writer(double size, double difference) {
  const auto magnitude = [](double x) { return static_cast<int>(std::floor(std::log10(std::abs(x)))); };
  int decimals = size != 0 && std::isfinite(size) ? 2 - magnitude(size) : 0;
  if (std::abs(difference) > 1e-9 * std::abs(size)) decimals = std::max(decimals, 1 - magnitude(difference));
  return [decimals = std::max(decimals, 0)](double x) {
    if (decimals > 8 || std::abs(x) >= 1e15) return format_text("{:.3g}", x);
    std::string digits = format_text("{:.{}f}", std::abs(x), decimals);
    if (decimals > 0) digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.ends_with('.')) digits.pop_back();
    if (std::abs(x) >= 10'000) digits = with_commas(digits);
    return x < 0 && digits != "0" ? "-" + digits : digits;
  };
}

std::string number_trait_in_words(const Trait& trait, const NamedColumn& named, Label c, std::string_view overall) {
  const DescriptiveStatistics& part = named.clusters[c];
  const DescriptiveStatistics& all = named.all;
  const std::string& name = named.cells.name;
  const std::string_view side = trait.kind == Trait::Kind::high ? "high" : "low";
  if (named.cells.type == ColumnType::interval) {
    const auto number = number_writer(std::max(std::abs(part.lower), std::abs(part.upper)), all.deviation);
    return format_text("{} {} (on average {} to {} vs {} to {}{})", trait.kind == Trait::Kind::middle ? "medium" : side,
                       name, number(part.lower), number(part.upper), number(all.lower), number(all.upper), overall);
  }
  if (trait.kind == Trait::Kind::middle) {
    const auto number = number_writer(part.median, part.upper_quartile - part.lower_quartile);
    return format_text("medium {} (quartiles {} to {})", name, number(part.lower_quartile),
                       number(part.upper_quartile));
  }
  // Where most values are equal, as when most are 0, the medians show nothing.
  const bool by_median = trait.kind == Trait::Kind::high ? part.median > all.median : part.median < all.median;
  const double own = by_median ? part.median : part.mean;
  const double whole = by_median ? all.median : all.mean;
  const auto number = [&](double x) { return number_writer(x, own - whole)(x); };
  return format_text("{} {} ({} {} vs {}{})", side, name, by_median ? "median" : "mean", number(own), number(whole),
                     overall);
}

/// A level of more than one word is quoted, so that the sentence shows where it ends.
std::string level_in_words(const std::string& level) {
  return level.find(' ') == std::string::npos ? level : format_text("'{}'", level);
}

std::string level_trait_in_words(const Trait& trait, const NamedColumn& named, Label c, std::string_view overall) {
  const Column& column = named.cells;
  const auto percentage = [&](const DescriptiveStatistics& part) {
    const double share = std::accumulate(&part.shares[trait.first], &part.shares[trait.last] + 1, 0.0);
    return 100 * (trait.kind == Trait::Kind::lacking ? std::max(0.0, 1 - share) : share);
  };
  std::string levels = level_in_words(column.levels[trait.first]);
  if (trait.last > trait.first) {
    levels += (trait.last == trait.first + 1 ? " or " : " to ") + level_in_words(column.levels[trait.last]);
  }
  const std::string_view has = trait.kind == Trait::Kind::lacking ? "lacks" : "includes";
  return format_text("{} {} {} ({:.0f}% vs {:.0f}%{})", column.name, column.type == ColumnType::set ? has : "is",
                     levels, percentage(named.clusters[c]), percentage(named.all), overall);
}

std::string sentence_of(const std::vector<Trait>& traits, const std::map<Index, NamedColumn>& columns, Label c) {
  if (traits.empty()) return "No single feature sets it apart.";
  std::vector<std::string> parts;
  std::string_view overall = " overall";  // The first comparison says what all of them are with.
  for (const Trait& trait : traits) {
    const NamedColumn& named = columns.at(trait.column);
    const bool of_levels = has_levels(named.cells.type);
    std::string& part = parts.emplace_back(of_levels ? level_trait_in_words(trait, named, c, overall)
                                                     : number_trait_in_words(trait, named, c, overall));
    // A column's name keeps its own case.
    if (parts.size() == 1 && !of_levels) part[0] = static_cast<char>(part[0] - 'a' + 'A');
    if (trait.kind != Trait::Kind::middle || named.cells.type == ColumnType::interval) overall = "";
  }
  return listed(parts) + ".";
}

/// How far a cell lies from what is usual in a cluster: 0 at its median, and 1 for a missing value.
double distance_from_usual(const NamedColumn& named, Label c, Index i) {
  const Column& cells = named.cells;
  const DescriptiveStatistics& part = named.clusters[c];
  if (cells.is_missing(i) || part.weight == 0) return 1;
  if (!has_levels(cells.type)) return std::abs(cell_number(cells, i) - part.median) / named.all.deviation;
  if (!is_set(cells.type)) return 1 - part.shares[static_cast<Index>(cells.values[i])];
  double distance = std::accumulate(part.shares.begin(), part.shares.end(), 0.0);
  for (const auto& [level, weight] : cells.sets[i])
    distance += std::abs(weight - part.shares[level]) - part.shares[level];
  return distance / std::sqrt(static_cast<double>(part.shares.size()));
}

std::vector<Index> examples_of(const std::map<Index, NamedColumn>& columns, const StratifiedSample& sample,
                               std::span<const double> confidence, Label c) {
  constexpr Index kExamples = 3;
  constexpr Index kMaxCandidates = 1000;
  std::vector<std::pair<double, Index>> candidates;
  for (const Index i : Random(0).sample(std::ssize(sample.clusters[c]), kMaxCandidates)) {
    candidates.emplace_back(-confidence[sample.rows[sample.clusters[c][i]]], sample.clusters[c][i]);
  }
  std::ranges::sort(candidates);
  const double limit =
      candidates[std::min(std::max(std::ssize(candidates) / 2, kExamples), std::ssize(candidates)) - 1].first;
  std::erase_if(candidates, [&](const auto& candidate) { return candidate.first > limit; });
  for (auto& [distance, i] : candidates) {
    distance = 0;
    for (const auto& [j, named] : columns) distance += distance_from_usual(named, c, i);
  }
  std::ranges::stable_sort(candidates, {}, &std::pair<double, Index>::first);
  std::vector<Index> examples(std::min(kExamples, std::ssize(candidates)));
  for (std::size_t e = 0; e < examples.size(); ++e) examples[e] = sample.rows[candidates[e].second];
  return examples;
}

}  // namespace

Descriptions describe_clusters(std::span<const Column> columns, const Partition& partition,
                               std::span<const double> confidence, std::span<const double> weights) {
  constexpr Index kMaxRowsEach = 20'000;
  const std::vector<std::vector<Trait>> traits = find_traits(columns, partition, weights);
  const StratifiedSample sample(partition, weights, kMaxRowsEach);
  const bool is_whole = partition.k() == 0 || partition.cluster_sizes().front() <= kMaxRowsEach;
  // Without weights, quartiles need no sorting.
  const std::span<const double> sample_weights = weights.empty() && is_whole ? weights : sample.weights;

  std::map<Index, NamedColumn> named;
  std::vector<Index> used;
  for (const std::vector<Trait>& own : traits) {
    for (const Trait& trait : own) {
      if (named.try_emplace(trait.column).second) used.push_back(trait.column);
    }
  }
  parallel_for(std::ssize(used), [&](Index u) {
    const std::optional<Column> scale = as_ordinal(columns[used[u]]);
    auto& [cells, all, clusters] = named.at(used[u]);
    cells = (scale ? *scale : columns[used[u]]).select(sample.rows);
    all = statistics_of(cells, iota(cells.size()), sample_weights);
    for (const std::vector<Index>& rows : sample.clusters)
      clusters.push_back(statistics_of(cells, rows, sample_weights));
  });

  Descriptions descriptions;
  for (Label c = 0; c < partition.k(); ++c) {
    descriptions.sentences.push_back(columns.empty() || partition.k() == 1 ? "" : sentence_of(traits[c], named, c));
    descriptions.examples.push_back(examples_of(named, sample, confidence, c));
  }
  return descriptions;
}

}  // namespace coterie
