#include "coterie/methods/auto/pilot.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/parallel.h"
#include "coterie/consensus/functions/refine.h"
#include "coterie/validate/excerpt.h"

namespace coterie {

std::vector<int> Pilot::grid(KRange range, bool is_complete) {
  std::vector<int> ks;
  for (int k = std::max(2, range.least); k < range.most;) {
    ks.push_back(k);
    k = is_complete || k < kTuning.last_consecutive_k ? k + 1 : static_cast<int>(std::lround(k * kTuning.growth_of_k));
  }
  ks.push_back(range.most);
  return ks;
}

Pilot::Pilot(const Plan& plan, const TrialSettings& settings, const TrialRunner& runner, double min_cluster_fraction)
    : plan_(plan), settings_(settings), runner_(runner), min_cluster_fraction_(min_cluster_fraction) {
  const Index rows = runner.sample().rows().size();
  if (!settings.follows_k_score) {
    search(plan.k.most);
    return;
  }
  const auto most = static_cast<int>(std::clamp<Index>(rows / 2, std::max(2, plan.k.least), plan.k.most));
  const double communities = runner.meter().communities(Random(plan.seed).branch("communities"));
  int limit =
      std::max({kTuning.last_consecutive_k, 2 * plan.k.least, static_cast<int>(kTuning.k_per_community * communities)});
  for (;; limit *= 2) {
    search(std::min(limit, most));
    const std::vector<KEvidence> known = evidence();
    const std::vector<double> weights = k_weights(known, runner.meter().kind());
    const int best = known[std::ranges::max_element(weights) - weights.begin()].k;
    if (limit >= most || best < kTuning.near_the_end * limit) break;
  }
  if (limit_ < plan.k.most) spare_ = runner.prepare(runner.quickest_trial(), plan.k);
}

/// The k of the grid, and then those halfway between the weightiest k and its neighbours.
void Pilot::search(int limit) {
  limit_ = limit;
  steps_.clear();
  trials_.assign(trial_count(settings_, runner_.sample().rows().size(), plan_.members, kTuning.pilot_fraction), {});
  for (std::vector<int> ks = grid({plan_.k.least, limit}, !settings_.follows_k_score); !ks.empty();) {
    try_out(ks);
    const std::vector<KEvidence> known = evidence();
    const std::vector<double> weights = k_weights(known, runner_.meter().kind());
    const Index best = std::ranges::max_element(weights) - weights.begin();
    ks.clear();
    for (Index i = std::max<Index>(best, 1); i <= std::min(best + 1, std::ssize(known) - 1); ++i) {
      if (known[i].k - known[i - 1].k > 1) ks.push_back((known[i].k + known[i - 1].k) / 2);
    }
  }
}

void Pilot::try_out(const std::vector<int>& ks) {
  Matrix<std::vector<Label>> fits(std::ssize(ks), std::ssize(trials_));
  parallel_for("choosing k", std::ssize(trials_), [&](Index t) {
    if (!trials_[t].fitter) trials_[t] = runner_.prepare(t, {plan_.k.least, limit_});
    for (Index i = 0; i < fits.rows() && ks[i] <= trials_[t].max_k; ++i) fits(i, t) = trials_[t].fitter(ks[i]).labels;
  });
  std::vector<std::optional<Step>> steps(ks.size());
  parallel_for(fits.rows(), [&](Index i) {
    // The largest k take longest, and so go first.
    const Index last = fits.rows() - 1 - i;
    steps[last] = step(ks[last], fits.row(last), kTuning.compared_rows(limit_));
  });
  for (std::size_t i = 0; i < ks.size(); ++i) steps_.emplace(ks[i], std::move(*steps[i]));
}

Labeling Pilot::labeling(const Trial& trial, int k, std::span<const Label> labels) const {
  return Labeling(runner_.for_objects(labels),
                  std::make_shared<const Member>(Member{.base = std::string(trial.base->name), .k = k}));
}

Pilot::Step Pilot::step(int k, std::span<const std::vector<Label>> fits, Index compared) const {
  constexpr int kRounds = 2;
  std::vector<TrialEvidence> trials;
  for (std::size_t t = 0; t < fits.size(); ++t) {
    if (!fits[t].empty()) trials.push_back(runner_.evidence(trials_[t], fits[t], compared));
  }
  Vote vote(std::move(trials), k, min_cluster_fraction_);
  std::vector<Index> selected = vote.select(static_cast<Index>(std::ceil(kTuning.pilot_fraction * plan_.members)));
  std::vector<Labeling> members;
  for (Index& t : selected) {
    t = vote.trials()[t].number;
    members.push_back(labeling(trials_[t], k, fits[t]));
  }
  KEvidence evidence{k, {}, vote.agreement(), vote.nearest_agreement()};
  const auto measured = std::span(selected).first(std::min<std::size_t>(selected.size(), kTuning.measured_members));
  for (const Index t : measured) {
    const Criteria own = runner_.meter().measure(Partition(fits[t]), CriteriaMeter::Purpose::choice_of_k);
    evidence.criteria.log_worst_cut += own.log_worst_cut / static_cast<double>(measured.size());
    evidence.criteria.latent_class += own.latent_class / static_cast<double>(measured.size());
    evidence.criteria.loose += own.loose / static_cast<double>(measured.size());
  }
  Candidate candidate{.k = k, .ensemble = Ensemble(std::move(members))};
  candidate.partition = refined(candidate.ensemble, Partition(candidate.ensemble[0].labels()), kRounds);
  const std::vector<Label> labels = labels_at(candidate.partition, runner_.sample().origins().rows);
  evidence.largest_share = largest_share(candidate.partition);
  const Partition of_sample(labels);
  evidence.modularity = runner_.meter().modularity(of_sample);
  evidence.criteria.buried = runner_.meter().buried(of_sample);
  return {std::move(vote), evidence, std::move(candidate), Partition(evenly_spaced(labels, compared)),
          selected.front()};
}

std::vector<KEvidence> Pilot::evidence() const {
  std::vector<KEvidence> all;
  for (const auto& [k, step] : steps_) all.push_back(step.evidence);
  return all;
}

const Trial& Pilot::typical_trial(int k) const {
  const auto above = steps_.lower_bound(k);
  return above == steps_.end() ? spare_ : trials_[above->second.typical];
}

std::vector<Candidate> Pilot::candidates() const {
  std::vector<Candidate> candidates;
  for (int k = plan_.k.least; k <= plan_.k.most; ++k) {
    if (steps_.contains(k)) {
      candidates.push_back(steps_.at(k).candidate);
      continue;
    }
    const Labeling single = labeling(typical_trial(k), k, typical_trial(k).fitter(k).labels);
    candidates.push_back({.k = k, .partition = Partition(single.labels()), .ensemble = Ensemble(std::vector{single})});
  }
  if (!settings_.follows_k_score) return candidates;

  const std::vector<KEvidence> known = evidence();
  record_k_scores(candidates, known, runner_.meter().kind(), [&](Index i, Index other) {
    return steps_.at(known[other].k).vote.agreement_with(steps_.at(known[i].k).compared);
  });
  for (Candidate& candidate : candidates) candidate.scores["agreement"] = std::nan("");
  for (const KEvidence& one : known) candidates[one.k - plan_.k.least].scores["agreement"] = one.agreement;
  return candidates;
}

}  // namespace coterie
