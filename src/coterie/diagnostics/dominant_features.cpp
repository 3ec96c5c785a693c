#include "coterie/diagnostics/dominant_features.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/base/text.h"
#include "coterie/validate/profiles.h"

namespace coterie {
namespace {

constexpr Index kSample = 1000;
constexpr Index kSuspects = 5;

/// A likeness, from 0 to 1, that counts as a mirror. It lets about one object in twenty differ.
constexpr double kAlike = 0.8;

/// Below this, the other columns' ratios of between- to within-cluster variance add up to little: one column
/// reaches it when two equal clusters lie 2.4 standard deviations apart, and so overlap by a fifth.
constexpr double kLittleSupport = 1.5;

/// The share of the total variance at which one column drowns the rest.
constexpr double kDrowning = 0.95;

/// Some objects, in random order.
struct Sample {
  std::vector<Index> rows;
  std::vector<Label> labels;
  int k;
};

Sample draw(const Partition& partition) {
  Random random(0);
  Sample sample{random.sample(partition.size(), kSample), {}, partition.k()};
  std::erase_if(sample.rows, [&](Index i) { return partition[i] == kNoLabel; });
  random.shuffle(sample.rows);
  for (const Index i : sample.rows) sample.labels.push_back(partition[i]);
  return sample;
}

/// How far a number tells the clusters: with the objects sorted by it, 1 minus the changes of cluster between
/// neighbours over those expected by chance (the runs of Wald and Wolfowitz). It suits categories as well as numbers.
template <class Key>
double likeness(const Sample& sample, Key key) {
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
std::vector<double> supports(const Table& table, const Sample& sample) {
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

/// Clusters can also be the cells of a table of two or three categories, with the numbers hardly heard.
void check_combinations(const Table& table, const Sample& sample, const std::vector<double>& support,
                        Remarks& remarks) {
  constexpr double kNearlyConstant = 9;  // A separation of 0.9.
  std::vector<const Column*> leaders;
  std::vector<std::string> names;
  for (std::size_t j = 0; j < support.size(); ++j) {
    if (support[j] < 1) continue;
    if (support[j] < kNearlyConstant || !is_qualitative(table.columns[j])) return;
    leaders.push_back(&table.columns[j]);
    names.push_back(format_text("'{}'", table.columns[j].name));
  }
  if (leaders.size() < 2 || leaders.size() > 3 || std::ranges::all_of(table.columns, is_qualitative)) return;
  const auto combination = [&](Index i) {
    double key = 0;
    for (const Column* column : leaders)
      key = (key * std::ssize(column->levels)) + cell_number(*column, sample.rows[i]);
    return key;
  };
  if (likeness(sample, combination) < 0.5) return;
  remarks.warn(
      format_text("The clusters largely mirror combinations of the categories {}, and no other column separates them "
                  "well. To look beyond those, move them to --annotate.",
                  join(names, " and ")));
}

void check_columns(const Objects& objects, const Sample& sample, Remarks& remarks) {
  const std::vector<double> support = supports(objects.table, sample);
  const double total = std::accumulate(support.begin(), support.end(), 0.0);
  std::vector<Index> suspects = iota(std::ssize(support));
  std::stable_sort(suspects.begin(), suspects.end(), [&](Index a, Index b) { return support[a] > support[b]; });
  suspects.resize(std::min(kSuspects, std::ssize(suspects)));
  for (const Index j : suspects) {
    const Column& column = objects.table.columns[j];
    const double share = share_of_variance(objects.encoding, j);
    const bool drowns = objects.encoding.scale == Scale::none && share > kDrowning;
    const double others = total - support[j];
    // A number can also tell a core from the shell around it, which is a shape and no mirror.
    const bool stands_out = is_qualitative(column) || support[j] > std::max(1.0, 3 * others);
    if (!drowns && !(stands_out && others < kLittleSupport)) continue;
    if (likeness(sample, [&](Index i) { return cell_number(column, sample.rows[i]); }) < kAlike) continue;
    const std::string cause =
        drowns ? format_text(
                     "in its units it holds {:.0f}% of the variance. --scale standard gives the other columns a say",
                     std::floor(100 * share))
               : "it alone tells them apart, and the other columns differ little between them. To look beyond it, "
                 "move it to --annotate";
    return remarks.warn(format_text("The clusters merely mirror the column '{}': {}.", column.name, cause));
  }
  check_combinations(objects.table, sample, support, remarks);
}

/// The cluster that is nearly the same as the marked objects, by the correlation of the two; or none.
Label cluster_like(const Sample& sample, const std::vector<char>& marked) {
  constexpr double kFewest = 5;
  std::vector<double> sizes(sample.k);
  std::vector<double> both(sample.k);
  for (std::size_t i = 0; i < marked.size(); ++i) {
    ++sizes[sample.labels[i]];
    both[sample.labels[i]] += marked[i];
  }
  const auto n = static_cast<double>(marked.size());
  const double count = std::accumulate(both.begin(), both.end(), 0.0);
  for (Label c = 0; c < sample.k && count >= kFewest && n - count >= kFewest; ++c) {
    if ((n * both[c]) - (count * sizes[c]) > kAlike * std::sqrt(count * (n - count) * sizes[c] * (n - sizes[c])))
      return c;
  }
  return kNoLabel;
}

void check_gaps(const Table& table, const Sample& sample, Remarks& remarks) {
  const auto warn = [&](const std::string& evidence) {
    remarks.warn(
        format_text("The clusters mirror the pattern of missing values: {}. They may reflect what was recorded, "
                    "not what the objects are like.",
                    evidence));
  };
  std::vector<double> counts(sample.rows.size());
  std::vector<char> gaps(sample.rows.size());
  for (const Column& column : table.columns) {
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      const Index row = sample.rows[i];
      // A variable that does not apply is a fact about the object.
      gaps[i] = static_cast<char>(column.is_missing(row) &&
                                  !std::binary_search(column.not_applicable.begin(), column.not_applicable.end(), row));
      counts[i] += gaps[i];
    }
    if (const Label c = cluster_like(sample, gaps); c != kNoLabel)
      return warn(format_text("cluster {} is, nearly or exactly, the rows that lack '{}'", c + 1, column.name));
  }
  std::transform(counts.begin(), counts.end(), gaps.begin(), [](double count) { return count > 0; });
  if (const Label c = cluster_like(sample, gaps); c != kNoLabel)
    return warn(format_text("cluster {} is, nearly or exactly, the rows that have a gap", c + 1));
  if (likeness(sample, [&](Index i) { return counts[i]; }) >= kAlike) warn("a row's number of gaps tells its cluster");
}

}  // namespace

void warn_of_mirrors(const Objects& objects, const Partition& partition, Remarks& remarks) {
  if (partition.k() < 2) return;
  const Sample sample = draw(partition);
  if (objects.table.columns.size() > 2) check_columns(objects, sample, remarks);
  if (!objects.gappy.empty()) check_gaps(objects.table, sample, remarks);
}

}  // namespace coterie
