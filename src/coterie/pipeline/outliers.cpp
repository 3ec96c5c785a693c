#include "coterie/pipeline/outliers.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/config/resolve.h"
#include "coterie/methods/method.h"
#include "coterie/outliers/outliers.h"

namespace coterie {
namespace {

/// Fewer outliers than these seldom change the clusters, and most real tables have some.
constexpr double kManyOutliersShare = 0.03;
constexpr double kManyOutliers = 10;

std::vector<double> score_objects(Problem& problem) {
  const Table& table = problem.objects.table;
  if (table.dissimilarities.empty()) {
    problem.outliers = std::make_shared<const OutlierDetector>(
        OutlierDetector::fit(problem.objects, Random(problem.plan.seed).branch("outliers")));
    return problem.outliers->scores(table);
  }
  std::vector<double> means(table.rows());
  for (const NamedMatrix& matrix : table.dissimilarities) {
    const std::vector<double> scores = outlier_scores(*matrix.square);
    for (Index i = 0; i < table.rows(); ++i) means[i] += scores[i] / static_cast<double>(table.dissimilarities.size());
  }
  return means;
}

}  // namespace

void set_outliers_aside(Problem& problem, const Recipe& request, const RunOptions& options, Index table_rows) {
  const std::vector<double> scores = score_objects(problem);
  const std::vector<Index> rows = problem.rows.empty() ? iota(table_rows) : problem.rows;
  problem.outlier_scores.assign(table_rows, std::nan(""));
  for (std::size_t i = 0; i < rows.size(); ++i) problem.outlier_scores[rows[i]] = scores[i];

  std::vector<Index> inliers = iota(std::ssize(rows));
  const auto count = static_cast<Index>(std::erase_if(inliers, [&](Index i) { return is_outlier(scores[i]); }));
  problem.remarks.note("outliers_set_aside",
                       message("Set aside {} of {} as outliers.", count, count_of(std::ssize(rows), "row")));
  if (count == 0) return;
  problem.rows.clear();
  for (const Index i : inliers) problem.rows.push_back(rows[i]);
  Table remaining = problem.objects.table.select(inliers);
  try {
    problem.plan = resolve(request, remaining, options, problem.remarks);
  } catch (const InputError& error) {
    throw error.within(format_text("without its {}", count_of(count, "outlier")));
  }
  Encoding encoding = problem.plan.method->encoding(problem.plan, remaining);
  problem.objects = Objects(std::move(remaining), std::move(encoding));
}

void warn_of_outliers(Problem& problem) {
  const double share = estimated_outlier_share(problem.objects, Random(problem.plan.seed).branch("outliers"));
  if (share < kManyOutliersShare || share * static_cast<double>(problem.objects.size()) < kManyOutliers) return;
  problem.remarks.warn("many_outliers",
                       message("About {:.0f}% of the rows lie apart from every dense group. They were given clusters "
                               "all the same, and may distort them; {} sets such rows aside.",
                               100 * share, option("outliers")));
}

}  // namespace coterie
