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
  std::string time_name;      ///< The name of the column of times.
  std::string event_name;     ///< The name of the column of events.
  std::vector<double> times;  ///< NaN if the time or the event is missing.
  std::vector<bool> events;   ///< True for an event, and false for a censored time.

  /// Reads events written as 1 and 0, true and false, yes and no, dead and alive, "1:DECEASED" and "0:LIVING" or, as R
  /// allows, 2 and 1. Any other value is refused, and so is a negative time.
  [[nodiscard]] static FollowUp of(const Column& time, const Column& event, Remarks& remarks);
};

/// The estimate of Kaplan and Meier (1958) for one cluster: S(t) is the product of 1 - events / at risk up to t.
struct SurvivalCurve {
  /// The median of a curve that stays above 1/2.
  static constexpr double kNotReached = std::numeric_limits<double>::quiet_NaN();

  /// What happened at one time.
  struct Step {
    double time = 0;      ///< In the units of the follow-up.
    Index at_risk = 0;    ///< Just before the time, so those censored at it still count.
    Index events = 0;     ///< The objects that had the event at this time.
    Index censored = 0;   ///< The objects that were censored at this time.
    double survival = 1;  ///< S(t) just after this time.

    /// Its 95% confidence limits, from Greenwood's variance of log S. They are NaN where S is 0.
    double lower = kNotReached;
    double upper = kNotReached;
  };

  std::vector<Step> steps;     ///< One for each distinct time, rising.
  Index objects = 0;           ///< Those of the cluster that have a follow-up.
  Index events = 0;            ///< How many of them had the event.
  double expected_events = 0;  ///< If all clusters had the same hazard.

  /// The first time at which the curve is below 1/2, or the middle of a stretch on which it is exactly 1/2.
  double median = kNotReached;

  /// The lower 95% confidence limit of the median, from Greenwood's variance of log S, as in R's survfit.
  double median_lower = kNotReached;
  double median_upper = kNotReached;  ///< The upper limit.

  /// The hazard over that of the first cluster with events, and its 95% confidence limits. NaN where there is no finite
  /// estimate. That first cluster has the ratio 1, and no limits.
  double hazard_ratio = std::numeric_limits<double>::quiet_NaN();
  double hazard_lower = std::numeric_limits<double>::quiet_NaN();
  double hazard_upper = std::numeric_limits<double>::quiet_NaN();

  /// The number of objects that are still followed just before a time.
  [[nodiscard]] Index at_risk(double time) const;
};

/// The clusters' survival curves, and the log-rank test (Mantel 1966) of whether they differ.
struct Survival {
  std::string time_name;                ///< The name of the column of times.
  std::string event_name;               ///< The name of the column of events.
  std::vector<SurvivalCurve> clusters;  ///< One curve for each cluster.

  double chi_squared = 0;      ///< The log-rank statistic.
  int degrees_of_freedom = 0;  ///< 0 if there is nothing to compare. The p-value is then NaN.
  double p_value = std::numeric_limits<double>::quiet_NaN();  ///< Of the log-rank test.
};

/// Compares the survival of `k` clusters. Objects without a label or a time are left out. For N objects with T distinct
/// times it takes O(N log N + T k²) time.
[[nodiscard]] Survival survival_by_cluster(const FollowUp& follow_up, std::span<const Label> labels, int k,
                                           Remarks& remarks);

}  // namespace coterie
