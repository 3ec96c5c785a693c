// Consensus clustering (Monti et al. 2003) as ConsensusClusterPlus does it: each subsample is clustered for every k,
// and each k has a consensus matrix of its own members.

#include "coterie/methods/monti/monti.h"

#include <algorithm>

#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/consensus/consensus.h"
#include "coterie/data/metric.h"
#include "coterie/ensemble/distance_bases.h"
#include "coterie/methods/distance_setup.h"
#include "coterie/methods/generation.h"
#include "coterie/methods/monti/monti_scores.h"

namespace coterie {
namespace {

bool has_kmeans(const Recipe& recipe) { return std::ranges::count(*recipe.base, "kmeans") > 0; }

bool has_distance_base(const Recipe& recipe) { return std::ranges::any_of(*recipe.base, is_distance_base); }

std::string default_distance(const Recipe& recipe, const Table& table, Remarks& remarks) {
  if (!has_distance_base(recipe)) return "euclidean";
  std::string usual = usual_distance(table);
  if (has_kmeans(recipe)) return usual;
  if (usual == "euclidean" && table.columns.size() > 2) return "pearson";
  remarks.note(
      format_text("The Pearson distance needs three or more features, all of them numbers, so {} is used.", usual));
  return usual;
}

void check_kmeans(const Recipe& recipe, const Table& table) {
  const std::string usual = usual_distance(table);
  const std::string distance = recipe.distance ? recipe.distance->front() : usual;
  if (distance == "euclidean" || distance == usual || (is_correlation(recipe) && usual == "euclidean")) return;
  refuse(
      "--base kmeans cannot use --distance {} here: it takes euclidean or, on plain numbers, pearson or "
      "spearman; use --base pam",
      distance);
}

void check_chances(std::string_view flag, const std::vector<double>& chances, Index count, std::string_view noun) {
  if (std::ssize(chances) != count) {
    refuse("{} has {}, but {} are left to cluster", flag, count_of(std::ssize(chances), "number"),
           count_of(count, noun));
  }
  if (std::ranges::max(chances) == 0) refuse("{} needs a number above 0", flag);
}

void check(const Recipe& recipe, const Table& table) {
  refuse_parts(recipe, {"heuristics"});
  for (const std::string& base : *recipe.base) {
    if (base == "kmeans" || is_distance_base(base)) continue;
    refuse("--preset monti cannot use --base {}; choose from kmeans, {}", base, join(names_of(distance_bases())));
  }
  check_bases(recipe, table);
  if (table.dissimilarities.size() > 1) {
    refuse("--preset monti takes one matrix of dissimilarities, not {}", table.dissimilarities.size());
  }
  if (has_kmeans(recipe)) check_kmeans(recipe, table);
  if (recipe.item_chances) check_chances("--item-chances", *recipe.item_chances, table.rows(), "row");
  if (recipe.feature_chances) {
    check_chances("--feature-chances", *recipe.feature_chances, std::ssize(table.columns), "feature");
  }
  if (recipe.feature_share < 1 && table.columns.empty()) {
    refuse("--feature-share needs features, and there are only dissimilarities");
  }
  const KRange ks = monti_ks(recipe);
  if (const Index most = Ensemble::kMostMembers / (ks.most - ks.least + 1); *recipe.members > most) {
    refuse("with so many k, --members can be at most {}, not {}; or narrow the range of -k", most, *recipe.members);
  }
  const Index size = subsample_size(recipe, table.rows());
  if (size > 2 * kMostForMonti && has_distance_base(recipe)) {
    refuse(
        "each subsample of {} rows would need the distances between all its pairs; use --base kmeans, or the "
        "default preset",
        size);
  }
}

void complete_monti(Recipe& recipe, const Table& table, Remarks& remarks) {
  if (recipe.scale == "auto") recipe.scale.reset();
  fill_blanks(recipe, {.scale = "none",
                       .members = 1000,
                       .base = {{"average"}},
                       .item_share = 0.8,
                       .feature_share = 1,
                       .consensus = "average",
                       .k_rule = "pac"});
  if (!recipe.distance && table.dissimilarities.empty()) recipe.distance = {{default_distance(recipe, table, remarks)}};
  if (has_kmeans(recipe)) fill_blanks(recipe, {.max_rounds = 20});
  check(recipe, table);
}

void find_classes(Candidate& candidate, const Recipe& recipe, Remarks& remarks) {
  const ConsensusOptions options{candidate.k, *recipe.restarts, Random(*recipe.seed).branch("consensus")};
  Consensus consensus = find_consensus(*recipe.consensus, candidate.ensemble, options, remarks);
  candidate.partition = std::move(consensus.partitions.front());
  candidate.tree = std::move(consensus.tree);
  candidate.remarks = consensus.remarks[candidate.k];
  Matrix<double> items = item_consensus(candidate.ensemble, candidate.partition);
  candidate.stability = {.cluster_consensus = cluster_consensus(items, candidate.partition),
                         .item_consensus = std::move(items)};
}

std::vector<Candidate> propose_monti(const Recipe& recipe, const Ensemble& members, Remarks& remarks) {
  std::vector<Candidate> candidates = candidates_by_k(recipe, members);
  std::vector<Remarks> remarks_by_k(candidates.size());
  parallel_for("consensus", std::ssize(candidates), [&](Index i) {
    if (candidates[i].k >= recipe.k->least) find_classes(candidates[i], recipe, remarks_by_k[i]);
  });
  for (const Remarks& some : remarks_by_k) remarks.add(some);
  score_consensus(candidates, recipe, remarks);
  return candidates;
}

}  // namespace

KRange monti_ks(const Recipe& recipe) { return {recipe.k->least - (recipe.k->least > 2 ? 1 : 0), recipe.k->most}; }

bool is_correlation(const Recipe& recipe) {
  return recipe.distance && (recipe.distance->front() == "pearson" || recipe.distance->front() == "spearman");
}

Index subsample_size(const Recipe& recipe, Index objects) {
  return std::max<Index>(2, static_cast<Index>(*recipe.item_share * static_cast<double>(objects)));
}

constexpr Preset kMonti{"monti", complete_monti, monti_growth, propose_monti};

}  // namespace coterie
