#pragma once

#include <optional>
#include <vector>

#include "coterie/ensemble/base_clusterer.h"
#include "coterie/ensemble/ensemble.h"
#include "coterie/methods/auto/criteria.h"
#include "coterie/methods/auto/pupils.h"

namespace coterie {

/// What a vote needs to know of one trial's partition. It travels as the member's `evidence`, so that trials can run on
/// other machines, and vote where there is no table.
struct TrialEvidence {
  Criteria criteria;
  TableKind kind;
  Index number = 0;             ///< The trial's.
  int clusters = 0;             ///< It may have found fewer than k.
  double smallest_cluster = 0;  ///< As a fraction of the rows.
  Partition compared;           ///< Of the few rows on which the trials are compared.

  /// Empty if the member is no trial, or has been selected already.
  [[nodiscard]] static std::optional<TrialEvidence> of(const Labeling& labeling);
  [[nodiscard]] std::vector<double> as_numbers() const;
};

/// One base clusterer with its settings, a lens and a subsample of the rows, ready to be fitted for any k up to
/// `max_k`.
struct Trial {
  Index number = 0;
  const BaseClusterer* base = nullptr;
  Lens lens;
  std::shared_ptr<const Tiles> rows;  ///< The whole sample, in that lens.
  int max_k = 0;
  TrialFitter fitter;
};

struct TrialSettings {
  std::vector<const BaseClusterer*> bases;
  int max_rounds = 0;
  bool follows_k_score = false;  ///< Whether k is chosen by the rule `auto`, which need not score every k.
};

/// Runs numbered trials on a sample. Several threads may use it at once.
class TrialRunner {
 public:
  TrialRunner(const Plan& plan, TrialSettings settings, const Objects& objects, Remarks& remarks);

  [[nodiscard]] const TrialSample& sample() const { return sample_; }
  [[nodiscard]] const CriteriaMeter& meter() const { return meter_; }

  /// A trial for one k, or for a range to choose from. In a range its `max_k` may fall short of the range.
  [[nodiscard]] Trial prepare(Index number, KRange k) const;

  /// The number of a trial that serves every k of any range.
  [[nodiscard]] Index quickest_trial() const;

  /// The trial's labels of the objects, with a member that has its evidence and can label any others. Empty if the fit
  /// failed.
  [[nodiscard]] std::optional<Labeling> fit(const Trial& trial, int k) const;

  /// The same for the pupil of one guess, whose labels are below k.
  [[nodiscard]] Labeling teach(const Pupils& pupils, Index number, int k) const;

  /// For labels of the sample, of which so many are compared.
  [[nodiscard]] TrialEvidence evidence(const Trial& trial, const std::vector<Label>& labels, Index compared) const;

  /// Labels of the sample as labels of the objects.
  [[nodiscard]] std::vector<Label> for_objects(std::span<const Label> labels) const;

 private:
  [[nodiscard]] const BaseClusterer& base_of(Index number, KRange k) const;

  /// A member on the sample's features, with its labels of the sample, as one for the objects.
  [[nodiscard]] Labeling for_objects(Member member, std::span<const Label> labels) const;

  TrialSettings settings_;
  Random random_;
  TrialSample sample_;
  PrincipalLenses lenses_;
  CriteriaMeter meter_;
};

/// How many trials are run on a sample of so many rows, for an ensemble of so many members; or a fraction of that.
[[nodiscard]] Index trial_count(const TrialSettings& settings, Index rows, int members, double fraction = 1);

/// The trials of the first two rounds, in which each clusterer has had its turns on different lenses.
[[nodiscard]] Index early_trial_count(const TrialSettings& settings);

}  // namespace coterie
