#include "coterie/plan/jobs.h"

#include "coterie/base/parallel.h"

namespace coterie {

std::vector<JobOutput> run_jobs(std::string_view stage, const Plan& plan, Batch batch, const Objects& objects,
                                Index count, const Job& job) {
  // A lone job stays here, where it can use every thread.
  if (!plan.executor || count < 2) return run_jobs_here(stage, job, 0, count);
  batch.recipe = plan.recipe();
  batch.max_memory = memory_budget();
  return plan.executor->run(stage, batch, objects, count);
}

std::vector<JobOutput> run_jobs_here(std::string_view stage, const Job& job, Index first, Index last) {
  std::vector<JobOutput> outputs(last - first);
  parallel_for(stage, last - first, [&](Index i) { outputs[i] = job(first + i); });
  return outputs;
}

}  // namespace coterie
