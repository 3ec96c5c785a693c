#include "coterie/structure/structure.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/plan/jobs.h"
#include "coterie/structure/null_models/null_model.h"

namespace coterie {
namespace {

constexpr double kLevel = 0.05;
constexpr Index kMinRows = 12;
constexpr Index kMinRowsIfWide = 8;

/// How many rows are tested. A wide table gives fewer, which bounds the cost.
Index rows_to_test(const Objects& objects) {
  constexpr Index kMaxNarrowColumns = 24;
  constexpr Index kMaxCells = 1'000'000;
  const Index max_rows = std::ssize(objects.table.columns) <= kMaxNarrowColumns ? 1000 : 500;
  return std::clamp<Index>(kMaxCells / std::max<Index>(1, objects.encoding.features()), 100, max_rows);
}

/// Raises each table's score to the greatest of its measures, in standard deviations above the mean of all tables.
void raise_to_best(std::vector<double>& scores, std::span<const std::vector<double>> measures) {
  // A measure that hardly varies, as on a few discrete values, must not count for much.
  constexpr double kMinVariance = 1e-6;
  const auto count = static_cast<double>(measures.size());
  for (std::size_t m = 0; m < measures.front().size(); ++m) {
    double mean = 0;
    double variance = kMinVariance;
    for (const std::vector<double>& table : measures) mean += table[m] / count;
    for (const std::vector<double>& table : measures) variance += (table[m] - mean) * (table[m] - mean) / count;
    for (std::size_t t = 0; t < scores.size(); ++t) {
      scores[t] = std::max(scores[t], (measures[t][m] - mean) / std::sqrt(variance));
    }
  }
}

/// The share of the tables that score as high as the first, and whether that is evidence of clusters.
std::pair<double, bool> significance(const std::vector<double>& scores) {
  const auto as_high = std::ranges::count_if(scores, [&](double score) { return score >= scores.front(); });
  const double p = static_cast<double>(as_high) / static_cast<double>(scores.size());
  return {p, p <= kLevel || as_high == 1};
}

}  // namespace

StructureTest::StructureTest(const Plan& plan, const Objects& objects)
    : random_(Random(plan.seed).branch("structure")), tables_(1 + plan.null_tables), objects_(objects.size()) {
  if (plan.null_tables == 0) {
    reason_ = "the test was skipped, as 0 reference tables were asked for";
    return;
  }
  if (objects.table.columns.empty()) {
    reason_ = "no reference without clusters is defined for ready-made dissimilarities";
    return;
  }
  const std::vector<Index> rows = random_.branch("rows").sample(objects.size(), rows_to_test(objects));
  const Index n = std::ssize(rows);
  TestFeatures features = test_features(plan, objects, rows, random_.branch("missing"));
  if (n < (features.ordered.is_small_and_wide() ? kMinRowsIfWide : kMinRows)) {
    reason_ = format_text("the test needs at least {} rows, or {} if there are many numeric features", kMinRows,
                          kMinRowsIfWide);
    return;
  }
  models_.push_back(unimodal_components(features.ordered, random_.branch("leading")));
  features.ordered = condensed_if_wide(std::move(features.ordered), random_.branch("components"));
  models_.push_back(one_cloud(features.ordered, random_));
  models_.push_back(independent_variables(features, random_.branch("variables")));
  models_.push_back(independent_items(features.sets, random_.branch("items")));
  std::erase(models_, nullptr);
  if (models_.empty()) {
    reason_ = features.nominal.empty() ? "no feature that the test can use varies"
                                       : "a lone variable of categories has nothing to be compared with";
    return;
  }
  reason_ = format_text("compared with {} without clusters", count_of(plan.null_tables, "reference table"));
  if (n < objects.size()) reason_ += format_text(", on a sample of {} rows", n);
  if (features.ordered.condensed) reason_ += ", in principal components";
  std::vector<std::string> traits;
  if (!features.ordered.values.empty())
    traits.emplace_back("kept the correlations of the ordered features and gave each one mode");
  if (!features.nominal.empty() || !features.sets.empty()) traits.emplace_back("made the categories independent");
  reason_ += "; the references " + join(traits, ", and ");
}

std::vector<double> StructureTest::measure(Index job) const {
  const NullModel& model = *models_[job / tables_];
  const Random random = random_.branch("table", job);
  return job % tables_ == 0 ? model.observed(random) : model.reference(random);
}

Structure StructureTest::verdict(const std::vector<std::vector<double>>& measures, Remarks& remarks) const {
  if (models_.empty()) return {.reason = reason_};
  std::vector<double> scores(tables_, -std::numeric_limits<double>::infinity());
  std::vector<double> by_shape = scores;
  for (Index m = 0; m < std::ssize(models_); ++m) {
    const auto of_model = std::span(measures).subspan(m * tables_, tables_);
    raise_to_best(scores, of_model);
    if (!models_[m]->assumes_independence()) raise_to_best(by_shape, of_model);
  }
  const auto [p, found] = significance(scores);
  if (!found) {
    constexpr Index kFewObjects = 100;
    remarks.warn("no_structure",
                 message("No evidence of clusters (p = {:.2g}). The labels may be an arbitrary split "
                         "of a single group, so do not report them as natural groups.{}",
                         p, objects_ < kFewObjects ? " With so few rows, the test can also miss real groups." : ""));
  } else if (p > kLevel) {
    remarks.warn("few_null_tables",
                 message("The table looks more clustered than the random tables that it was compared with, but so few "
                         "cannot give a p-value below {:.2g}; raise {} to 19 or more.",
                         p, option("null_tables")));
  }
  if (found && !significance(by_shape).second) {
    remarks.note("structure_by_dependence",
                 "The evidence of clusters is that the categories are not independent. Distinct groups cause that, but "
                 "so can one gradual trait behind the answers.");
  }
  return {found, p, reason_};
}

Structure test_structure(const Plan& plan, const Objects* objects, Remarks& remarks) {
  if (objects == nullptr) return {.reason = "the test needs the data, and only labels were given"};
  const StructureTest test(plan, *objects);
  const auto job = [&](Index number) { return JobOutput{.numbers = test.measure(number)}; };
  std::vector<std::vector<double>> measures;
  for (JobOutput& output : run_jobs("reference tables", plan, {Batch::Kind::structure}, *objects, test.jobs(), job)) {
    measures.push_back(std::move(output.numbers));
  }
  return test.verdict(measures, remarks);
}

}  // namespace coterie
