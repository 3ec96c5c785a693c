#include "coterie/pipeline/outliers.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/config/resolve.h"
#include "coterie/data/knowledge.h"
#include "coterie/data/row_names.h"
#include "coterie/methods/method.h"
#include "coterie/outliers/off_topic.h"
#include "coterie/outliers/outliers.h"
#include "coterie/outliers/strays.h"
#include "coterie/transform/selection.h"

namespace coterie {
namespace {

/// Fewer outliers than these seldom change the clusters, and most real tables have some.
constexpr double kManyOutliersShare = 0.03;
constexpr double kManyOutliers = 10;

std::vector<double> score_objects(Problem& problem) {
  const Table& table = problem.objects.table;
  if (table.dissimilarities.empty()) {
    OutlierDetector detector = OutlierDetector::fit(problem.objects, Random(problem.plan.seed).branch("outliers"));
    limit_to_topics(detector, table);
    problem.outliers = std::make_shared<const OutlierDetector>(std::move(detector));
    return problem.outliers->scores(table);
  }
  std::vector<double> means(table.rows());
  for (const NamedMatrix& matrix : table.dissimilarities) {
    const std::vector<double> scores = outlier_scores(*matrix.square);
    for (Index i = 0; i < table.rows(); ++i) means[i] += scores[i] / static_cast<double>(table.dissimilarities.size());
  }
  return means;
}

/// Keeps some of the objects, which are these `rows` of the user's table, and makes the plan and the scaling anew.
void keep_objects(Problem& problem, const std::vector<Index>& kept, const std::vector<Index>& rows,
                  const Recipe& request, const RunOptions& options) {
  problem.rows = picked(rows, kept);
  Table remaining = problem.objects.table.select(kept);
  try {
    problem.plan = resolve(request, remaining, options, problem.remarks);
  } catch (const InputError& error) {
    throw error.within(format_text("without its {}", count_of(std::ssize(rows) - std::ssize(kept), "outlier")));
  }
  Encoding encoding = problem.plan.method->encoding(problem.plan, remaining);
  problem.objects = Objects(std::move(remaining), std::move(encoding));
}

struct FoundStrays {
  std::vector<Index> objects;
  std::string_view reason;  ///< It follows "rows".
};

/// By the first rule that finds any. The objects are these `rows` of the user's table.
FoundStrays find_strays(const Objects& objects, const Table& table, const std::vector<Index>& rows) {
  std::vector<Index> found;
  // Centring and adjusting take the common profile away, so it is looked for in the table as it was given.
  for (const Index row : rows_without_the_common_profile(table)) {
    if (const auto at = std::ranges::lower_bound(rows, row); at != rows.end() && *at == row)
      found.push_back(at - rows.begin());
  }
  if (!found.empty()) return {found, "without the profile that all the others share"};
  found = rows_with_gross_values(objects);
  if (!found.empty()) return {found, "with a value far beyond all the others"};
  return {scattered_rows(objects), "scattered between the dense groups"};
}

void warn_of_outliers(Problem& problem) {
  const double share = estimated_outlier_share(problem.objects, Random(problem.plan.seed).branch("outliers"));
  if (share < kManyOutliersShare || share * static_cast<double>(problem.objects.size()) < kManyOutliers) return;
  problem.remarks.warn("many_outliers",
                       message("About {:.0f}% of the rows lie apart from every dense group. They were given clusters "
                               "all the same, and may distort them; {} sets such rows aside.",
                               100 * share, option("outliers")));
}

}  // namespace

void set_outliers_aside(Problem& problem, const Recipe& request, const RunOptions& options, Index table_rows) {
  std::vector<double> scores = score_objects(problem);
  // A row that the user has placed is no outlier.
  for (const Index i : told_rows(problem.objects.table.known)) scores[i] = std::min(scores[i], 1.0);
  const std::vector<Index> rows = problem.rows.empty() ? iota(table_rows) : problem.rows;
  problem.outlier_scores.assign(table_rows, std::nan(""));
  for (std::size_t i = 0; i < rows.size(); ++i) problem.outlier_scores[rows[i]] = scores[i];

  std::vector<Index> inliers = iota(std::ssize(rows));
  const auto count = static_cast<Index>(std::erase_if(inliers, [&](Index i) { return is_outlier(scores[i]); }));
  problem.remarks.note("outliers_set_aside",
                       message("Set aside {} of {} as outliers.", count, count_of(std::ssize(rows), "row")));
  if (count == 0) return;
  keep_objects(problem, inliers, rows, request, options);
}

void set_strays_aside(Problem& problem, const Recipe& request, const RunOptions& options, const Table& table) {
  // The rules measure plain distances in one table, which say nothing about another distance or about views.
  const bool applies = !takes_as_is(request) && table.dissimilarities.empty() && !request.view_steps &&
                       !problem.plan.method->fits_on_distances();
  const std::vector<Index> rows = problem.rows.empty() ? iota(table.rows()) : problem.rows;
  FoundStrays by_rule = applies ? find_strays(problem.objects, table, rows) : FoundStrays();
  std::vector<Index>& found = by_rule.objects;
  std::erase_if(
      found, [told = told_rows(problem.objects.table.known)](Index i) { return std::ranges::binary_search(told, i); });
  if (found.empty() || 2 * Index{problem.plan.k.least} > problem.objects.size()) return warn_of_outliers(problem);

  std::vector<Index> others = iota(problem.objects.size());
  std::erase_if(others, [&](Index i) { return std::ranges::binary_search(found, i); });
  Table strays = problem.objects.table.select(found);
  keep_objects(problem, others, rows, request, options);
  const std::vector<Index> nearest =
      nearest_others(Objects(std::move(strays), problem.objects.encoding), problem.objects);
  for (std::size_t s = 0; s < found.size(); ++s) problem.strays.push_back({rows[found[s]], nearest[s]});
  problem.remarks.note("stray_rows",
                       message("Kept out of the fit {} {}: {}. Each got the nearest cluster, with a low "
                               "confidence. {} clusters such rows like any other, and {} gives outliers no "
                               "cluster.",
                               count_of(std::ssize(found), "row"), by_rule.reason,
                               rows_in_words(table, picked(rows, found)), option("as_is"), option("outliers")));
}

}  // namespace coterie
