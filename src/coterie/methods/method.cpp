#include "coterie/methods/method.h"

#include <algorithm>
#include <iterator>

#include "coterie/base/message.h"
#include "coterie/base/run_limits.h"
#include "coterie/consensus/consensus.h"
#include "coterie/plan/jobs.h"

namespace coterie {
namespace {

Job as_job(const MemberJobs& jobs) {
  return [&jobs](Index number) { return JobOutput{.members = jobs.fit(number)}; };
}

std::vector<Labeling> members_in(std::vector<JobOutput> outputs) {
  std::vector<Labeling> members;
  for (JobOutput& output : outputs) std::ranges::move(output.members, std::back_inserter(members));
  return members;
}

}  // namespace

std::vector<Candidate> Method::propose(const Plan& plan, const Ensemble& members, Remarks& remarks) const {
  return propose_by_consensus(plan, plan.k, members, remarks);
}

Footprint Method::footprint(const Plan& plan, const Objects& objects) const {
  Footprint footprint = footprint_on_features(objects, plan.members, plan.k.least);
  footprint.k = plan.k.least;
  // It is taken that they are fitted to a sample, and label the other objects a block at a time.
  const double sampled =
      std::min(1.0, static_cast<double>(max_objects_to_choose_k(plan)) / static_cast<double>(objects.size()));
  footprint.job_bytes -= 2 * feature_bytes(objects) * (1 - sampled);
  return footprint;
}

Index Method::max_objects_to_choose_k(const Plan& plan) const {
  constexpr Index kObjects = 5000;
  constexpr Index kObjectsPerCluster = 50;
  return std::max(kObjects, kObjectsPerCluster * plan.k.most);
}

std::vector<Candidate> propose_by_consensus(const Plan& plan, KRange k, const Ensemble& members, Remarks& remarks) {
  const auto& [function, restarts] = required(plan.consensus);
  Consensus consensus =
      find_consensus(function->name, members, {k, restarts, Random(plan.seed).branch("consensus")}, remarks);
  std::vector<Candidate> candidates;
  for (int clusters = k.least; clusters <= k.most; ++clusters) {
    candidates.push_back({.k = clusters,
                          .partition = std::move(consensus.partitions[clusters - k.least]),
                          .ensemble = members,
                          .tree = consensus.tree,
                          .remarks = std::move(consensus.remarks[clusters])});
  }
  return candidates;
}

std::vector<Labeling> fit_members(const Plan& plan, const Objects& objects, Remarks& remarks) {
  return run_member_jobs("members", plan, objects, plan.method->member_jobs(plan, objects, remarks));
}

std::vector<Labeling> run_member_jobs(std::string_view stage, const Plan& plan, const Objects& objects,
                                      const MemberJobs& jobs) {
  const MemoryScope threads = MemoryScope::for_jobs(plan.method->footprint(plan, objects).job_bytes);
  return members_in(run_jobs(stage, plan, {Batch::Kind::members}, objects, jobs.count, as_job(jobs)));
}

std::vector<Labeling> fit_members(const MemberJobs& jobs, Index first, Index last) {
  return members_in(run_jobs_here("members", as_job(jobs), first, last));
}

void check_members_for_each_k(int members, KRange k) {
  const Index max_members = Ensemble::kMostMembers / (k.most - k.least + 1);
  if (members <= max_members) return;
  throw InputError("too_many_members",
                   message("with so many k, {} can be at most {}, not {}; or narrow the range of {}", option("members"),
                           max_members, members, option("k")));
}

std::string for_each_k_in_words(const Plan& plan) { return plan.k.is_single() ? "" : " for each number of clusters"; }

}  // namespace coterie
