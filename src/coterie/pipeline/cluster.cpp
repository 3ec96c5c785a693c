#include "coterie/pipeline/cluster.h"

#include "coterie/base/parallel.h"
#include "coterie/config/resolve.h"
#include "coterie/diagnostics/confounders.h"
#include "coterie/pipeline/describe.h"
#include "coterie/pipeline/prepare.h"
#include "coterie/pipeline/reruns.h"
#include "coterie/pipeline/solve.h"

namespace coterie {

Result cluster(const Table& table, const Recipe& recipe, const RunOptions& options) {
  const RunScope scope(options);
  const Problem problem = prepare(table, recipe, options);
  Result result = solve(table, problem);
  result.outlier_scores = problem.outlier_scores;
  rerun_on_subsamples(table, problem, options, result);
  check_confounders(table, result);
  describe_result(table, result);
  return result;
}

Result combine(const Ensemble& members, const Recipe& recipe, const RunOptions& options) {
  const RunScope scope(options);
  return solve(members, resolve(recipe, members), {});
}

}  // namespace coterie
