#include "coterie/distributed/shard.h"

#include <algorithm>
#include <bit>

#include "coterie/base/message.h"
#include "coterie/base/random.h"
#include "coterie/base/version.h"
#include "coterie/config/resolve.h"
#include "coterie/data/weights.h"
#include "coterie/kernels/dispatch.h"
#include "coterie/methods/preset.h"
#include "coterie/methods/weighted_consensus.h"
#include "coterie/pipeline/budget.h"
#include "coterie/pipeline/finish.h"
#include "coterie/pipeline/prepare.h"
#include "coterie/pipeline/solve.h"

namespace coterie {
namespace {

std::uint64_t data_hash(const Table& table) {
  std::uint64_t hash = 0;
  for (Index i = 0; i < table.rows(); ++i) hash = Random::extended(hash, row_hash(table, i));
  for (const double weight : table.weights) hash = Random::extended(hash, std::bit_cast<std::uint64_t>(weight));
  return hash;
}

/// The shards by their numbers.
std::vector<const Shard*> in_order(const std::vector<Shard>& shards, const std::vector<std::string>& names) {
  const Shard& first = shards.front();
  std::vector<const Shard*> ordered(first.count);
  for (std::size_t i = 0; i < shards.size(); ++i) {
    const Shard& shard = shards[i];
    if (shard.data_hash != first.data_hash)
      throw InputError("foreign_shard", message("{} was fitted on other data than {}", names[i], names[0]));
    if (shard.recipe != first.recipe)
      throw InputError("foreign_shard",
                       message("{} was fitted with another recipe or seed than {}", names[i], names[0]));
    if (shard.count != first.count) {
      throw InputError("foreign_shard", message("{} is one of {} shards, but {} is one of {}", names[i], shard.count,
                                                names[0], first.count));
    }
    if (const Shard* twin = std::exchange(ordered[shard.number - 1], &shard); twin != nullptr) {
      throw InputError("repeated_shard", message("{} and {} are both shard {}/{}", names[twin - shards.data()],
                                                 names[i], shard.number, shard.count));
    }
  }
  if (const auto absent = std::find(ordered.begin(), ordered.end(), nullptr); absent != ordered.end()) {
    throw InputError("missing_shard", message("shard {}/{} is missing; {} of them were given",
                                              absent - ordered.begin() + 1, first.count, shards.size()));
  }
  return ordered;
}

}  // namespace

Shard fit_shard(const Table& table, const Recipe& recipe, int number, int count) {
  if (number < 1 || number > count)
    throw InputError("out_of_range", message("there is no shard {}/{}; they are numbered from 1", number, count));
  if (!recipe.k || !recipe.k->is_single())
    throw InputError("shard_needs_k", message("a shard needs one number of clusters; give it with {}", option("k")));
  if (recipe.view_steps) throw InputError("cannot_shard", "a run on several views cannot be sharded");
  if (!table.known.empty())
    throw InputError("cannot_shard",
                     message("a run with {} or {} cannot be sharded", option("known"), option("pairs")));
  if (recipe.stability.value_or(0) > 0) {
    throw InputError("cannot_shard", message("{} repeats whole runs, so it cannot be sharded", option("stability")));
  }
  const Problem problem = prepare(table, recipe);
  const Plan& plan = problem.plan;
  if (!plan.method->can_shard())
    throw InputError("cannot_shard", message("the preset {} has no ensemble to shard", preset_of(recipe).name));
  Shard shard{.number = number,
              .count = count,
              .recipe = plan.recipe(),
              .data_hash = data_hash(table),
              .build = format_text("{} {}", version(), kernels::name_of(kernels::instruction_set())),
              .table = {.ids = table.ids,
                        .truth = table.truth,
                        .annotations = table.annotations,
                        .weights = table.weights,
                        .weights_name = table.weights_name},
              .table_rows = table.rows(),
              .rows = problem.rows,
              .remarks = problem.remarks,
              .outlier_scores = problem.outlier_scores,
              .strays = problem.strays};
  shard.recipe.null_tables.reset();  // Shards are joined without the table, so they have no test for structure.
  const MemoryScope held = hold_memory(table, problem);
  const MemoryScope threads = MemoryScope::for_jobs(plan.method->footprint(plan, problem.objects).job_bytes);
  const MemberJobs jobs = plan.method->member_jobs(plan, problem.objects, shard.remarks);
  if (jobs.count == 1 && plan.members > 1 && count > 1) {
    throw InputError(
        "cannot_shard",
        "these members each build on the one before, as under adaptive resampling, so they cannot be sharded");
  }
  if (count > Ensemble::kMostMembers)
    throw InputError("out_of_range", message("there can be at most {} shards, not {}", Ensemble::kMostMembers, count));
  shard.members = fit_members(jobs, jobs.count * (number - 1) / count, jobs.count * number / count);
  return shard;
}

Result join_shards(const std::vector<Shard>& shards, const std::vector<std::string>& names, const Recipe& changes) {
  const Shard& first = shards.front();
  check_values(changes);
  if ((changes.k && changes.k != first.recipe.k) || (changes.seed && changes.seed != first.recipe.seed)) {
    throw InputError("options_conflict",
                     message("these shards were fitted for {} with {}; leave both out",
                             option("k", first.recipe.k->least), option("seed", *first.recipe.seed)));
  }
  Recipe recipe = with_changes(first.recipe, changes);
  drop_unused(recipe, changes);
  Remarks remarks;
  std::vector<Labeling> members;
  for (const Shard* shard : in_order(shards, names)) {
    members.insert(members.end(), shard->members.begin(), shard->members.end());
    remarks.add(shard->remarks);
    if (shard->build == first.build) continue;
    remarks.warn("shards_from_different_builds",
                 message("The shards come from different builds ({}; {}), which round differently, so one run might "
                         "give slightly other labels. COTERIE_INSTRUCTIONS makes machines agree on an instruction set.",
                         first.build, shard->build));
  }
  Result result = solve(Ensemble(std::move(members)), plan_of(recipe), std::move(remarks),
                        {.weights = relative_weights(weights_in(first.table.weights, first.rows))});
  expand_to_all_rows(result, take_in_strays(result, first.rows, first.strays), first.table_rows);
  result.outlier_scores = first.outlier_scores;
  finish(first.table, result);
  return result;
}

}  // namespace coterie
