#include "coterie/select_k/k_rules.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/works.h"
#include "coterie/consensus/consensus.h"
#include "coterie/ensemble/distinct.h"
#include "coterie/methods/auto/k_score.h"
#include "coterie/methods/method.h"
#include "coterie/select_k/k_indices.h"
#include "coterie/select_k/monti_rules.h"
#include "coterie/select_k/reproducibility.h"

namespace coterie {
namespace {

constexpr Citation kDolnicarLeisch2010{"Dolnicar and Leisch 2010",
                                       "Dolnicar S, Leisch F (2010). Evaluation of structure and reproducibility of "
                                       "cluster solutions using the bootstrap. Marketing Letters 21(1):83–101."};

/// Where each k has members of its own, a tree from those of one k would favour that k.
Ensemble members_for_every_k(const KChoice& choice) {
  if (!choice.plan.method->selects_members_for_each_k()) return choice.candidates.front().ensemble;
  std::vector<Labeling> all;
  for (const Candidate& candidate : choice.candidates) {
    all.insert(all.end(), candidate.ensemble.begin(), candidate.ensemble.end());
  }
  return Ensemble(std::move(all));
}

/// The k that lasts over the widest range of heights (Fred and Jain 2005), in the consensus function's tree or
/// else in that of average linkage.
KRanking by_lifetime(const KChoice& choice) {
  std::shared_ptr<const Dendrogram> average;
  for (Candidate& candidate : choice.candidates) {
    if (!candidate.tree && !average) {
      average = find_consensus("average", members_for_every_k(choice), {.k = 1}, choice.remarks).tree;
    }
    const Dendrogram& tree = candidate.tree ? *candidate.tree : *average;
    const bool defined = candidate.k > 1 && candidate.k <= tree.objects();
    candidate.scores["lifetime"] = defined ? tree.lifetime(candidate.k) : std::nan("");
  }
  return choice.by_highest("lifetime");
}

/// The method's own ranking if it has one, and otherwise one by the same score on its candidates.
KRanking by_method(const KChoice& choice) {
  KRanking ranking = choice.plan.method->rank_k(choice);
  return ranking.empty() ? rank_k_by_criteria(choice) : ranking;
}

void check_has_features(const Plan&, const Table& table) {
  if (!table.columns.empty()) return;
  throw InputError("needs_features", message("{} needs features, and there are only dissimilarities; use {}",
                                             option("k_rule", "auto"), option("k_rule", "silhouette")));
}

}  // namespace

std::span<const KRule> k_rules() {
  static constexpr auto kRules = std::to_array<KRule>({
      {.name = "auto",
       .description =
           {"as the one whose partition had the highest expected adjusted Rand index with the clusterings for "
            "all numbers, each number weighted by how well its clusterings agreed and how sparse their "
            "borders were"},
       .rank = by_method,
       .check = check_has_features,
       .needs_objects = true},
      {.name = "lifetime",
       .description = {"as the one with the longest lifetime in the consensus dendrogram", {&works::kFredJain2005}},
       .rank = by_lifetime},
      {.name = kReproducibility,
       .description =
           {"as the largest that the clusterings reproduced with a mean adjusted Rand index of at least 0.95, or "
            "else as the one that they reproduced best",
            {&kDolnicarLeisch2010}},
       .rank = by_reproducibility},
      {.name = "vote",
       .description = {"by the vote of the silhouette and the Baker–Hubert and Hubert–Levin indices",
                       {&works::kRousseeuw1987, &works::kBakerHubert1975, &works::kHubertLevin1976}},
       .rank = by_vote,
       .is_index = true},
      {.name = "silhouette",
       .description = {"by the highest mean silhouette", {&works::kRousseeuw1987}},
       .rank = by_silhouette,
       .is_index = true},
      {.name = "baker-hubert",
       .description = {"by the highest Baker–Hubert index", {&works::kBakerHubert1975}},
       .rank = by_baker_hubert,
       .is_index = true},
      {.name = "hubert-levin",
       .description = {"by the lowest Hubert–Levin index", {&works::kHubertLevin1976}},
       .rank = by_hubert_levin,
       .is_index = true},
      {.name = "pac",
       .description = {"by the lowest proportion of ambiguous clustering", {&works::kSenbabaoglu2014}, "PAC"},
       .rank = by_pac,
       .needs_objects = true,
       .reads_subsamples = true},
      {.name = "adjusted-pac",
       .description =
           {"by the lowest value, after a correction for its drift with the number of clusters and a penalty "
            "for very small clusters, of the proportion of ambiguous clustering",
            {&works::kSenbabaoglu2014},
            "PAC"},
       .rank = by_adjusted_pac,
       .needs_objects = true,
       .reads_subsamples = true},
      {.name = "delta-area",
       .description = {"at the elbow of the relative gain in the area under the consensus’s distribution function",
                       {&works::kMonti2003}},
       .rank = by_delta_area,
       .needs_objects = true,
       .reads_subsamples = true},
      {.name = "rcsi",
       .description = {"by the highest relative cluster stability index against simulated data without clusters",
                       {&works::kJohn2020},
                       "RCSI"},
       .rank = by_rcsi,
       .check = check_rcsi,
       .needs_objects = true,
       .reads_subsamples = true,
       .default_null_tables = 25},
  });
  return kRules;
}

KRanking rank_candidates(const KChoice& choice) { return choice.plan.k_selection->rule->rank(choice); }

void warn_at_top_of_range(const Plan& plan, const Objects* objects, Result& result) {
  if (!plan.k_selection || result.chosen_k != plan.k.most) return;
  const Index count = objects != nullptr ? objects->size() : result.ensemble.objects();
  const Index distinct = objects != nullptr ? distinct_objects(objects->table, 2 * plan.k.most)
                                            : std::ssize(distinct_rows(result.ensemble).firsts);
  const Index allowed = plan.k_selection->rule->reads_subsamples ? max_k_for_subsamples(count) : count - 1;
  if (plan.k.most >= std::min(allowed, distinct)) return;
  const Index wider = std::min({Index{2} * plan.k.most, allowed, distinct});
  result.remarks.warn("k_at_top_of_range",
                      message("The rule chose k = {}, the top of the range. There may be more clusters, or the rule "
                              "may simply favour a larger k; try {}.",
                              plan.k.most, option("k", format_text("{}:{}", plan.k.least, wider))));
}

}  // namespace coterie
