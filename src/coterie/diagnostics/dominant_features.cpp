#include "coterie/diagnostics/dominant_features.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/validate/profiles.h"

namespace coterie {
namespace {

constexpr Index kSampleSize = 1000;
constexpr Index kColumnsChecked = 5;

/// From this runs statistic or correlation on, a column predicts the clusters. About one object in twenty may differ.
constexpr double kMinAssociation = 0.8;

/// Below this, the other columns' ratios of between- to within-cluster variance add up to little: one column
/// reaches it when two equal clusters lie 2.4 standard deviations apart, and so overlap by a fifth.
constexpr double kWeakVarianceRatio = 1.5;

/// The share of the total variance at which one column outweighs the rest.
constexpr double kDominantVarianceShare = 0.95;

/// Some objects, in random order.
struct LabelledSample {
  std::vector<Index> rows;
  std::vector<Label> labels;
  int k;
};

LabelledSample draw(const Partition& partition) {
  Random random(0);
  LabelledSample sample{random.sample(partition.size(), kSampleSize), {}, partition.k()};
  std::erase_if(sample.rows, [&](Index i) { return partition[i] == kNoLabel; });
  random.shuffle(sample.rows);
  for (const Index i : sample.rows) sample.labels.push_back(partition[i]);
  return sample;
}

/// How far a number tells the clusters: with the objects sorted by it, 1 minus the changes of cluster between
/// neighbours over those expected by chance (the runs of Wald and Wolfowitz). It suits categories as well as numbers.
template <class Key>
double runs_statistic(const LabelledSample& sample, Key key) {
  std::vector<std::pair<double, Label>> sorted;
  std::vector<double> sizes(sample.k);
  for (std::size_t i = 0; i < sample.rows.size(); ++i) {
    const double value = key(static_cast<Index>(i));
    if (std::isnan(value)) continue;
    sorted.emplace_back(value, sample.labels[i]);
    ++sizes[sample.labels[i]];
  }
  if (2 * sorted.size() < sample.rows.size()) return 0;
  std::stable_sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  double changes = 0;
  for (std::size_t i = 1; i < sorted.size(); ++i) changes += sorted[i].second != sorted[i - 1].second ? 1 : 0;
  const auto n = static_cast<double>(sorted.size());
  const double expected = n - (std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0) / n);
  return expected > 0 ? 1 - (changes / expected) : 0;
}

/// Each column's ratio of between- to within-cluster variance, less what chance gives.
std::vector<double> variance_ratios(const Table& table, const LabelledSample& sample) {
  const double chance = (sample.k - 1.0) / std::max(1.0, static_cast<double>(sample.rows.size()) - sample.k - 2);
  std::vector<double> ratios(table.columns.size());
  parallel_blocks(std::ssize(ratios), 64, [&](Index begin, Index end) {
    for (Index j = begin; j < end; ++j) {
      const double share = separation(table.columns[j].select(sample.rows), sample.labels, sample.k);
      ratios[j] = share == 0 ? 0 : (share / std::max(1 - share, 1e-6)) - chance;
    }
  });
  return ratios;
}

double share_of_variance(const Encoding& encoding, Index column) {
  const auto variance = [](const Encoding::Variable& v) { return std::pow(v.deviation * v.factor, 2); };
  double total = 0;
  for (const Encoding::Variable& variable : encoding.variables) total += variance(variable);
  return variance(encoding.variables[column]) / total;
}

/// Warns if the clusters are the combinations of two or three categorical columns, and the numeric ones hardly count.
void check_combinations(const Table& table, const LabelledSample& sample, const std::vector<double>& ratios,
                        Remarks& remarks) {
  constexpr double kNearlyConstant = 9;  // A separation of 0.9.
  std::vector<const Column*> separating;
  std::vector<std::string> names;
  for (std::size_t j = 0; j < ratios.size(); ++j) {
    if (ratios[j] < 1) continue;
    if (ratios[j] < kNearlyConstant || !is_qualitative(table.columns[j])) return;
    separating.push_back(&table.columns[j]);
    names.push_back(format_text("'{}'", table.columns[j].name));
  }
  if (separating.size() < 2 || separating.size() > 3 || std::ranges::all_of(table.columns, is_qualitative)) return;
  const auto combination = [&](Index i) {
    double key = 0;
    for (const Column* column : separating)
      key = (key * std::ssize(column->levels)) + cell_number(*column, sample.rows[i]);
    return key;
  };
  if (runs_statistic(sample, combination) < 0.5) return;
  remarks.warn("clusters_follow_categories",
               message("The clusters largely mirror combinations of the categories {}, and no other column separates "
                       "them well. To look beyond those, move them to {}.",
                       join(names, " and "), option("annotate")));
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
    const bool stands_out = is_qualitative(column) || ratios[j] > std::max(1.0, 3 * others);
    if (!dominates && !(stands_out && others < kWeakVarianceRatio)) continue;
    if (runs_statistic(sample, [&](Index i) { return cell_number(column, sample.rows[i]); }) < kMinAssociation)
      continue;
    const Message cause =
        dominates
            ? message("in its units it holds {:.0f}% of the variance. {} gives the other columns a say",
                      std::floor(100 * share), option("scale", "standard"))
            : message(
                  "it alone tells them apart, and the other columns differ little between them. To look beyond it, "
                  "move it to {}",
                  option("annotate"));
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
    if ((n * both[c]) - (count * sizes[c]) >
        kMinAssociation * std::sqrt(count * (n - count) * sizes[c] * (n - sizes[c])))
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
  if (runs_statistic(sample, [&](Index i) { return counts[i]; }) >= kMinAssociation)
    warn("a row's number of missing values tells its cluster");
}

}  // namespace

void warn_of_dominant_features(const Objects& objects, const Partition& partition, Remarks& remarks) {
  if (partition.k() < 2) return;
  const LabelledSample sample = draw(partition);
  if (objects.table.columns.size() > 2) check_columns(objects, sample, remarks);
  if (!objects.incomplete.empty()) check_missing_values(objects.table, sample, remarks);
}

}  // namespace coterie
