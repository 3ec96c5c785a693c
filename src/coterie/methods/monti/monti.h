#pragma once

#include <vector>

#include "coterie/methods/bases.h"

namespace coterie {

/// Up to this many objects, `monti` reports every k on all of them, and its statistics count every pair.
inline constexpr Index kMaxObjectsForMonti = 20'000;

struct MontiSettings {
  Bases bases;
  double item_share = 0;
  double feature_share = 0;
  bool has_item_chances = false;        ///< Whether the rows are drawn by the table's `chances`.
  std::vector<double> feature_weights;  ///< The same for the features.
  int max_rounds = 0;

  /// The rows in each subsample.
  [[nodiscard]] Index subsample_size(Index objects) const;
};

/// The k that each subsample is clustered for: the plan's, and the one below, which the first delta area needs.
[[nodiscard]] KRange monti_ks(const Plan& plan);

/// Whether the plan's distance is Pearson's or Spearman's.
[[nodiscard]] bool is_correlation(const Plan& plan);

/// A job is one subsample, and gives a member for each of `monti_ks`. The arguments must outlive the jobs.
[[nodiscard]] MemberJobs monti_jobs(const MontiSettings& settings, const Plan& plan, const Objects& objects,
                                    Remarks& remarks);

/// What those jobs and the consensus for each k will take.
[[nodiscard]] Footprint monti_footprint(const MontiSettings& settings, const Plan& plan, const Objects& objects);

/// The run whose consensus matrices the rules pac, delta-area and rcsi read: the plan itself if its method is `monti`,
/// and otherwise a small run of `monti` with k-means or PAM.
[[nodiscard]] Plan subsampling_plan(const Plan& plan, const Objects& objects, Remarks& remarks);

}  // namespace coterie
