#include "coterie/methods/auto/trial_run.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/run_limits.h"
#include "coterie/base/words.h"
#include "coterie/cluster/labels.h"
#include "coterie/consensus/consensus.h"
#include "coterie/methods/auto/trial_rows.h"
#include "coterie/validate/confidence.h"

namespace coterie {
namespace {

/// A trial for a range of k costs several times as much as one for a single k, so there are fewer.
constexpr double kPilotFraction = 0.6;

/// Every k up to this is scored. Above it each is about 15% more than the last, until the search closes in on the best.
constexpr int kLastConsecutiveK = 12;
constexpr double kGrowthOfK = 1.15;

std::vector<int> grid_of(KRange range, bool is_complete) {
  std::vector<int> ks;
  for (int k = std::max(2, range.least); k < range.most;) {
    ks.push_back(k);
    k = is_complete || k < kLastConsecutiveK ? k + 1 : static_cast<int>(std::lround(k * kGrowthOfK));
  }
  ks.push_back(range.most);
  return ks;
}

/// The grid is scored up to this k first. The limit then doubles for as long as the evidence points near it.
constexpr int kFirstLimit = 18;

/// Whether the upper half of the k so far has some support, or the likelihood is still rising at their end.
bool points_higher(const std::vector<KEvidence>& evidence, const std::vector<double>& scores, int limit) {
  constexpr double kMinSupport = 0.02;
  const std::vector<double> support = softmax(scores);
  double upper = 0;
  for (std::size_t i = 0; i < evidence.size(); ++i) upper += 2 * evidence[i].k > limit ? support[i] : 0;
  const auto likeliest =
      std::ranges::max_element(evidence, {}, [](const KEvidence& one) { return one.criteria.tied_gaussian; });
  return upper >= kMinSupport || evidence.end() - likeliest <= 2;
}

/// The k halfway between the best one and its two neighbours, where there is room.
std::vector<int> around_best(const std::vector<KEvidence>& evidence, const std::vector<double>& scores) {
  const Index best = std::ranges::max_element(scores) - scores.begin();
  std::vector<int> ks;
  for (Index i = std::max<Index>(best, 1); i <= std::min(best + 1, std::ssize(evidence) - 1); ++i) {
    if (evidence[i].k - evidence[i - 1].k > 1) ks.push_back((evidence[i].k + evidence[i - 1].k) / 2);
  }
  return ks;
}

/// The positions, in a uniform sample of so many rows, on which the trials' agreement is measured.
std::vector<Index> agreement_excerpt(Index rows, int k) { return evenly_spaced(rows, std::max(500, 10 * k)); }

double min_cluster_fraction(const Plan& plan, Index objects) {
  return std::max(plan.min_cluster_share, plan.min_cluster_size / static_cast<double>(objects));
}

void require_some(const std::vector<Labeling>& trials, int k) {
  if (trials.empty()) throw InputError("no_member_for_k", message("no member could form {}", count_of(k, "cluster")));
}

/// A member that has been selected needs its evidence no more.
std::shared_ptr<const Member> without_evidence(Member member) {
  member.evidence.clear();
  return std::make_shared<const Member>(std::move(member));
}

Labeling as_member(const Labeling& trial) {
  return Labeling(labels_of_groups(trial.labels(), trial.given_labels()), without_evidence(*trial.member()));
}

/// The selected trials, with `finish` applied once to each that is selected at all.
template <class Finish>
Ensemble selection(const ScoredTrials& scored, Index count, Finish finish) {
  const std::vector<Index> selected = scored.select(count);
  std::vector<Index> distinct = selected;
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  std::vector<std::optional<Labeling>> finished(scored.trials().size());
  parallel_for("members", std::ssize(distinct),
               [&](Index i) { finished[distinct[i]] = finish(scored.trials()[distinct[i]]); });
  std::vector<Labeling> members;
  for (const Index t : selected) members.push_back(*finished[t]);
  return Ensemble(std::move(members));
}

void note_noise(const TrialSample& sample, Remarks& remarks) {
  std::vector<std::string> names;
  for (const Index j : sample.noise_columns())
    names.push_back(format_text("'{}'", sample.rows().table.columns[j].name));
  if (names.empty()) return;
  remarks.note("noise_features", message("Left out {} with no sign of groups and no relation to any other: {}.",
                                         count_of(std::ssize(names), "feature"), first_few(names)));
}

/// On a large table, the first rounds of trials are enough if they agree. Returns them, scored, if they do.
std::optional<ScoredTrials> if_unanimous(std::vector<Labeling> trials, Index early_count,
                                         const std::function<ScoredTrials(std::vector<Labeling>)>& score) {
  std::erase_if(trials, [&](const Labeling& trial) {
    const TrialEvidence evidence = TrialEvidence::of(trial).value();
    return evidence.kind.rows < kManyRows || evidence.number >= static_cast<double>(early_count);
  });
  if (trials.empty()) return std::nullopt;
  ScoredTrials scored = score(std::move(trials));
  return scored.is_unanimous() ? std::optional(std::move(scored)) : std::nullopt;
}

/// Each object joins the cluster of the first member with which it has the greatest mean co-association. That takes
/// time linear in k, where a spectral consensus takes k².
Partition refined_first_member(const Ensemble& members) {
  std::vector<Label> labels(members.objects());
  for_each_item_consensus(members, Partition(members[0].labels()), [&](Index i, std::span<const double> means) {
    // An object that is alone in its cluster has no mean with it, and stays there.
    const auto best = std::ranges::max_element(means, {}, [](double mean) { return std::isnan(mean) ? 2 : mean; });
    labels[i] = static_cast<Label>(best - means.begin());
  });
  return Partition(std::move(labels));
}

}  // namespace

Footprint trial_footprint(const Plan& plan, const TrialSettings& settings, const Objects& objects) {
  const Index sampled = std::min(objects.size(), max_trial_rows(plan));
  const auto rows = static_cast<double>(sampled);
  const auto count = static_cast<double>(objects.size());
  const auto features = static_cast<double>(objects.features.features());
  const double components = std::min<double>(features, PrincipalView::kMaxComponents);
  const double modelled = features <= kMaxModelledVariables ? features : components;
  const double view = sizeof(float) * features * (components + 4);
  const double landmarks = sizeof(float) * components * std::min(rows, 400.0);
  // The sample has its table, its features, a jittered copy, and the components of each scaling.
  const double sample = rows * (((sampled < objects.size() ? 20 : 8) * features) + (48 * components));
  const auto trials = static_cast<double>(trial_count(settings, sampled, plan.members));
  Footprint footprint{.kept_bytes = sample + (trials * (view + landmarks + labeling_bytes(rows, plan.k.least))) +
                                    (plan.members * labeling_bytes(count, plan.k.least)),
                      .job_bytes = (rows * ((12 * modelled) + (8 * plan.k.least) + 600)) + (12 * count),
                      .k = plan.k.most,
                      .clusters_each = static_cast<double>(plan.k.most)};
  if (plan.k.is_single()) return footprint;

  // Each trial of the pilot keeps two copies of its rows, what it has fitted, and its labels for each k that is scored.
  const auto scored = static_cast<double>(grid_of(plan.k, !settings.follows_k_score).size());
  const double each =
      view + (rows * ((7 * components) + modelled + 100)) + (scored * labeling_bytes(rows, plan.k.most / 4.0));
  footprint.kept_bytes += (kPilotFraction * trials * each) + (6 * rows * (plan.k.most - plan.k.least + 1));
  return footprint;
}

TrialRun::TrialRun(const Plan& plan, const TrialSettings& settings, const ScoreWeights& weights, const Objects& objects,
                   Remarks& remarks)
    : plan_(plan),
      settings_(settings),
      weights_(weights),
      objects_(objects),
      rows_(trial_rows(plan, objects)),
      sample_(std::ssize(rows_) < objects.size() ? std::optional(objects.select(rows_)) : std::nullopt),
      runner_(plan, settings, TrialRun::sample()) {
  note_noise(runner_.sample(), remarks);
}

MemberJobs TrialRun::jobs(int k, bool label_all) const {
  return {trial_count(settings_, sample().size(), plan_.members), [this, k, label_all](Index number) {
            const std::optional<Labeling> trial = runner_.fit(runner_.prepare(number, k), k);
            if (!trial) return std::vector<Labeling>();
            if (!label_all || !sample_) return std::vector{*trial};
            return std::vector{Labeling(label_by_features(*trial->member(), objects_), trial->member())};
          }};
}

ScoredTrials TrialRun::scored(std::vector<Labeling> trials, int k) const {
  require_some(trials, k);
  return {std::move(trials), k, agreement_excerpt(uniform_trial_count(plan_, objects_.size()), k), weights_.trial,
          min_cluster_fraction(plan_, objects_.size())};
}

ScoredTrials TrialRun::scored_trials(int k) const {
  const auto score = [&](std::vector<Labeling> trials) { return scored(std::move(trials), k); };
  const MemberJobs all = jobs(k, false);
  const Index early_count = std::min(all.count, early_trial_count(settings_));
  // An executor takes all the jobs at once.
  const bool is_staged = !plan_.executor && sample().size() >= kManyRows;
  const Plan plan = plan_.with_k(k);
  std::vector<Labeling> trials =
      run_member_jobs("trials", plan, sample(), {is_staged ? early_count : all.count, all.fit});
  if (std::optional<ScoredTrials> early = if_unanimous(trials, early_count, score)) return std::move(*early);
  if (is_staged) {
    const MemberJobs rest{all.count - early_count, [&](Index number) { return all.fit(early_count + number); }};
    std::ranges::move(run_member_jobs("trials", plan, sample(), rest), std::back_inserter(trials));
  }
  return score(std::move(trials));
}

Labeling TrialRun::on_all_objects(const Labeling& trial) const {
  if (!sample_) return as_member(trial);
  return Labeling(label_by_features(*trial.member(), objects_), without_evidence(*trial.member()));
}

Ensemble TrialRun::members(int k) const {
  return selection(scored_trials(k), plan_.members, [&](const Labeling& trial) { return on_all_objects(trial); });
}

void TrialRun::score_range(const std::vector<int>& ks) {
  Matrix<std::optional<Labeling>> fits(std::ssize(ks), std::ssize(pilot_));
  const MemoryScope threads = MemoryScope::for_jobs(trial_footprint(plan_, settings_, sample()).job_bytes);
  parallel_for("choosing k", std::ssize(pilot_), [&](Index t) {
    if (!pilot_[t].fitter) pilot_[t] = runner_.prepare(t, plan_.k);
    for (Index i = 0; i < fits.rows() && ks[i] <= pilot_[t].max_k; ++i)
      fits(i, t) = runner_.fit_labels(pilot_[t], ks[i]);
  });
  std::vector<std::optional<ScoredTrials>> by_k(ks.size());
  parallel_for(fits.rows(), [&](Index i) {
    std::vector<Labeling> trials;
    for (const std::optional<Labeling>& fit : fits.row(i)) {
      if (fit) trials.push_back(*fit);
    }
    by_k[i] = scored(std::move(trials), ks[i]);
  });
  for (std::optional<ScoredTrials>& one : by_k) scored_.emplace(one->k(), std::move(*one));
  evidence_.clear();
  for (const auto& [k, trials] : scored_)
    evidence_.push_back({k, trials.mean_criteria(), trials.stability(), trials.shape_agreement()});
  if (!scored_.empty()) k_scores_ = k_scores(evidence_, kind(), weights_.k);
}

const Trial& TrialRun::trial_of(const Labeling& labeling) const {
  return pilot_[static_cast<Index>(TrialEvidence::of(labeling).value().number)];
}

void TrialRun::search_k() {
  const std::vector<int> grid = grid_of(plan_.k, !settings_.follows_k_score);
  int limit = settings_.follows_k_score ? std::max(kFirstLimit, 2 * plan_.k.least) : plan_.k.most;
  for (auto next = grid.begin(); next != grid.end(); limit *= 2) {
    const auto end = std::upper_bound(next, grid.end(), limit);
    score_range({std::exchange(next, end), end});
    if (!points_higher(evidence_, k_scores_, limit)) break;
  }
  for (std::vector<int> ks; !(ks = around_best(evidence_, k_scores_)).empty();) score_range(ks);
}

Candidate TrialRun::scored_candidate(const ScoredTrials& scored, Index members, Remarks& remarks) const {
  std::vector<Labeling> selected;
  for (const Index t : scored.select(members)) selected.push_back(scored.trials()[t]);
  const Ensemble ensemble(std::move(selected));
  if (scored.k() > kFirstLimit)
    return {.k = scored.k(), .partition = refined_first_member(ensemble), .ensemble = ensemble};
  return std::move(propose_by_consensus(plan_, scored.k(), ensemble, remarks).front());
}

/// From the most typical trial of the next k above that has been scored, or else from the first trial that serves k.
void TrialRun::add_unscored(std::vector<Candidate>& candidates) const {
  const Trial* trial = &*std::ranges::find(pilot_, plan_.k.most, &Trial::max_k);
  for (int k = plan_.k.most; k >= plan_.k.least; --k) {
    Candidate& candidate = candidates[k - plan_.k.least];
    if (scored_.contains(k)) {
      trial = &trial_of(candidate.ensemble[0]);
      continue;
    }
    const Labeling labeling(trial->fitter(k).labels,
                            std::make_shared<const Member>(Member{.base = std::string(trial->base->name), .k = k}));
    candidate = {.k = k, .partition = Partition(labeling.labels()), .ensemble = Ensemble(std::vector{labeling})};
  }
}

std::vector<Candidate> TrialRun::candidates(Remarks& remarks) {
  const auto members = static_cast<int>(std::ceil(kPilotFraction * plan_.members));
  pilot_.resize(trial_count(settings_, sample().size(), members));
  search_k();

  std::vector<Candidate> candidates(plan_.k.most - plan_.k.least + 1);
  std::vector<Remarks> remarks_by_k(candidates.size());
  const double k = std::min(kFirstLimit, plan_.k.most);
  const ConsensusSize greatest{static_cast<double>(sample().size()),
                               static_cast<double>(members),
                               members * k,
                               false,
                               k,
                               static_cast<double>(required(plan_.consensus).restarts)};
  const MemoryScope threads = MemoryScope::for_jobs(consensus_bytes(*required(plan_.consensus).function, greatest));
  parallel_for("consensus", std::ssize(evidence_), [&](Index e) {
    const Index i = evidence_[e].k - plan_.k.least;
    candidates[i] = scored_candidate(scored_.at(evidence_[e].k), members, remarks_by_k[i]);
  });
  for (const Remarks& some : remarks_by_k) remarks.add(some);
  add_unscored(candidates);
  if (settings_.follows_k_score) record_k_scores(candidates, evidence_, k_scores_);
  return candidates;
}

Partition TrialRun::extend(const Candidate& candidate) const {
  if (!sample_) return candidate.partition;
  // The first member is the most typical one.
  return Partition(on_all_objects(runner_.fit(trial_of(candidate.ensemble[0]), candidate.k).value()).labels());
}

Ensemble select_members(const Plan& plan, const TrialSettings& settings, const ScoreWeights& weights,
                        const Ensemble& trials) {
  const std::vector<Index> uniform = uniform_trial_rows(plan, trials.objects());
  std::vector<Index> excerpt = agreement_excerpt(std::ssize(uniform), plan.k.least);
  for (Index& row : excerpt) row = uniform[row];
  const auto score = [&](std::vector<Labeling> some) {
    return ScoredTrials(std::move(some), plan.k.least, excerpt, weights.trial,
                        min_cluster_fraction(plan, trials.objects()));
  };
  const std::vector<Labeling> all(trials.begin(), trials.end());
  const std::optional<ScoredTrials> early = if_unanimous(all, early_trial_count(settings), score);
  return selection(early ? *early : score(all), plan.members, as_member);
}

}  // namespace coterie
