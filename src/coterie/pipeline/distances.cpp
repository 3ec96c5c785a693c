#include "coterie/pipeline/distances.h"

#include "coterie/base/parallel.h"
#include "coterie/pipeline/distance_problem.h"

namespace coterie {

DistanceResult distances(const Table& table, const Recipe& recipe, const RunOptions& options) {
  const RunScope scope(options);
  DistanceResult result{.recipe = recipe, .remarks = table.remarks};
  result.square = prepare_distances(table, result.recipe, result.remarks).matrix();
  return result;
}

}  // namespace coterie
