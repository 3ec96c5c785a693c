#include "coterie/diagnostics/dominant_features.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/prose.h"
#include "coterie/base/random.h"
#include "coterie/base/words.h"
#include "coterie/diagnostics/labelled_sample.h"
#include "coterie/explain/profiles.h"

namespace coterie {
namespace {

constexpr Index kColumnsChecked = 5;

/// Below this, the other columns' ratios of between- to within-cluster variance add up to little: one column
/// reaches it when two equal clusters lie 2.4 standard deviations apart, and so overlap by a fifth.
constexpr double kWeakVarianceRatio = 1.5;

/// The share of the total variance at which one column outweighs the rest.
constexpr double kDominantVarianceShare = 0.95;

/// The ratio of between- to within-cluster variance in the sample's cells of a column, less what chance gives.
double variance_ratio(const Column& cells, const LabelledSample& sample, bool log = false) {
  const double chance = (sample.k - 1.0) / std::max(1.0, static_cast<double>(sample.rows.size()) - sample.k - 2);
  const double share = separation(cells, sample.labels, sample.k, log);
  return share == 0 ? 0 : (share / std::max(1 - share, 1e-6)) - chance;
}

std::vector<double> variance_ratios(const Table& table, const LabelledSample& sample) {
  std::vector<double> ratios(table.columns.size());
  parallel_blocks(std::ssize(ratios), 64, [&](Index begin, Index end) {
    for (Index j = begin; j < end; ++j) ratios[j] = variance_ratio(table.columns[j].select(sample.rows), sample);
  });
  return ratios;
}

double share_of_variance(const Encoding& encoding, Index column) {
  const auto variance = [](const Encoding::Variable& v) { return std::pow(v.deviation * v.factor, 2); };
  double total = 0;
  for (const Encoding::Variable& variable : encoding.variables) total += variance(variable);
  return variance(encoding.variables[column]) / total;
}

/// A category, or a number with just two values: a flag.
bool is_category_or_flag(const Column& column, const LabelledSample& sample) {
  if (column.type != ColumnType::numeric) return is_qualitative(column);
  std::set<double> values;
  for (std::size_t i = 0; i < sample.rows.size() && values.size() <= 2; ++i) {
    if (!column.is_missing(sample.rows[i])) values.insert(column.values[sample.rows[i]]);
  }
  return values.size() <= 2;
}

/// Warns if the clusters are the combinations of some categories or flags, and the measurements hardly count.
void check_combinations(const Table& table, const LabelledSample& sample, const std::vector<double>& ratios,
                        Remarks& remarks) {
  constexpr double kNearlyConstant = 9;  // A separation of 0.9.
  std::vector<const Column*> separating;
  std::vector<std::string> names;
  std::size_t partly_separating = 0;
  bool has_measurement = false;
  for (std::size_t j = 0; j < ratios.size(); ++j) {
    const Column& column = table.columns[j];
    if (!is_category_or_flag(column, sample)) {
      if (ratios[j] >= 1) return;
      has_measurement = true;
    } else if (ratios[j] >= kNearlyConstant) {
      separating.push_back(&column);
      names.push_back(format_text("'{}'", column.name));
    } else if (ratios[j] >= 1) {
      ++partly_separating;
    }
  }
  // Where many more flags agree in part, the clusters are latent classes behind them all.
  if (!has_measurement || separating.size() < 2 || partly_separating > separating.size()) return;
  const auto combination = [&](Index i) {
    std::uint64_t hash = 0;
    for (const Column* column : separating) {
      if (column->is_missing(sample.rows[i])) return std::nan("");
      hash = Random::extended(hash, std::bit_cast<std::uint64_t>(cell_number(*column, sample.rows[i]) + 0.0));
    }
    return static_cast<double>(hash);
  };
  if (runs_statistic(sample, combination) < 0.5) return;
  const bool are_flags = std::ranges::none_of(separating, [](const Column* column) { return is_qualitative(*column); });
  constexpr std::size_t kMaxNamed = 8;
  remarks.warn("clusters_follow_categories",
               message("The clusters largely mirror combinations of the {} {}, and no measurement separates them "
                       "well. To look for other clusters, leave those columns out with {}.",
                       are_flags ? "flags" : "categories",
                       names.size() <= kMaxNamed ? listed(names) : first_few(names, kMaxNamed), option("ignore")));
}

/// The sum of those ratios for the logarithms of the numeric columns other than `except`. A long tail can hide large
/// differences between the clusters, as it does in counts and in amounts of money.
double ratio_of_logarithms(const Table& table, const LabelledSample& sample, Index except) {
  double total = 0;
  for (Index j = 0; j < std::ssize(table.columns); ++j) {
    const Column& column = table.columns[j];
    if (j == except || column.type != ColumnType::numeric) continue;
    const auto is_negative = [&](Index row) { return column.values[row] < 0; };
    if (std::ranges::none_of(sample.rows, is_negative))
      total += variance_ratio(column.select(sample.rows), sample, true);
  }
  return total;
}

void check_columns(const Objects& objects, const LabelledSample& sample, Remarks& remarks) {
  const std::vector<double> ratios = variance_ratios(objects.table, sample);
  const double total = std::accumulate(ratios.begin(), ratios.end(), 0.0);
  std::vector<Index> strongest = iota(std::ssize(ratios));
  std::stable_sort(strongest.begin(), strongest.end(), [&](Index a, Index b) { return ratios[a] > ratios[b]; });
  strongest.resize(std::min(kColumnsChecked, std::ssize(strongest)));
  for (const Index j : strongest) {
    const Column& column = objects.table.columns[j];
    const double share = share_of_variance(objects.encoding, j);
    const bool dominates = objects.encoding.scale == Scale::none && share > kDominantVarianceShare;
    const double others = total - ratios[j];
    // A number can also tell a core from the shell around it, which is a real shape.
    const bool stands_out = is_category_or_flag(column, sample) || ratios[j] > std::max(1.0, 3 * others);
    if (!dominates && !(stands_out && others < kWeakVarianceRatio)) continue;
    if (runs_statistic(sample, [&](Index i) { return cell_number(column, sample.rows[i]); }) < kNearlyEqual) continue;
    if (!dominates && ratio_of_logarithms(objects.table, sample, j) >= kWeakVarianceRatio) continue;
    const Message cause =
        dominates ? message("in its units it holds {:.0f}% of the variance. {} makes the columns count equally",
                            std::floor(100 * share), option("scale", "standard"))
                  : message(
                        "it alone tells them apart, and the other columns differ little between them. To look for "
                        "other clusters, leave it out with {}",
                        option("ignore"));
    return remarks.warn("clusters_follow_one_column",
                        message("The clusters merely mirror the column '{}': {}.", column.name, cause));
  }
  check_combinations(objects.table, sample, ratios, remarks);
}

/// The cluster that is nearly the same as the marked objects, by the correlation of the two; or none.
Label cluster_like(const LabelledSample& sample, const std::vector<char>& marked) {
  constexpr double kMinGroupSize = 5;
  std::vector<double> sizes(sample.k);
  std::vector<double> both(sample.k);
  for (std::size_t i = 0; i < marked.size(); ++i) {
    ++sizes[sample.labels[i]];
    both[sample.labels[i]] += marked[i];
  }
  const auto n = static_cast<double>(marked.size());
  const double count = std::accumulate(both.begin(), both.end(), 0.0);
  for (Label c = 0; c < sample.k && count >= kMinGroupSize && n - count >= kMinGroupSize; ++c) {
    if ((n * both[c]) - (count * sizes[c]) > kNearlyEqual * std::sqrt(count * (n - count) * sizes[c] * (n - sizes[c])))
      return c;
  }
  return kNoLabel;
}

void check_missing_values(const Table& table, const LabelledSample& sample, Remarks& remarks) {
  const auto warn = [&](const Message& evidence) {
    remarks.warn("clusters_follow_missing_values",
                 message("The clusters mirror the pattern of missing values: {}. They may reflect what was recorded, "
                         "not what the objects are like.",
                         evidence));
  };
  std::vector<double> counts(sample.rows.size());
  std::vector<char> missing(sample.rows.size());
  for (const Column& column : table.columns) {
    for (std::size_t i = 0; i < missing.size(); ++i) {
      const Index row = sample.rows[i];
      // A variable that does not apply is a fact about the object.
      missing[i] = static_cast<char>(column.is_missing(row) && !std::binary_search(column.not_applicable.begin(),
                                                                                   column.not_applicable.end(), row));
      counts[i] += missing[i];
    }
    if (const Label c = cluster_like(sample, missing); c != kNoLabel)
      return warn(message("cluster {} is, nearly or exactly, the rows that lack '{}'", ClusterRef{c}, column.name));
  }
  std::transform(counts.begin(), counts.end(), missing.begin(), [](double count) { return count > 0; });
  if (const Label c = cluster_like(sample, missing); c != kNoLabel)
    return warn(message("cluster {} is, nearly or exactly, the rows that have a missing value", ClusterRef{c}));
  if (runs_statistic(sample, [&](Index i) { return counts[i]; }) >= kNearlyEqual)
    warn("a row's number of missing values tells its cluster");
}

}  // namespace

void warn_of_dominant_features(const Objects& objects, const Partition& partition, Remarks& remarks) {
  if (partition.k() < 2) return;
  const LabelledSample sample(partition);
  if (objects.table.columns.size() > 2) check_columns(objects, sample, remarks);
  if (!objects.incomplete.empty()) check_missing_values(objects.table, sample, remarks);
}

}  // namespace coterie
