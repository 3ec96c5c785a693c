#include "coterie/transform/low_blanks.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "coterie/base/message.h"
#include "coterie/base/random.h"
#include "coterie/data/modality.h"
#include "coterie/numeric/median.h"
#include "coterie/numeric/vectors.h"
#include "coterie/transform/map_numbers.h"
#include "coterie/transform/selection.h"

namespace coterie {
namespace {

constexpr Index kMinFeaturesForBlanks = 30;

/// Such instruments measure far fewer samples, and a longer table is not worth a further pass.
constexpr Index kMaxRowsForBlanks = 20'000;

/// Spearman's correlation must be this many of its standard errors below 0.
constexpr double kMinEvidence = 4;

/// Ratings have fewer values. Few people rate a poor film, but a blank there is no low rating.
constexpr std::size_t kMinDistinctValues = 50;

std::vector<Index> rows_with_any_value(const Table& features) {
  return Modality{.columns = iota(features.features())}.rows_in(features);
}

}  // namespace

void LowBlanks::fit(const Table& features, Remarks& remarks) {
  if (std::ssize(features.columns) < kMinFeaturesForBlanks || features.rows() > kMaxRowsForBlanks) return;
  const auto rows = static_cast<double>(rows_with_any_value(features).size());
  std::vector<Index> measured;
  std::vector<float> means;
  std::vector<float> blanks;
  std::set<double> distinct;
  double least = HUGE_VAL;
  for (Index j = 0; j < features.features(); ++j) {
    if (!is_plain_number(features.columns[j])) continue;
    const std::vector<double> values = observed_numbers(features.columns[j]);
    if (values.empty()) continue;
    const auto count = static_cast<double>(values.size());
    measured.push_back(j);
    means.push_back(static_cast<float>(std::accumulate(values.begin(), values.end(), 0.0) / count));
    blanks.push_back(static_cast<float>(rows - count));
    least = std::min(least, std::ranges::min(values));
    for (std::size_t i = 0; i < values.size() && distinct.size() < kMinDistinctValues; ++i) distinct.insert(values[i]);
  }
  const Index count = std::ssize(measured);
  if (count < kMinFeaturesForBlanks || distinct.size() < kMinDistinctValues) return;
  if (!(rank_correlation(means, blanks) * std::sqrt(static_cast<double>(count - 1)) <= -kMinEvidence)) return;

  // What the features of high mean lack is missing at random, and a feature that lacks no more is left alone.
  std::vector<double> sorted(means.begin(), means.end());
  const double middle = median(sorted);
  std::vector<double> of_high;
  for (Index m = 0; m < count; ++m) {
    if (means[m] >= middle) of_high.push_back(blanks[m]);
  }
  const double by_chance = median(of_high);
  is_filled.resize(features.features());
  Index filled = 0;
  for (Index m = 0; m < count; ++m) {
    if (blanks[m] <= by_chance + (3 * std::sqrt(by_chance))) continue;
    is_filled[measured[m]] = 1;
    filled += static_cast<Index>(blanks[m]);
  }
  if (filled == 0) return is_filled.clear();
  lowest = least;
  remarks.note("low_blanks", message("Features of low mean have more blanks, so {} in {} were taken as too low to "
                                     "detect, and given the table's lowest value, {:g}. {} leaves them missing.",
                                     count_of(filled, "blank"), count_of(std::ranges::count(is_filled, 1), "feature"),
                                     lowest, option("as_is")));
}

void LowBlanks::apply(Table& features) const {
  if (is_idle()) return;
  const std::vector<Index> rows = rows_with_any_value(features);
  for (Index j = 0; j < features.features(); ++j) {
    Column& column = features.columns[j];
    if (is_filled[j] == 0 || !is_plain_number(column)) continue;
    std::vector<double> values(column.size(), NAN);
    for (const Index i : rows) values[i] = column.is_missing(i) ? lowest : column.values[i];
    column.values = std::move(values);
  }
}

bool LowBlanks::accepts(const Table& features) const {
  return is_idle() || (!features.sparse && is_filled.size() == features.columns.size());
}

std::string LowBlanks::describe(Bibliography&) const {
  return is_idle() ? "" : "set to the lowest observed value where they were too low to detect";
}

std::vector<Index> LowBlanks::narrow(const std::vector<Index>& outputs) {
  if (!is_idle()) is_filled = picked(is_filled, outputs);
  return outputs;
}

}  // namespace coterie
