#include "coterie/distributed/worker.h"

#include <utility>

#include "coterie/base/parallel.h"
#include "coterie/config/resolve.h"
#include "coterie/methods/method.h"
#include "coterie/search/fitness.h"
#include "coterie/select_k/monti_rules.h"
#include "coterie/structure/structure.h"

namespace coterie {
namespace {

Job job_of(const Batch& batch, const Plan& plan, const Objects& objects) {
  // The process that made the batch has made these remarks too.
  Remarks repeated;
  switch (batch.kind) {
    case Batch::Kind::members:
      return [jobs = plan.method->member_jobs(plan, objects, repeated)](Index number) {
        return JobOutput{.members = jobs.fit(number)};
      };
    case Batch::Kind::structure:
      return [test = StructureTest(plan, objects)](Index number) { return JobOutput{.numbers = test.measure(number)}; };
    case Batch::Kind::rcsi:
      return rcsi_job(plan, objects);
    default:
      return fitness_job(plan, batch, objects);
  }
}

}  // namespace

Worker::Worker(Batch batch, const Objects& objects, CustomClusterer clusterer)
    : batch_(std::move(batch)), plan_(plan_of(batch_.recipe, {.clusterer = std::move(clusterer)})) {
  const RunScope scope({.threads = 1, .max_memory = batch_.max_memory});
  job_ = job_of(batch_, plan_, objects);
}

std::vector<JobOutput> Worker::run(Index first, Index last) const {
  const RunScope scope({.threads = 1, .max_memory = batch_.max_memory});
  return run_jobs_here({}, job_, first, last);
}

}  // namespace coterie
