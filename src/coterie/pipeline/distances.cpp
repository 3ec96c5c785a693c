#include "coterie/pipeline/distances.h"

#include "coterie/base/cost.h"
#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/run_limits.h"
#include "coterie/methods/footprint.h"
#include "coterie/pipeline/distance_problem.h"

namespace coterie {

DistanceResult distances(const Table& table, const Recipe& recipe, const RunOptions& options) {
  const RunScope scope(options);
  DistanceResult result{.recipe = recipe, .remarks = table.remarks};
  const Distances measure = prepare_distances(table, result.recipe, result.remarks);
  const double pairs = static_cast<double>(table.rows()) * static_cast<double>(table.rows());
  // The table, and its copy that is laid out for measuring.
  const MemoryScope held = MemoryScope::holding(2 * table_bytes(table));
  if (sizeof(double) * pairs <= static_cast<double>(memory_budget())) {
    announce_if_long(1e-9 * pairs * (4 + (0.1 * static_cast<double>(table.features()))) / thread_count(),
                     sizeof(double) * pairs, message("The distances among {}", count_of(table.rows(), "row")),
                     "A sample of them takes less.");
  }
  result.square = measure.matrix();
  return result;
}

}  // namespace coterie
