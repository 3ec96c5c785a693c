#include "coterie/pipeline/budget.h"

#include <algorithm>

#include "coterie/base/cost.h"
#include "coterie/base/message.h"
#include "coterie/consensus/consensus.h"
#include "coterie/methods/method.h"
#include "coterie/transform/chain.h"

namespace coterie {
namespace {

/// An object's cluster in a few copies, and its confidence.
constexpr double kResultBytesPerObject = 24;

double data_bytes(const Table& table, const Problem& problem) {
  // Unless a step changes the cells, the prepared table shares them with the given one.
  const auto only_selects = [](const ChainBranch& branch) {
    return branch.steps.size() == 1 && branch.find<FeatureSelection>();
  };
  const bool is_copy = !problem.rows.empty() || !std::ranges::all_of(problem.chain->branches, only_selects);
  return table_bytes(table) + (is_copy ? table_bytes(problem.objects.table) : 0) + feature_bytes(problem.objects) +
         (kResultBytesPerObject * static_cast<double>(table.rows()));
}

/// Each of the members' clusters overlaps a few consensus clusters. The votes are copied while they are corrected.
double vote_table_bytes(const ConsensusSize& size) {
  constexpr double kBytesPerOverlap = 72;
  return kBytesPerOverlap * std::min(size.objects * size.members, size.clusters * std::min(size.k, 4.0));
}

}  // namespace

void check_cost(const Table& table, const Problem& problem) {
  const Plan& plan = problem.plan;
  const Objects& objects = problem.objects;
  const Message shape = message("{} of {}", count_of(objects.size(), "row"), count_of(table.features(), "feature"));
  require_memory(data_bytes(table, problem), shape, "use fewer rows or features");
  const Message members = message("{} on {}", count_of(plan.members, "member"), shape);
  const Message fewer_members = plan.members > 1 ? message("lower {}", option("members")) : "use fewer rows";
  require_memory(data_bytes(table, problem) + plan.method->footprint(plan, objects).kept_bytes, members, fewer_members);

  const MemoryScope held = hold_memory(table, problem);
  const Footprint footprint = plan.method->footprint(plan, objects);
  const ConsensusSize size{.objects = static_cast<double>(objects.size()),
                           .members = static_cast<double>(plan.members),
                           .clusters = plan.members * footprint.clusters_each,
                           .has_missing = footprint.has_missing,
                           .k = static_cast<double>(footprint.k),
                           .restarts = static_cast<double>(plan.consensus ? plan.consensus->restarts : 1)};
  require_memory(footprint.job_bytes, message("fitting a member to {}", shape), "use fewer rows or features");
  require_memory(vote_table_bytes(size), members, fewer_members);
  if (plan.consensus) check_consensus_fits(*plan.consensus->function, size);

  const MemoryScope threads = MemoryScope::for_jobs(footprint.job_bytes);
  const auto held_bytes = static_cast<double>(whole_memory_budget() - memory_budget());
  const double consensus = plan.consensus ? consensus_bytes(*plan.consensus->function, size) : 0;
  announce_if_long(footprint.seconds / thread_count(),
                   held_bytes + std::min(static_cast<double>(memory_budget()),
                                         thread_count() * std::max(footprint.job_bytes, consensus)),
                   members,
                   message("Fewer {} take less, and the time of {} is linear in the rows.", option("members"),
                           option("preset", "auto")));
}

MemoryScope hold_memory(const Table& table, const Problem& problem) {
  return MemoryScope::holding(data_bytes(table, problem) +
                              problem.plan.method->footprint(problem.plan, problem.objects).kept_bytes);
}

MemoryScope hold_memory(const Ensemble& members) {
  const auto objects = static_cast<double>(members.objects());
  double bytes = kResultBytesPerObject * objects;
  for (const Labeling& member : members) bytes += labeling_bytes(objects, member.k());
  return MemoryScope::holding(bytes);
}

}  // namespace coterie
