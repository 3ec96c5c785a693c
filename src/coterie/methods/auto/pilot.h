#pragma once

#include <map>
#include <vector>

#include "coterie/methods/auto/k_score.h"
#include "coterie/methods/auto/vote.h"

namespace coterie {

/// The trials by which the preset `auto` chooses k. Each is prepared once and fitted for many k.
class Pilot {
 public:
  /// What is known of one k.
  struct Step {
    Vote vote;
    KEvidence evidence;
    Candidate candidate;  ///< For the runner's objects.
    Partition compared;   ///< The candidate's partition of the rows on which the trials are compared.
    Index typical;        ///< The number of the most typical trial.
  };

  /// Runs them. The plan and the runner must outlive it.
  Pilot(const Plan& plan, const TrialSettings& settings, const TrialRunner& runner, double min_cluster_fraction);

  [[nodiscard]] const std::map<int, Step>& steps() const { return steps_; }
  [[nodiscard]] std::vector<KEvidence> evidence() const;

  /// One for each k of the plan, with its scores. A k that was not tried has the partition of a single trial.
  [[nodiscard]] std::vector<Candidate> candidates() const;

  /// The trial that stands for a k.
  [[nodiscard]] const Trial& typical_trial(int k) const;

  /// The k from `range.least` on that are tried at first.
  [[nodiscard]] static std::vector<int> grid(KRange range, bool is_complete);

 private:
  void search(int limit);
  void try_out(const std::vector<int>& ks);
  [[nodiscard]] Step step(int k, std::span<const std::vector<Label>> fits, Index compared) const;
  [[nodiscard]] Labeling labeling(const Trial& trial, int k, std::span<const Label> labels) const;

  const Plan& plan_;
  const TrialSettings& settings_;
  const TrialRunner& runner_;
  double min_cluster_fraction_;
  int limit_ = 0;  ///< The greatest k that the trials serve.
  std::vector<Trial> trials_;
  Trial spare_;  ///< It serves the whole range.
  std::map<int, Step> steps_;
};

}  // namespace coterie
