#include "coterie/explain/splits.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/words.h"
#include "coterie/data/weights.h"

namespace coterie {
namespace {

constexpr Index kMaxBins = 250;

/// Bins hold about equal numbers of rows, and equal values stay together.
BinnedInput binned_numbers(const Column& column, Split split) {
  const Numbers& values = split.of_upper_bound ? column.upper : column.values;
  std::vector<double> sorted;
  for (Index i = 0; i < column.size(); ++i) {
    if (!column.is_missing(i)) sorted.push_back(values[i]);
  }
  std::ranges::sort(sorted);
  BinnedInput input{.split = std::move(split)};
  const Index rows_each = (std::ssize(sorted) + kMaxBins - 1) / kMaxBins;
  for (auto first = sorted.begin(); first != sorted.end();) {
    input.least.push_back(*first);
    input.greatest.push_back(first[std::min(rows_each, sorted.end() - first) - 1]);
    first = std::upper_bound(first, sorted.end(), input.greatest.back());
  }
  input.count = std::ssize(input.least);
  for (Index i = 0; i < column.size(); ++i) {
    const Index bin = std::ranges::lower_bound(input.greatest, values[i]) - input.greatest.begin();
    input.bins.push_back(static_cast<std::uint8_t>(column.is_missing(i) ? input.count : bin));
  }
  return input;
}

/// SQL finds a level in the text of a set by LIKE, which would also find it inside another level.
bool is_part_of_another(const Column& column, Index level) {
  const std::string name = lowercase(column.levels[level]);
  return std::ranges::count_if(column.levels, [&](const std::string& other) {
           return lowercase(other).find(name) != std::string::npos;
         }) > 1;
}

/// The number with the fewest digits in the middle half between two values, or the lower of two neighbouring counts.
double round_number_between(double below, double above) {
  if (above - below == 1 && below == std::round(below)) return below;
  const double middle = std::midpoint(below, above);
  const int coarsest = static_cast<int>(std::ceil(std::log10(std::max(std::abs(below), std::abs(above)))));
  for (int digit = coarsest; digit > coarsest - 16; --digit) {
    const double power = std::pow(10.0, std::abs(digit));
    const double rounded = digit < 0 ? std::round(middle * power) / power : std::round(middle / power) * power;
    if (std::abs(rounded - middle) <= (above - below) / 4 && rounded < above) return rounded + 0.0;
  }
  return below;
}

/// The sum of the squared weights of the clusters over their total. Gini impurity times weight is the total less this.
double concentration(std::span<const double> clusters) {
  const double total = std::accumulate(clusters.begin(), clusters.end(), 0.0);
  return total > 0 ? std::inner_product(clusters.begin(), clusters.end(), clusters.begin(), 0.0) / total : 0;
}

/// The split that says yes to the first `taken` bins of `order`.
Split split_at(const BinnedInput& input, std::span<const Index> order, Index taken) {
  Split split = input.split;
  if (split.kind == Split::Kind::includes) return split;
  const Index last = order[taken - 1];
  const Index next = order[taken];
  if (split.kind != Split::Kind::one_of) {
    split.kind = last < next ? Split::Kind::at_most : Split::Kind::above;
    split.threshold = round_number_between(input.greatest[std::min(last, next)], input.least[std::max(last, next)]);
  } else if (input.is_ordered) {
    split.levels = iota(input.count);
    std::erase_if(split.levels, [&](Index level) { return last < next ? level > last : level < last; });
  } else {
    split.levels.assign(order.begin(), order.begin() + taken);
    std::ranges::sort(split.levels);
  }
  return split;
}

}  // namespace

bool can_split(const Column& column) {
  return column.type != ColumnType::weighted_set && column.type != ColumnType::histogram &&
         std::ssize(column.levels) <= kMaxBins;
}

std::vector<BinnedInput> binned_inputs(const Column& column, Index j) {
  if (column.type == ColumnType::numeric) return {binned_numbers(column, {.column = j})};
  if (column.type == ColumnType::interval)
    return {binned_numbers(column, {.column = j}), binned_numbers(column, {.column = j, .of_upper_bound = true})};
  std::vector<BinnedInput> inputs;
  if (column.type == ColumnType::set) {
    for (Index level = 0; level < std::ssize(column.levels); ++level) {
      if (is_part_of_another(column, level)) continue;
      BinnedInput& input = inputs.emplace_back(
          BinnedInput{.split = {.column = j, .kind = Split::Kind::includes, .levels = {level}}, .count = 2});
      for (Index i = 0; i < column.size(); ++i) input.bins.push_back(input.split.holds(column, i) ? 0 : 1);
    }
    return inputs;
  }
  BinnedInput& input = inputs.emplace_back(BinnedInput{.split = {.column = j, .kind = Split::Kind::one_of},
                                                       .is_ordered = column.type == ColumnType::ordinal,
                                                       .count = std::ssize(column.levels)});
  for (Index i = 0; i < column.size(); ++i) {
    input.bins.push_back(static_cast<std::uint8_t>(column.is_missing(i) ? input.count : std::lround(column.values[i])));
  }
  return inputs;
}

ScoredSplit best_split(const BinnedInput& input, std::span<const Index> rows, std::span<const Label> labels, int k,
                       std::span<const double> weights) {
  Matrix<double> table(input.count + 1, k);
  std::vector<double> in_bin(input.count + 1);
  std::vector<double> all(k);
  for (const Index i : rows) {
    const double weight = weight_of(weights, i);
    table(input.bins[i], labels[i]) += weight;
    in_bin[input.bins[i]] += weight;
    all[labels[i]] += weight;
  }
  std::vector<Index> order = iota(input.count);
  std::erase_if(order, [&](Index bin) { return in_bin[bin] == 0; });

  ScoredSplit best;
  const double before = concentration(all);
  const auto try_in_order = [&] {
    std::vector<double> yes(k);
    std::vector<double> no = all;
    Index best_taken = 0;
    for (Index taken = 1; taken < std::ssize(order); ++taken) {
      for (Label c = 0; c < k; ++c) {
        yes[c] += table(order[taken - 1], c);
        no[c] -= table(order[taken - 1], c);
      }
      const double gain = concentration(yes) + concentration(no) - before;
      if (gain <= best.gain + (1e-9 * before)) continue;
      best.gain = gain;
      best_taken = taken;
    }
    if (best_taken > 0) best.split = split_at(input, order, best_taken);
  };
  if (input.is_ordered) {
    try_in_order();
    // Missing values always get a no, so asking the other way round sends them to the other side.
    std::ranges::reverse(order);
    if (in_bin.back() > 0) try_in_order();
    return best;
  }
  constexpr Index kMainClusters = 8;
  std::vector<Index> clusters = iota(k);
  std::ranges::stable_sort(clusters, std::greater(), [&](Index c) { return all[c]; });
  for (const Index c : std::span(clusters).first(std::min<Index>(k, kMainClusters))) {
    std::ranges::stable_sort(order, std::greater(), [&](Index bin) { return table(bin, c) / in_bin[bin]; });
    try_in_order();
  }
  return best;
}

}  // namespace coterie
