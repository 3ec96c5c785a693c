#include "coterie/select_k/k_rules.h"

#include <array>
#include <cmath>
#include <limits>

#include "coterie/consensus/consensus.h"
#include "coterie/methods/auto/automatic.h"
#include "coterie/methods/monti/monti.h"
#include "coterie/select_k/k_indices.h"

namespace coterie {
namespace {

int best_k(const std::vector<Candidate>& candidates, const std::string& score, double sign) {
  int k = candidates.front().k;
  double best = -std::numeric_limits<double>::infinity();
  for (const Candidate& candidate : candidates) {
    if (const double value = sign * candidate.scores.at(score); value > best) {
      best = value;
      k = candidate.k;
    }
  }
  return k;
}

/// The preset `auto` has other members for each k, and a tree from those of one k would favour that k.
Ensemble members_for_every_k(const Choice& choice) {
  if (!holds_trials(choice.recipe)) return choice.candidates.front().ensemble;
  std::vector<Labeling> all;
  for (const Candidate& candidate : choice.candidates) {
    all.insert(all.end(), candidate.ensemble.begin(), candidate.ensemble.end());
  }
  return Ensemble(std::move(all));
}

/// The k that lasts over the widest range of heights (Fred and Jain 2005), in the consensus function's tree or
/// else in that of average linkage.
int by_lifetime(const Choice& choice) {
  std::shared_ptr<const Dendrogram> average;
  for (Candidate& candidate : choice.candidates) {
    if (!candidate.tree && !average) {
      average = find_consensus("average", members_for_every_k(choice), {.k = 1}, choice.remarks).tree;
    }
    const Dendrogram& tree = candidate.tree ? *candidate.tree : *average;
    const bool defined = candidate.k > 1 && candidate.k <= tree.objects();
    candidate.scores["lifetime"] = defined ? tree.lifetime(candidate.k) : std::nan("");
  }
  return choice.highest("lifetime");
}

}  // namespace

int Choice::highest(const std::string& score) const { return best_k(candidates, score, 1); }

int Choice::lowest(const std::string& score) const { return best_k(candidates, score, -1); }

std::span<const KRule> k_rules() {
  static constexpr auto kRules = std::to_array<KRule>({
      {"auto", choose_k_automatically, true},
      {"lifetime", by_lifetime},
      {.name = "vote", .choose = by_vote, .is_index = true},
      {.name = "silhouette", .choose = by_silhouette, .is_index = true},
      {.name = "baker-hubert", .choose = by_baker_hubert, .is_index = true},
      {.name = "hubert-levin", .choose = by_hubert_levin, .is_index = true},
      {"pac", by_pac, true},
      {"delta-area", by_delta_area, true},
      {"rcsi", by_rcsi, true},
  });
  return kRules;
}

}  // namespace coterie
