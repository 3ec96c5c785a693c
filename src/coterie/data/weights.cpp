#include "coterie/data/weights.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/message.h"

namespace coterie {
namespace {

double total_weight(std::span<const double> weights) { return std::accumulate(weights.begin(), weights.end(), 0.0); }

}  // namespace

void check_weights(const Table& table) {
  constexpr double kMaxWeight = 1e100;
  const std::vector<double>& weights = table.weights;
  if (weights.empty()) return;
  if (std::ssize(weights) != table.rows()) {
    throw InputError("length_mismatch", message("there are {} for {}", count_of(std::ssize(weights), "weight"),
                                                count_of(table.rows(), "row")));
  }
  for (Index i = 0; i < table.rows(); ++i) {
    if (weights[i] >= 0 && weights[i] <= kMaxWeight) continue;
    throw InputError(
        "invalid_weights",
        message("the weight{} in row {} is {}; give each row a finite weight, which is 0 if it should not count",
                table.weights_name.empty() ? "" : format_text(" '{}'", table.weights_name), table.row(i),
                std::isnan(weights[i]) ? "missing" : format_text("{}", weights[i])));
  }
  if (total_weight(weights) == 0) throw InputError("invalid_weights", "every weight is zero, so no row counts");
}

void reject_stray_weights(const Table& table) {
  constexpr Index kRowsPerStray = 20;
  std::vector<double> sorted = table.weights;
  const Index most = std::ssize(sorted) / kRowsPerStray;
  if (most == 0) return;
  std::ranges::partial_sort(sorted, sorted.begin() + most + 1, std::greater());
  // Whole weights may count the copies of a row, of which one can rightly be far the commonest.
  const bool are_counts = std::ranges::all_of(sorted, [](double weight) { return weight == std::floor(weight); });
  const double min_ratio = are_counts ? 1000 : 20;
  const double total = total_weight(sorted);
  double heavy = 0;
  for (Index i = 0; i < most && sorted[i + 1] > 0; ++i) {
    heavy += sorted[i];
    if (sorted[i] < min_ratio * sorted[i + 1] || heavy < total / 5) continue;
    const Index row = std::ranges::max_element(table.weights) - table.weights.begin();
    throw InputError(
        "stray_weight",
        message("the weight in row {} is {}, where nearly all are at most {}, so that row would decide the "
                "clusters; correct it or, if it is meant, use {}",
                table.row(row), sorted[0], sorted[i + 1], option("as_is")));
  }
}

std::vector<double> relative_weights(std::vector<double> weights) {
  if (std::ranges::adjacent_find(weights, std::not_equal_to()) == weights.end()) return {};
  const double mean = total_weight(weights) / static_cast<double>(weights.size());
  for (double& weight : weights) weight /= mean;
  return weights;
}

std::vector<Index> rows_by_weight(std::span<const double> weights, Index count, Random& random) {
  const double total = total_weight(weights);
  // A sample of a table may have caught only rows of weight 0.
  if (total == 0) return random.sample(std::ssize(weights), count);
  std::vector<Index> order = iota(std::ssize(weights));
  std::erase_if(order, [&](Index i) { return weights[i] == 0; });
  random.shuffle(order);
  std::vector<Index> times(weights.size());
  double reached = random.uniform();
  Index drawn = 0;
  for (const Index i : order) {
    reached += weights[i] / total * static_cast<double>(count);
    times[i] = (i == order.back() ? count : std::min(count, static_cast<Index>(reached))) - drawn;
    drawn += times[i];
  }
  std::vector<Index> rows;
  rows.reserve(count);
  for (Index i = 0; i < std::ssize(times); ++i) rows.insert(rows.end(), times[i], i);
  return rows;
}

std::vector<Index> weighted_rows(std::span<const double> weights, Random& random) {
  constexpr Index kMaxGrowth = 4;
  constexpr Index kMaxGrownRows = 2000;
  const Index rows = std::ssize(weights);
  const double total = total_weight(weights);
  double lightest = total;
  for (const double weight : weights) lightest = weight > 0 ? std::min(lightest, weight) : lightest;
  const auto allowed = static_cast<double>(std::max(rows, std::min(kMaxGrowth * rows, kMaxGrownRows)));
  const Index count = total > 0 ? std::llround(std::min(total / lightest, allowed)) : rows;
  return rows_by_weight(weights, std::max(count, rows), random);
}

std::vector<Index> weighted_rows(std::span<const double> weights, std::span<const Index> among, Random& random) {
  std::vector<double> own(among.size());
  std::ranges::transform(among, own.begin(), [&](Index row) { return weights[row]; });
  std::vector<Index> rows = weighted_rows(own, random);
  for (Index& row : rows) row = among[row];
  return rows;
}

std::vector<Index> draw_rows(const Table& table, Index count, Random& random) {
  if (table.weights.empty()) return random.sample(table.rows(), count);
  return rows_by_weight(table.weights, std::min(count, table.rows()), random);
}

std::vector<double> cluster_shares(const Partition& partition, std::span<const double> weights) {
  std::vector<double> shares(partition.k());
  for (Index i = 0; i < partition.size(); ++i) {
    if (partition[i] != kNoLabel) shares[partition[i]] += weight_of(weights, i);
  }
  const double total = total_weight(shares);
  for (double& share : shares) share = total > 0 ? share / total : 0;
  return shares;
}

double effective_rows(std::span<const double> weights) {
  const double total = total_weight(weights);
  double squares = 0;
  for (const double weight : weights) squares += (weight / total) * (weight / total);
  return 1 / squares;
}

}  // namespace coterie
