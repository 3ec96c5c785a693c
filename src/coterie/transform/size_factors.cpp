#include "coterie/transform/size_factors.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <span>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/data/modality.h"
#include "coterie/numeric/median.h"
#include "coterie/transform/map_numbers.h"

namespace coterie {
namespace {

/// The median of fewer ratios would be too noisy to divide by.
constexpr Index kMinRatios = 10;

/// A feature is expressed if it reaches this normalized count in at least this share of the objects.
constexpr double kMinExpressedCount = 10;
constexpr double kMinExpressedShare = 0.05;

/// Whether each row has a count above 0.
std::vector<bool> rows_with_counts(const Table& table, std::span<const Index> columns) {
  std::vector<bool> has_counts(table.rows());
  for (const Index j : columns) {
    const Column& column = table.columns[j];
    for (Index i = 0; i < column.values.size(); ++i) {
      if (column.values[i] > 0) has_counts[i] = true;
      if (!(column.values[i] < 0 || std::isinf(column.values[i]))) continue;
      throw InputError("not_counts",
                       message("{} needs counts, but '{}' is {} in row {}; the table may hold logarithms already",
                               option("normalize"), column.name, column.values[i], table.row(i)));
    }
  }
  return has_counts;
}

/// The mean of `map` of the counts in the chosen rows; NaN if there are none.
template <class Map>
double mean_count(const Numbers& counts, const std::vector<bool>& chosen, Map map) {
  double sum = 0;
  double present = 0;
  for (Index i = 0; i < counts.size(); ++i) {
    if (!chosen[i] || std::isnan(counts[i])) continue;
    sum += map(counts[i]);
    ++present;
  }
  return sum / present;
}

void fit_reference(SizeFactors& factors, const Table& table, std::span<const Index> columns) {
  using Kind = SizeFactors::Kind;
  const Kind kind = factors.kind;
  const std::vector<bool> has_counts = rows_with_counts(table, columns);
  std::vector<double> means(columns.size());
  parallel_for(std::ssize(columns), [&](Index j) {
    const Numbers& counts = table.columns[columns[j]].values;
    means[j] = kind == Kind::total ? mean_count(counts, has_counts, std::identity())
                                   : std::exp(mean_count(counts, has_counts, [](double x) { return std::log(x); }));
  });
  for (std::size_t j = 0; j < columns.size(); ++j) {
    if (!(means[j] > 0)) continue;
    factors.columns.push_back(columns[j]);
    factors.reference.push_back(means[j]);
  }
  if (kind == Kind::median_ratio && std::ssize(factors.columns) < std::min(kMinRatios, std::ssize(columns))) {
    throw InputError(
        "too_many_zeros",
        message("{} needs features that are above 0 in every object, and this table has {}; use {}",
                option("normalize", "median-ratio"), factors.columns.size(), option("normalize", "total")));
  }
  if (factors.columns.empty())
    throw InputError("not_counts", message("{} needs numeric features with counts above 0", option("normalize")));
  if (kind == Kind::total) {
    std::vector<double> totals = factors.of(table);
    std::erase_if(totals, [](double total) { return std::isnan(total); });
    const double typical = median(totals);
    for (double& count : factors.reference) count *= typical;
  }
}

/// Those of the numeric `columns` that are expressed.
std::vector<Index> expressed_features(const Table& table, std::span<const Index> columns,
                                      std::span<const double> size_factors, bool& is_shallow) {
  std::vector<Index> detected(columns.size());
  std::vector<Index> expressed(columns.size());
  parallel_for(std::ssize(columns), [&](Index j) {
    for (Index i = 0; i < std::ssize(size_factors); ++i) {
      const double count = table.columns[columns[j]].values[i] / size_factors[i];
      detected[j] += count > 0 ? 1 : 0;
      expressed[j] += count >= kMinExpressedCount ? 1 : 0;
    }
  });
  is_shallow = 2 * std::reduce(expressed.begin(), expressed.end()) < std::reduce(detected.begin(), detected.end());
  const auto objects = static_cast<double>(std::ranges::count_if(size_factors, [](double x) { return x > 0; }));
  std::vector<Index> found;
  for (std::size_t j = 0; j < columns.size(); ++j) {
    if (static_cast<double>((is_shallow ? detected : expressed)[j]) >= kMinExpressedShare * objects)
      found.push_back(columns[j]);
  }
  return found;
}

}  // namespace

void SizeFactors::fit(const Table& features, Remarks& remarks) {
  std::vector<Index> counts;
  for (Index j = 0; j < features.features(); ++j)
    (is_plain_number(features.columns[j]) ? counts : expressed.kept).push_back(j);
  fit_reference(*this, features, counts);
  std::vector<double> factors = of(features);
  std::vector<Index> empty = Modality{.columns = iota(features.features())}.rows_in(features);
  std::erase_if(empty, [&](Index i) { return factors[i] > 0; });
  if (!empty.empty()) {
    remarks.warn("zero_rows", message("{} with no count above 0 cannot be normalized, so the counts are taken as "
                                      "missing; the first is '{}'.",
                                      count_of(std::ssize(empty), "object"), features.id(empty.front())));
  }
  const std::vector<Index> found = expressed_features(features, counts, factors, is_shallow);
  if (found.empty())
    throw InputError("no_features", message("{} leaves no feature: none is expressed", option("normalize")));
  expressed.kept.insert(expressed.kept.end(), found.begin(), found.end());
  std::ranges::sort(expressed.kept);
  if (is_shallow) {
    remarks.note("shallow_counts", message("Most counts are under {:g}, so any count above 0 is taken as expressed.",
                                           kMinExpressedCount));
  }
  std::erase_if(factors, [](double factor) { return std::isnan(factor); });
  remarks.note(
      "normalized",
      message("Divided the counts by size factors from {:.3g} to {:.3g}, and kept the {} of {} features that "
              "are {} in at least {:g}% of the objects.",
              std::ranges::min(factors), std::ranges::max(factors), found.size(), counts.size(),
              is_shallow ? "above 0" : format_text("{:g} or more", kMinExpressedCount), 100 * kMinExpressedShare));
}

void SizeFactors::apply(Table& features) const {
  const std::vector<double> factors = of(features);
  expressed.apply(features);
  parallel_for(features.features(), [&](Index j) {
    Column& column = features.columns[j];
    if (!is_plain_number(column)) return;
    std::vector<double> counts(factors.size());
    for (Index i = 0; i < std::ssize(counts); ++i) counts[i] = column.values[i] / factors[i];
    column.values = std::move(counts);
  });
}

bool SizeFactors::accepts(const Table& features) const {
  return !features.sparse && kind <= Kind::median_ratio && reference.size() == columns.size() &&
         expressed.accepts(features) && are_positions(columns, features.features()) &&
         std::ranges::all_of(columns, [&](Index j) { return is_plain_number(features.columns[j]); });
}

std::string SizeFactors::describe(Bibliography& bibliography) const {
  static constexpr Citation kAndersHuber2010{
      "Anders and Huber 2010",
      "Anders S, Huber W (2010). Differential expression analysis for sequence count data. Genome Biology 11:R106."};
  return format_text(
      "{}, limited to those with a normalized count {} in at least {:g}% of the objects",
      kind == Kind::total ? "normalized to the median total per object"
                          : bibliography.cite({"normalized by median-of-ratios size factors", {&kAndersHuber2010}}),
      is_shallow ? "above 0" : format_text("of {:g} or more", kMinExpressedCount), 100 * kMinExpressedShare);
}

std::vector<Index> SizeFactors::narrow(const std::vector<Index>& outputs) {
  expressed.kept = picked(expressed.kept, outputs);
  std::vector<Index> inputs;
  std::ranges::set_union(expressed.kept, columns, std::back_inserter(inputs));
  for (std::vector<Index>* positions : {&expressed.kept, &columns}) {
    for (Index& j : *positions) j = std::ranges::lower_bound(inputs, j) - inputs.begin();
  }
  return inputs;
}

std::vector<double> SizeFactors::of(const Table& table) const {
  std::vector<double> factors(table.rows(), NAN);
  parallel_blocks(table.rows(), 16, [&](Index begin, Index end) {
    std::vector<double> log_ratios;
    for (Index i = begin; i < end; ++i) {
      log_ratios.clear();
      double total = 0;
      double reference_total = 0;
      for (std::size_t j = 0; j < columns.size(); ++j) {
        const double count = table.columns[columns[j]].values[i];
        if (!(count >= 0)) continue;
        total += count;
        reference_total += reference[j];
        if (kind == Kind::median_ratio && count > 0) log_ratios.push_back(std::log(count / reference[j]));
      }
      if (total > 0) factors[i] = kind == Kind::total ? total / reference_total : std::exp(median(log_ratios));
    }
  });
  return factors;
}

}  // namespace coterie
