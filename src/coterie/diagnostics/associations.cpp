#include "coterie/diagnostics/associations.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/data/column_types.h"
#include "coterie/data/free_text.h"
#include "coterie/explain/profiles.h"
#include "coterie/numeric/chi_squared.h"
#include "coterie/parse/read_column.h"
#include "coterie/validate/truth.h"

namespace coterie {
namespace {

/// Permutations stop at this many, or once so many have reached the observed statistic (Besag and Clifford 1991).
constexpr int kMaxPermutations = 1999;
constexpr int kEnoughExceedances = 50;

/// A larger table keeps the usual p-value, as permutations would cost more than the clustering.
constexpr Index kMaxObjectsToPermute = 10'000;

/// The objects that have both a value and a cluster, by rising value.
struct RankedLabels {
  std::vector<Label> labels;
  std::vector<Index> ends;    ///< Where each run of equal values ends.
  std::vector<double> sizes;  ///< Of the clusters, some of which may be empty.
  Index clusters = 0;         ///< Those that are not.

  template <class Value>
  RankedLabels(const Partition& partition, Value value_of) : sizes(partition.k()) {
    std::vector<std::pair<double, Label>> pairs;
    for (Index i = 0; i < partition.size(); ++i) {
      const double value = value_of(i);
      if (partition[i] != kNoLabel && !std::isnan(value)) pairs.emplace_back(value, partition[i]);
    }
    std::ranges::sort(pairs);
    for (Index i = 0; i < std::ssize(pairs); ++i) {
      labels.push_back(pairs[i].second);
      clusters += ++sizes[pairs[i].second] == 1 ? 1 : 0;
      if (i + 1 == std::ssize(pairs) || pairs[i + 1].first != pairs[i].first) ends.push_back(i + 1);
    }
  }

  [[nodiscard]] double count() const { return static_cast<double>(labels.size()); }
};

/// X² = n (Σ O² / (row total × column total) - 1), which needs only the cells that are not empty.
double pearson_statistic(const RankedLabels& objects) {
  std::vector<double> counts(objects.sizes.size());
  double sum = 0;
  Index begin = 0;
  for (const Index end : objects.ends) {
    const std::span<const Label> run = std::span(objects.labels).subspan(begin, end - begin);
    double of_run = 0;
    for (const Label c : run) ++counts[c];
    for (const Label c : run) of_run += counts[c] / objects.sizes[c];
    for (const Label c : run) counts[c] = 0;
    sum += of_run / static_cast<double>(run.size());
    begin = end;
  }
  return std::max(0.0, objects.count() * (sum - 1));
}

double least_expected_count(const RankedLabels& objects) {
  double cluster = objects.count();
  for (const double size : objects.sizes) cluster = size > 0 ? std::min(cluster, size) : cluster;
  Index category = objects.ends.front();
  for (std::size_t r = 1; r < objects.ends.size(); ++r) {
    category = std::min(category, objects.ends[r] - objects.ends[r - 1]);
  }
  return cluster * static_cast<double>(category) / objects.count();
}

double permutation_p_value(RankedLabels objects, double observed) {
  constexpr double kRounding = 1e-9;
  Random random(0);
  int exceedances = 0;
  for (int done = 1; done <= kMaxPermutations; ++done) {
    random.shuffle(objects.labels);
    exceedances += pearson_statistic(objects) >= observed - (kRounding * objects.count()) ? 1 : 0;
    if (exceedances == kEnoughExceedances) return static_cast<double>(exceedances) / done;
  }
  return (exceedances + 1.0) / (kMaxPermutations + 1);
}

Association chi_squared_test(const RankedLabels& objects) {
  const Index categories = std::ssize(objects.ends);
  Association found{.test = "chi-squared",
                    .statistic = pearson_statistic(objects),
                    .degrees_of_freedom = (categories - 1) * (objects.clusters - 1)};
  const auto smaller_side = static_cast<double>(std::min(categories, objects.clusters));
  found.effect = std::min(1.0, std::sqrt(found.statistic / (objects.count() * (smaller_side - 1))));
  // Where a cell expects less than one object, a single coincidence would look like overwhelming evidence.
  found.is_permuted = least_expected_count(objects) < 1 && std::ssize(objects.labels) <= kMaxObjectsToPermute;
  found.p_value = found.is_permuted ? permutation_p_value(objects, found.statistic)
                                    : chi_squared_tail(found.statistic, found.degrees_of_freedom);
  return found;
}

/// H = (n - 1) times the share of the variance of the mid-ranks that lies between the clusters.
Association kruskal_wallis_test(const RankedLabels& objects) {
  std::vector<double> sums(objects.sizes.size());
  double total = 0;
  Index begin = 0;
  for (const Index end : objects.ends) {
    const double centred_rank = (static_cast<double>(begin + end) - objects.count()) / 2;
    total += static_cast<double>(end - begin) * centred_rank * centred_rank;
    for (; begin < end; ++begin) sums[objects.labels[begin]] += centred_rank;
  }
  double between = 0;
  for (std::size_t c = 0; c < sums.size(); ++c) between += sums[c] * sums[c] / std::max(1.0, objects.sizes[c]);
  const double statistic = (objects.count() - 1) * between / total;
  return {.test = "kruskal-wallis",
          .effect = std::min(1.0, std::sqrt(between / total)),
          .p_value = chi_squared_tail(statistic, objects.clusters - 1),
          .statistic = statistic,
          .degrees_of_freedom = objects.clusters - 1};
}

std::optional<Association> test_annotation(const Column& column, const Partition& partition) {
  if (is_free_text(column)) return std::nullopt;
  const bool is_category = is_nominal(column.type);
  const Partition classes = is_category ? classes_of(column) : Partition();
  const RankedLabels objects(partition, [&](Index i) {
    if (!is_category) return cell_number(column, i);
    return classes[i] == kNoLabel ? std::nan("") : static_cast<double>(classes[i]);
  });
  if (objects.ends.size() < 2 || objects.clusters < 2) return std::nullopt;
  Association found = is_category ? chi_squared_test(objects) : kruskal_wallis_test(objects);
  found.name = column.name;
  found.objects = std::ssize(objects.labels);
  return found;
}

}  // namespace

std::vector<Association> associations(std::span<const Column> annotations, const Partition& partition) {
  std::vector<std::optional<Association>> tests(annotations.size());
  parallel_for(std::ssize(tests),
               [&](Index j) { tests[j] = test_annotation(as_annotation(annotations[j]), partition); });
  std::vector<Association> found;
  std::vector<double> p_values;
  for (std::optional<Association>& test : tests) {
    if (test) p_values.push_back(found.emplace_back(std::move(*test)).p_value);
  }
  const std::vector<double> adjusted = benjamini_hochberg(p_values);
  for (std::size_t j = 0; j < found.size(); ++j) found[j].p_adjusted = adjusted[j];
  std::ranges::stable_sort(found, {}, [](const Association& test) { return std::pair(test.p_value, -test.effect); });
  return found;
}

std::vector<double> benjamini_hochberg(std::span<const double> p_values) {
  std::vector<Index> order = iota(std::ssize(p_values));
  std::ranges::sort(order, {}, [&](Index j) { return p_values[j]; });
  std::vector<double> adjusted(p_values.size());
  double least = 1;
  for (Index rank = std::ssize(order); rank > 0; --rank) {
    const Index j = order[rank - 1];
    least = std::min(least, p_values[j] * (static_cast<double>(order.size()) / static_cast<double>(rank)));
    adjusted[j] = least;
  }
  return adjusted;
}

}  // namespace coterie
