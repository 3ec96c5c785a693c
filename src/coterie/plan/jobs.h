#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/ensemble/ensemble.h"
#include "coterie/ensemble/objects.h"
#include "coterie/plan/recipe.h"

namespace coterie {

// The costly loops of a run are batches of numbered jobs. A job's output depends only on the batch, the objects and
// its number, so the answer is the same wherever it is done, and however often.

/// Plain data from which, with the objects, another process can do any of the jobs.
struct Batch {
  enum class Kind : std::uint8_t { members, structure, rcsi, designs };

  Kind kind = Kind::members;
  Recipe recipe;  ///< Complete.

  // For designs, a job is one ensemble, scored by an index against the standard.
  std::vector<std::string> chromosomes;
  std::vector<std::uint64_t> seeds;
  std::vector<Label> standard;
  std::string fitness;

  Index max_memory = 0;  ///< The run's budget, which some methods adapt to. `run_jobs` fills it in.
};

struct JobOutput {
  std::vector<Labeling> members;
  std::vector<double> numbers;
};

using Job = std::function<JobOutput(Index number)>;

/// Has jobs 0..count-1 done elsewhere, by a Work, and returns their outputs in order.
using Workers = std::function<std::vector<JobOutput>(std::string_view stage, const Batch& batch, const Objects& objects,
                                                     Index count)>;

/// While it lives, this thread's batches go to the workers.
class WorkersScope {
 public:
  explicit WorkersScope(Workers workers);
  ~WorkersScope();
  WorkersScope(const WorkersScope&) = delete;
  WorkersScope& operator=(const WorkersScope&) = delete;

 private:
  Workers workers_;
  const Workers* outer_;
};

/// The outputs of jobs 0..count-1: from the workers if there are any, and otherwise from `job` on the run's threads.
[[nodiscard]] std::vector<JobOutput> run_jobs(std::string_view stage, Batch batch, const Objects& objects, Index count,
                                              const Job& job);

/// A worker's side of a batch. What the jobs share is worked out once, on construction. It runs on the calling
/// thread alone, since whoever shares out the jobs also shares out the cores; several threads may call it at once.
class Work {
 public:
  /// The objects must outlive it.
  Work(Batch batch, const Objects& objects);
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;

  /// The outputs of the jobs from `first` up to `last`.
  [[nodiscard]] std::vector<JobOutput> run(Index first, Index last) const;

 private:
  Batch batch_;
  Job job_;
};

// The jobs that no class of their own describes, defined beside the code that uses its outputs. The arguments outlive
// it.

[[nodiscard]] Job rcsi_job(const Recipe& recipe, const Objects& objects);
[[nodiscard]] Job design_job(const Batch& batch, const Objects& objects);

}  // namespace coterie
