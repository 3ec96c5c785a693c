#pragma once

#include <limits>

#include "coterie/base/parallel.h"

namespace coterie {

/// Narrows what the rest of a run may use, on this thread and in its parallel loops, while it lives.
class MemoryScope {
 public:
  /// So many bytes are in use, and `memory_budget()` gives only what they leave. Methods choose their sample sizes by
  /// that, so the bytes must not depend on the threads.
  [[nodiscard]] static MemoryScope holding(double bytes);

  /// Parallel loops use no more threads than can each have so many bytes. No answer depends on it.
  [[nodiscard]] static MemoryScope for_jobs(double bytes_each);

  ~MemoryScope();
  MemoryScope(const MemoryScope&) = delete;
  MemoryScope& operator=(const MemoryScope&) = delete;

  struct Limits {
    const RunOptions* run = nullptr;  ///< They lapse within another run.
    double held = 0;
    double max_threads = std::numeric_limits<double>::infinity();
  };

 private:
  explicit MemoryScope(Limits limits);

  Limits outer_;
};

/// The run's budget before anything was held.
[[nodiscard]] Index whole_memory_budget();

/// The threads that a parallel loop would have.
[[nodiscard]] int thread_count();

/// Passes a note to `RunOptions::announce`, unless this is within a parallel loop.
void announce(const Diagnostic& note);

}  // namespace coterie
