// The baseline of Pełka (2012): one clusterer, run once for each k, with k chosen by the vote of three indices.

#include "coterie/base/text.h"
#include "coterie/methods/distance_setup.h"
#include "coterie/methods/generation.h"

namespace coterie {
namespace {

void complete_single_method(Recipe& recipe, const Table& table, Remarks& remarks) {
  refuse_parts(recipe, {"heuristics", "consensus"});
  if (recipe.members.value_or(1) != 1) refuse("--preset single-method has one member; leave out --members");
  if (recipe.base && recipe.base->size() > 1) refuse("--preset single-method takes one --base");
  if (recipe.scale == "auto") recipe.scale.reset();
  fill_blanks(recipe, {.scale = "none", .members = 1, .base = {{"pam"}}, .k_rule = "vote"});
  require_index_on_data(recipe);
  check_bases(recipe, table);
  remarks.note("A single method has no second opinion, so its confidence says nothing.");
}

Growth single_method_growth(const Recipe& recipe, const Objects& objects, Remarks& remarks) {
  const KRange range = *recipe.k;
  return {
      range.most - range.least + 1, [&, range, grow = member_grower(recipe, objects, range.most, remarks)](Index job) {
        const int k = range.least + static_cast<int>(job);
        Random random = Random(*recipe.seed).branch("k", k);
        return std::vector{grow(recipe.base->front(), {.k = k, .max_rounds = recipe.max_rounds.value_or(100)}, random)};
      }};
}

std::vector<Candidate> propose_single_method(const Recipe&, const Ensemble& members, Remarks&) {
  std::vector<Candidate> candidates;
  for (const Labeling& member : members) {
    candidates.push_back({member.member()->k, Partition(member.labels()), Ensemble(std::vector{member})});
  }
  return candidates;
}

}  // namespace

constexpr Preset kSingleMethod{
    "single-method", complete_single_method, single_method_growth, propose_single_method, {2, 15}};

}  // namespace coterie
