#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/ensemble/ensemble.h"
#include "coterie/ensemble/objects.h"
#include "coterie/plan/plan.h"

namespace coterie {

// The costly loops of a run are batches of numbered jobs. A job's output depends only on the batch, the objects and
// its number, so the answer is the same wherever it is done, and however often.

/// Plain data from which, with the objects, a Worker in another process can do any of the jobs.
struct Batch {
  enum class Kind : std::uint8_t { members, structure, rcsi, configurations };

  Kind kind = Kind::members;

  // In a search, a job is one ensemble of one configuration, scored by an index against the reference labels.
  std::vector<std::string> chromosomes;
  std::vector<std::uint64_t> seeds;
  std::vector<Label> reference_labels;
  std::string fitness;

  // `run_jobs` fills these in.
  Recipe recipe;         ///< Complete.
  Index max_memory = 0;  ///< The run's budget, which some methods adapt to.
};

struct JobOutput {
  std::vector<Labeling> members;
  std::vector<double> numbers;
};

using Job = std::function<JobOutput(Index number)>;

/// Has the jobs of a batch done in other processes.
class Executor {
 public:
  virtual ~Executor() = default;

  /// The outputs of jobs 0..count-1, in order. `stage` names them for a display of progress.
  [[nodiscard]] virtual std::vector<JobOutput> run(std::string_view stage, const Batch& batch, const Objects& objects,
                                                   Index count) const = 0;
};

/// The outputs of jobs 0..count-1: from the plan's executor if it has one, and otherwise from `job` on the run's
/// threads.
[[nodiscard]] std::vector<JobOutput> run_jobs(std::string_view stage, const Plan& plan, Batch batch,
                                              const Objects& objects, Index count, const Job& job);

/// The outputs of the jobs from `first` up to `last`, on the run's threads.
[[nodiscard]] std::vector<JobOutput> run_jobs_here(std::string_view stage, const Job& job, Index first, Index last);

}  // namespace coterie
