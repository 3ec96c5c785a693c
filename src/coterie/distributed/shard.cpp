#include "coterie/distributed/shard.h"

#include <algorithm>

#include "coterie/base/random.h"
#include "coterie/base/text.h"
#include "coterie/base/version.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/kernels/dispatch.h"
#include "coterie/methods/generation.h"
#include "coterie/pipeline/solve.h"

namespace coterie {
namespace {

std::uint64_t data_hash(const Table& table) {
  std::uint64_t hash = 0;
  for (Index i = 0; i < table.rows(); ++i) hash = Random::mix(hash + 1 + row_hash(table, i));
  return hash;
}

/// The shards by their numbers.
std::vector<const Shard*> in_order(const std::vector<Shard>& shards, const std::vector<std::string>& names) {
  const Shard& first = shards.front();
  std::vector<const Shard*> ordered(first.count);
  for (std::size_t i = 0; i < shards.size(); ++i) {
    const Shard& shard = shards[i];
    if (shard.data_hash != first.data_hash) refuse("{} was grown on other data than {}", names[i], names[0]);
    if (shard.recipe != first.recipe) refuse("{} was grown with another recipe or seed than {}", names[i], names[0]);
    if (shard.count != first.count) {
      refuse("{} is one of {} shards, but {} is one of {}", names[i], shard.count, names[0], first.count);
    }
    if (const Shard* twin = std::exchange(ordered[shard.number - 1], &shard); twin != nullptr) {
      refuse("{} and {} are both shard {}/{}", names[twin - shards.data()], names[i], shard.number, shard.count);
    }
  }
  if (const auto gap = std::find(ordered.begin(), ordered.end(), nullptr); gap != ordered.end()) {
    refuse("shard {}/{} is missing; {} of them were given", gap - ordered.begin() + 1, first.count, shards.size());
  }
  return ordered;
}

}  // namespace

Shard fit_shard(const Table& table, const Recipe& recipe, int number, int count) {
  if (number < 1 || number > count) refuse("there is no shard {}/{}; they are numbered from 1", number, count);
  if (!recipe.k || !recipe.k->is_single()) refuse("a shard needs one number of clusters; give it with -k");
  if (recipe.preset == "de-carvalho") refuse("the preset de-carvalho has no ensemble to shard");
  const Problem problem = prepare(table, recipe);
  Shard shard{.number = number,
              .count = count,
              .recipe = problem.recipe,
              .data_hash = data_hash(table),
              .build = format_text("{} {}", version(), kernels::name_of(kernels::instruction_set())),
              .table = {.ids = table.ids, .truth = table.truth, .annotations = table.annotations},
              .table_rows = table.rows(),
              .rows = problem.rows,
              .remarks = problem.remarks};
  const Growth growth = preset_of(problem.recipe).growth(problem.recipe, problem.objects, shard.remarks);
  if (growth.jobs == 1 && *problem.recipe.members > 1 && count > 1) {
    refuse("these members each build on the one before, as under adaptive resampling, so they cannot be sharded");
  }
  if (count > Ensemble::kMostMembers) refuse("there can be at most {} shards, not {}", Ensemble::kMostMembers, count);
  shard.members = grow(growth, growth.jobs * (number - 1) / count, growth.jobs * number / count);
  return shard;
}

Result join_shards(const std::vector<Shard>& shards, const std::vector<std::string>& names, const Recipe& changes) {
  const Shard& first = shards.front();
  check_values(changes);
  if ((changes.k && changes.k != first.recipe.k) || (changes.seed && changes.seed != first.recipe.seed)) {
    refuse("these shards were grown for -k {} with --seed {}; leave both out", first.recipe.k->least,
           *first.recipe.seed);
  }
  Recipe recipe = with_changes(first.recipe, changes);
  drop_unused(recipe, changes);
  Remarks remarks;
  std::vector<Labeling> members;
  for (const Shard* shard : in_order(shards, names)) {
    members.insert(members.end(), shard->members.begin(), shard->members.end());
    remarks.add(shard->remarks);
    if (shard->build == first.build) continue;
    remarks.warn(
        format_text("The shards come from different builds ({}; {}), which round differently, so one run might give "
                    "slightly other labels. COTERIE_INSTRUCTIONS makes machines agree on an instruction set.",
                    first.build, shard->build));
  }
  Result result = solve(Ensemble(std::move(members)), recipe, std::move(remarks));
  spread(result, first.rows, first.table_rows);
  result.scores = truth_scores(first.table, result.partition);
  return result;
}

}  // namespace coterie
