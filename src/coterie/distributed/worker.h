#pragma once

#include <vector>

#include "coterie/plan/jobs.h"

namespace coterie {

/// The far side of an Executor. What the jobs of a batch share is worked out once, on construction. It runs on the
/// calling thread alone, since whoever shares out the jobs also shares out the cores; several threads may call it at
/// once.
class Worker {
 public:
  /// The objects must outlive it. `clusterer` is needed if the batch's recipe names the base clusterer "custom".
  Worker(Batch batch, const Objects& objects, CustomClusterer clusterer = {});
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// The outputs of the jobs from `first` up to `last`.
  [[nodiscard]] std::vector<JobOutput> run(Index first, Index last) const;

 private:
  Batch batch_;
  Plan plan_;
  Job job_;
};

}  // namespace coterie
