// Real reruns would multiply the time of every run. But each member has seen its own subsample, so the consensus of a
// few members shows how a rerun with the same k differs from the answer. The chance of another k then comes
// from the candidates' scores.

#include "coterie/pipeline/repeatability.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/parallel.h"
#include "coterie/methods/preset.h"
#include "coterie/pipeline/solve.h"
#include "coterie/result/parts.h"
#include "coterie/result/trust.h"
#include "coterie/validate/agreement.h"
#include "coterie/validate/excerpt.h"

namespace coterie {
namespace {

/// The weighted mean of how well some partitions give the answer again.
class Likeness {
 public:
  explicit Likeness(int k) : sums_(k), weights_(k) {}

  /// `answer` has its labels of the other partition's objects.
  void add(std::span<const Label> answer, const Partition& other, double weight = 1) {
    const Contingency table(answer, static_cast<int>(sums_.size()), other.labels(), other.k());
    if (table.total < 2) return;
    sum_ += weight * adjusted_rand(table);
    weight_ += weight;
    std::vector<double> best(sums_.size());
    for (const auto& [own, theirs, count] : table.cells) {
      const Index either = table.a_sizes[own] + table.b_sizes[theirs] - count;
      best[own] = std::max(best[own], static_cast<double>(count) / static_cast<double>(either));
    }
    for (std::size_t c = 0; c < best.size(); ++c) {
      sums_[c] += weight * best[c];
      weights_[c] += best[c] > 0 ? weight : 0;
    }
  }

  [[nodiscard]] double overall() const { return weight_ > 0 ? std::max(0.0, sum_ / weight_) : std::nan(""); }

  /// The Jaccard index with the most similar cluster, or `otherwise` if no partition covered the cluster.
  [[nodiscard]] double of(Label cluster, double otherwise) const {
    return weights_[cluster] > 0 ? sums_[cluster] / weights_[cluster] : otherwise;
  }

 private:
  double sum_ = 0;
  double weight_ = 0;
  std::vector<double> sums_;
  std::vector<double> weights_;
};

Likeness with_same_k(const Plan& whole, const Result& result, Index committees, Index size) {
  const std::vector<Index> excerpt = excerpt_of(result.ensemble, result.partition);
  const Ensemble members = result.ensemble.select(excerpt);
  const std::vector<Label> answer = labels_at(result.partition, excerpt);
  Likeness likeness(result.partition.k());
  const Plan plan = whole.with_k(result.partition.k());
  std::vector<Partition> reruns(committees);
  parallel_for(committees, [&](Index number) {
    Random random = Random(plan.seed).branch("committee", number);
    if (!plan.consensus) {
      // Each member but the answer is a run of its own. If they are starts, they come best first.
      const Index count = preset_of(plan.source).restarts_are_members ? size : 1;
      reruns[number] = Partition(members[1 + random.sample(members.size() - 1, count).front()].labels());
      return;
    }
    std::vector<Labeling> committee;
    for (const Index m : random.sample(members.size(), size)) committee.push_back(members[m]);
    const auto covers_k = [&](const Labeling& member) { return member.labelled() > plan.k.most; };
    if (std::ranges::any_of(committee, covers_k)) reruns[number] = consensus_of_committee(std::move(committee), plan);
  });
  for (const Partition& rerun : reruns) {
    if (rerun.size() > 0) likeness.add(answer, rerun);
  }
  return likeness;
}

/// How likely a rerun is to choose each k of the ranking, up to a factor. For a rule that gives no support, that falls
/// by e for each tenth of the scores' range by which a k's score differs from the winner's.
std::vector<double> chances_of_k(const Result& result) {
  const auto& winner = candidate_at(result.candidates, result.chosen_k).scores;
  const std::string name = winner.contains("support") ? "support" : result.recipe.k_rule.value_or("");
  if (!winner.contains(name)) return {};
  std::vector<double> scores;
  for (const int k : result.k_ranking) {
    const auto& own = candidate_at(result.candidates, k).scores;
    scores.push_back(own.contains(name) && std::isfinite(own.at(name)) ? own.at(name) : 0);
  }
  if (name == "support" || scores.empty()) return scores;
  const auto [least, greatest] = std::ranges::minmax(scores);
  for (double& score : scores) score = std::exp(-10 * std::abs(score - winner.at(name)) / (greatest - least + 1e-30));
  return scores;
}

Likeness with_other_k(const Result& result) {
  constexpr double kNegligible = 0.005;
  Likeness likeness(result.partition.k());
  const std::vector<double> chances = chances_of_k(result);
  if (chances.empty()) return likeness;
  const std::vector<Label> answer =
      result.candidate_rows.empty() ? result.partition.labels() : labels_at(result.partition, result.candidate_rows);
  for (std::size_t i = 0; i < chances.size(); ++i) {
    if (!(chances[i] > kNegligible)) continue;
    const int k = result.k_ranking[i];
    likeness.add(answer, k == result.chosen_k ? Partition(answer) : candidate_at(result.candidates, k).partition,
                 chances[i]);
  }
  return likeness;
}

}  // namespace

Repeatability estimate_repeatability(const Plan& plan, const Result& result) {
  const int k = result.partition.k();
  if (k < 2) return rated(1, std::vector<double>(k, 1));
  if (result.ensemble.size() < 2) return {};
  // Trials are sound answers by themselves. Three of them differ from the answer about twice as much as a rerun does,
  // and foretell it better than more do.
  const bool are_trials = plan.consensus && plan.method->selects_members_for_each_k();
  const Index members = result.ensemble.size();
  const Index size = are_trials ? std::min<Index>(3, members - 1) : std::lround(std::sqrt(members));
  // Other members may need a consensus that costs k squared, but each committee then tests that many more clusters.
  constexpr Index kCommittees = 16;
  const Index committees = are_trials ? kCommittees : std::clamp<Index>(kCommittees * 100 / k, 4, kCommittees);
  const Likeness same_k = with_same_k(plan, result, committees, size);
  const double power = are_trials ? 0.5 : 1;
  const Likeness other_k = with_other_k(result);
  const double across_k = std::isnan(other_k.overall()) ? 1 : other_k.overall();
  std::vector<double> clusters(k);
  for (Label c = 0; c < k; ++c) clusters[c] = std::pow(same_k.of(c, std::nan("")), power) * other_k.of(c, 1);
  return rated(std::pow(same_k.overall(), power) * across_k, std::move(clusters));
}

Repeatability measure_repeatability(const Partition& answer, std::span<const SubsampleRun> runs) {
  Likeness likeness(answer.k());
  for (const SubsampleRun& run : runs) likeness.add(labels_at(answer, run.objects), run.partition);
  std::vector<double> clusters(answer.k());
  for (Label c = 0; c < answer.k(); ++c) clusters[c] = likeness.of(c, std::nan(""));
  return rated(likeness.overall(), std::move(clusters));
}

}  // namespace coterie
