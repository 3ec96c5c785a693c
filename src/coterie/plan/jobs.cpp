#include "coterie/plan/jobs.h"

#include <utility>

#include "coterie/base/parallel.h"
#include "coterie/pipeline/problem.h"
#include "coterie/select_k/structure.h"

namespace coterie {
namespace {

thread_local const Workers* current_workers = nullptr;

Job job_of(const Batch& batch, const Objects& objects) {
  // The process that made the batch has made these remarks too.
  Remarks repeated;
  switch (batch.kind) {
    case Batch::Kind::members:
      return [growth = preset_of(batch.recipe).growth(batch.recipe, objects, repeated)](Index number) {
        return JobOutput{.members = growth.grow(number)};
      };
    case Batch::Kind::structure:
      return [test = StructureTest(batch.recipe, objects)](Index number) {
        return JobOutput{.numbers = test.measure(number)};
      };
    case Batch::Kind::rcsi:
      return rcsi_job(batch.recipe, objects);
    default:
      return design_job(batch, objects);
  }
}

std::vector<JobOutput> run_here(std::string_view stage, const Job& job, Index first, Index last) {
  std::vector<JobOutput> outputs(last - first);
  parallel_for(stage, last - first, [&](Index i) { outputs[i] = job(first + i); });
  return outputs;
}

}  // namespace

WorkersScope::WorkersScope(Workers workers)
    : workers_(std::move(workers)), outer_(std::exchange(current_workers, workers_ ? &workers_ : nullptr)) {}

WorkersScope::~WorkersScope() { current_workers = outer_; }

std::vector<JobOutput> run_jobs(std::string_view stage, Batch batch, const Objects& objects, Index count,
                                const Job& job) {
  // A lone job stays here, where it can use every thread.
  if (current_workers == nullptr || count < 2) return run_here(stage, job, 0, count);
  batch.max_memory = memory_budget();
  return (*current_workers)(stage, batch, objects, count);
}

Work::Work(Batch batch, const Objects& objects) : batch_(std::move(batch)) {
  const RunScope scope({.threads = 1, .max_memory = batch_.max_memory});
  job_ = job_of(batch_, objects);
}

std::vector<JobOutput> Work::run(Index first, Index last) const {
  const RunScope scope({.threads = 1, .max_memory = batch_.max_memory});
  return run_here({}, job_, first, last);
}

}  // namespace coterie
