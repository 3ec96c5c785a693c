#pragma once

#include "coterie/base/custom_clusterer.h"
#include "coterie/base/parallel.h"
#include "module.h"

namespace coterie::python {

/// How a call into the library runs. The objects are Python callables, or None.
struct Run {
  int threads = 0;
  Index max_memory = 0;
  nb::object progress = nb::none();
  nb::object clusterer = nb::none();
  nb::object workers = nb::none();

  /// Calls `task(options)` without the GIL, and with all of the above in the options. Ctrl-C cancels it.
  template <class Task>
  auto operator()(Task task) const {
    const RunOptions options{threads, max_memory, watcher(), custom_clusterer(), executor(), log_cost};
    const nb::gil_scoped_release released;
    const RunScope scope(options);
    return task(options);
  }

 private:
  static void log_cost(const Diagnostic& note);
  [[nodiscard]] decltype(RunOptions::progress) watcher() const;
  [[nodiscard]] CustomClusterer custom_clusterer() const;
  [[nodiscard]] std::shared_ptr<const Executor> executor() const;
};

}  // namespace coterie::python
