#include "coterie/select_k/structure.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/numeric/vectors.h"
#include "coterie/plan/jobs.h"
#include "coterie/select_k/structure_features.h"
#include "coterie/validate/clumping.h"

namespace coterie {
namespace {

constexpr double kLevel = 0.05;
constexpr Index kMinRows = 12;
constexpr Index kMaxRows = 1000;

/// A reference can only resemble the data, and enough rows would show any small misfit. So the table must beat the
/// references by these amounts before it counts as standing out at all.
constexpr double kValleyAllowance = 0.15;
constexpr double kClosenessAllowance = 0.4;
constexpr double kStraightnessAllowance = 0.5;
constexpr double kAllowancePerCluster = 0.005;
constexpr double kAllowanceInComponents = 0.012;

/// Centred features, with these deviations.
Tiles scaled(const Matrix<float>& features, const std::vector<float>& deviations) {
  Tiles data(features.columns(), features.rows());
  for (Index j = 0; j < features.rows(); ++j) {
    const float squares = dot(features.row(j), features.row(j));
    const float factor = squares > 0 ? deviations[j] * std::sqrt(static_cast<float>(data.objects()) / squares) : 0;
    for (Index i = 0; i < data.objects(); ++i) data(i, j) = features(j, i) * factor;
  }
  return data;
}

/// For each table, the greatest of its measures, in standard deviations above the mean of all tables.
std::vector<double> best_scores(const std::vector<std::vector<double>>& measures) {
  // A measure that hardly varies, as on a few discrete values, must not count for much.
  constexpr double kMinVariance = 1e-6;
  const auto count = static_cast<double>(measures.size());
  std::vector<double> best(measures.size(), -std::numeric_limits<double>::infinity());
  for (std::size_t m = 0; m < measures.front().size(); ++m) {
    double mean = 0;
    double variance = kMinVariance;
    for (const std::vector<double>& table : measures) mean += table[m] / count;
    for (const std::vector<double>& table : measures) variance += (table[m] - mean) * (table[m] - mean) / count;
    for (std::size_t t = 0; t < best.size(); ++t) {
      best[t] = std::max(best[t], (measures[t][m] - mean) / std::sqrt(variance));
    }
  }
  return best;
}

}  // namespace

StructureTest::StructureTest(const Plan& plan, const Objects& objects)
    : random_(Random(plan.seed).branch("structure")), references_(required(plan.k_selection).null_tables) {
  const std::vector<Column>& columns = objects.table.columns;
  const Index unordered = std::ssize(columns) - std::count_if(columns.begin(), columns.end(), is_ordered);
  if (references_ == 0) {
    reason_ = "the test was skipped, as 0 reference tables were asked for";
  } else if (columns.empty()) {
    reason_ = "no reference without clusters is defined for ready-made dissimilarities";
  } else if (2 * unordered > std::ssize(columns)) {
    reason_ = "no reference without clusters is defined for a table of mostly categories or sets";
  } else if (objects.size() < kMinRows) {
    reason_ = format_text("the test needs at least {} rows", kMinRows);
  }
  if (!reason_.empty()) return;

  const std::vector<Index> rows = random_.branch("rows").sample(objects.size(), kMaxRows);
  const Index n = std::ssize(rows);
  TestFeatures features = test_features(objects, rows, random_.branch("components"));
  if (features.values.empty()) {
    reason_ = "no feature that the test can use varies";
    return;
  }
  reason_ = format_text("compared with {} without clusters", count_of(references_, "reference table"));
  if (n < objects.size()) reason_ += format_text(", on a sample of {} rows", n);
  if (unordered > 0) reason_ += format_text(", leaving out {} of categories or sets", count_of(unordered, "column"));
  if (features.condensed) reason_ += ", in principal components";
  // Components do not keep the fine grain of a table, so only coarse measures are taken on them.
  fine_ = !features.condensed;
  max_k_ = static_cast<int>(std::min<Index>(std::clamp(plan.k.most, 10, fine_ ? 50 : 10), n / 4));
  alike_ = std::move(features.alike);
  own_units_ = std::move(features.own_units);
  copula_.emplace(std::move(features.values), random_);
}

std::vector<double> StructureTest::measure(Index job) const {
  const Random random = random_.branch("table", job);
  Matrix<float> table = job == 0 ? copula_->observed() : copula_->draw(random);
  std::vector<double> measures;
  const auto add = [&](double measure, double allowance) { measures.push_back(measure - (job == 0 ? allowance : 0)); };
  const double per_cluster = fine_ ? kAllowancePerCluster : kAllowanceInComponents;
  const auto add_compactness = [&](const Tiles& data, int max_k) {
    // 2, 3, 4, 6, 9, 13, ...: neighbouring large k tell much the same.
    for (int k = 2; k <= max_k; k += k / 2) add(compactness(data, k, random.branch("k", k)), k * per_cluster);
  };
  double valley = 0;
  for (Index j = 0; j < table.rows(); ++j) {
    // The steps of a coarse feature are valleys too.
    if (copula_->margin(j).coarseness() * kValleyBins < 2) valley = std::max(valley, valley_depth(table.row(j)));
    centre(table.row(j));
  }
  add(valley, kValleyAllowance);
  const Tiles data = scaled(table, alike_);
  add_compactness(data, max_k_);
  if (fine_) {
    const Neighbourhood near = neighbourhood(data);
    add(near.closeness, kClosenessAllowance);
    if (data.features() > 1) add(near.straightness, kStraightnessAllowance);
  }
  if (dot(own_units_, own_units_) > 0) add_compactness(scaled(table, own_units_), std::min(max_k_, 4));
  return measures;
}

Structure StructureTest::verdict(const std::vector<std::vector<double>>& measures, Remarks& remarks) const {
  if (!copula_) return {.reason = reason_};
  const std::vector<double> scores = best_scores(measures);
  const auto as_high = std::count_if(scores.begin(), scores.end(), [&](double score) { return score >= scores[0]; });
  const double p = static_cast<double>(as_high) / static_cast<double>(scores.size());
  const bool found = p <= kLevel || as_high == 1;
  if (!found) {
    remarks.warn("no_structure", message("No evidence of clusters: tables without any look as clustered as this one (p "
                                         "= {:.2g}). The labels may only cut one cloud into pieces.",
                                         p));
  } else if (p > kLevel) {
    remarks.warn("few_null_tables", message("The table looks more clustered than its references, but so few cannot "
                                            "give a p-value below {:.2g}; raise {} to 19 or more.",
                                            p, option("null_tables")));
  }
  return {found, p, reason_};
}

Structure test_structure(const Plan& plan, const Objects* objects, Remarks& remarks) {
  if (objects == nullptr) return {.reason = "the test needs the data, and only labels were given"};
  if (!plan.k_selection) return {.reason = "k was given"};
  const StructureTest test(plan, *objects);
  const auto job = [&](Index number) { return JobOutput{.numbers = test.measure(number)}; };
  std::vector<std::vector<double>> measures;
  for (JobOutput& output : run_jobs("reference tables", plan, {Batch::Kind::structure}, *objects, test.jobs(), job)) {
    measures.push_back(std::move(output.numbers));
  }
  return test.verdict(measures, remarks);
}

}  // namespace coterie
