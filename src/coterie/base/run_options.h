#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "coterie/base/custom_clusterer.h"
#include "coterie/base/index.h"

namespace coterie {

class Executor;
struct Diagnostic;

/// What a run may use of the machine, and what the caller adds to it.
struct RunOptions {
  int threads = 0;  ///< 0 uses every core. The answer is the same on any number.

  /// In bytes; 0 allows most of what is available. A method that would need more works on representatives and
  /// says so, or refuses at once.
  Index max_memory = 0;

  /// Called now and then, on the calling thread only. An exception thrown from it cancels the run and reaches
  /// the caller.
  std::function<void(std::string_view stage, Index done, Index total)> progress;

  /// If given, a recipe may name it as the base clusterer "custom".
  CustomClusterer clusterer;

  /// If given, it does the run's jobs in other processes. The Python package has one for Dask.
  std::shared_ptr<const Executor> executor;

  /// Called on the calling thread before a step whose time grows with the square of the rows and will be long, with a
  /// note of what it will cost. The note is an estimate for this machine, so it is no part of the result.
  std::function<void(const Diagnostic& note)> announce;
};

}  // namespace coterie
