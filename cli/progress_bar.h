#pragma once

#include <chrono>
#include <string_view>

#include "coterie/base/run_options.h"

namespace coterie::cli {

/// Shows a run's progress on standard error, if that is a terminal, and leaves no trace. The cost of a long
/// run is printed there whether or not it is a terminal.
class ProgressBar {
 public:
  ProgressBar(RunOptions options, bool quiet);
  ~ProgressBar() { erase(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// The given options, reporting to this bar.
  [[nodiscard]] const RunOptions& options() const { return options_; }

  void erase();

 private:
  void draw(std::string_view stage, Index done, Index total);

  RunOptions options_;
  std::chrono::steady_clock::time_point next_frame_;
  bool visible_ = false;
};

}  // namespace coterie::cli
