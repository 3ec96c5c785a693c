#pragma once

#include <limits>
#include <span>
#include <string>
#include <vector>

#include "coterie/base/partition.h"
#include "coterie/data/table.h"

namespace coterie {

/// How long each object was followed, and whether that time ended with the event or was censored.
struct FollowUp {
  std::string time_name;
  std::string event_name;
  std::vector<double> times;  ///< NaN if the time or the event is missing.
  std::vector<bool> events;

  /// Reads events written as 1 and 0, true and false, yes and no, dead and alive, "1:DECEASED" and "0:LIVING" or, as R
  /// allows, 2 and 1. Any other value is refused, and so is a negative time.
  [[nodiscard]] static FollowUp of(const Column& time, const Column& event, Remarks& remarks);
};

/// The estimate of Kaplan and Meier (1958) for one cluster: S(t) is the product of 1 - events / at risk up to t.
struct SurvivalCurve {
  static constexpr double kNotReached = std::numeric_limits<double>::quiet_NaN();

  struct Step {
    double time = 0;
    Index at_risk = 0;  ///< Just before the time, so those censored at it still count.
    Index events = 0;
    Index censored = 0;
    double survival = 1;
  };

  std::vector<Step> steps;  ///< One for each distinct time, rising.
  Index objects = 0;
  Index events = 0;
  double expected_events = 0;  ///< If all clusters had the same hazard.

  /// The first time at which the curve is below 1/2, or the middle of a stretch on which it is exactly 1/2.
  double median = kNotReached;

  // The same for the curve's 95% confidence limits, from Greenwood's variance of log S, as in R's survfit.
  double median_lower = kNotReached;
  double median_upper = kNotReached;

  [[nodiscard]] Index at_risk(double time) const;
};

/// The clusters' survival curves, and the log-rank test (Mantel 1966) of whether they differ.
struct Survival {
  std::string time_name;
  std::string event_name;
  std::vector<SurvivalCurve> clusters;

  double chi_squared = 0;
  int degrees_of_freedom = 0;  ///< 0 if there is nothing to compare. The p-value is then NaN.
  double p_value = std::numeric_limits<double>::quiet_NaN();
};

/// Objects without a label or a time are left out. `labels` are below `k`. O(N log N + times k²).
[[nodiscard]] Survival survival_by_cluster(const FollowUp& follow_up, std::span<const Label> labels, int k,
                                           Remarks& remarks);

}  // namespace coterie
