#include "coterie/report/cohort_methods.h"

#include <algorithm>

#include "coterie/base/prose.h"
#include "coterie/base/text.h"
#include "coterie/config/transforms.h"

namespace coterie {
namespace {

constexpr Citation kKaplanMeier1958{
    "Kaplan and Meier 1958",
    "Kaplan EL, Meier P (1958). Nonparametric estimation from incomplete observations. Journal of the American "
    "Statistical Association 53:457–481."};
constexpr Citation kMantel1966{
    "Mantel 1966",
    "Mantel N (1966). Evaluation of survival data and two new rank order statistics arising in its consideration. "
    "Cancer Chemotherapy Reports 50:163–170."};

}  // namespace

std::vector<ChainBranch> branches_of(const Result& result) {
  return result.chain ? result.chain->branches : chain_of(result.recipe).branches;
}

std::vector<std::string> corrections_in_brief(const Recipe& recipe) {
  if (recipe.view_steps) return {"preprocessed as their view was"};
  std::vector<std::string> steps;
  if (recipe.normalize.value_or("none") != "none") steps.emplace_back("normalized");
  if (recipe.normalize == "counts" || recipe.log == true) steps.emplace_back("taken as log2(1 + x)");
  ChainBranch branch = chain_of(recipe).branches.front();
  branch.stop_before<Components>();
  if (branch.find<Adjustment>() != nullptr) steps.push_back("adjusted for " + listed(*recipe.adjust));
  return steps;
}

std::string on_within(const Remarks& remarks) {
  if (!remarks.has("within")) return {};
  return "The objects were a part of an earlier clustering, and all preprocessing was fitted afresh to them.";
}

std::string on_views(const Result& result, Bibliography& bibliography) {
  if (!result.recipe.view_steps) return {};
  const std::vector<std::string> names = view_names(result.recipe);
  std::string sentences = format_text("The features came from {} ({}), which were joined by the objects’ IDs.",
                                      counted(std::ssize(names), "view"), listed(names));
  for (const ChainBranch& branch : branches_of(result)) {
    const std::vector<std::string> steps = branch.describe(bibliography);
    if (!steps.empty()) sentences += format_text(" Those of {} were {}.", branch.view, listed(steps));
  }
  return sentences + " Each view was given the same total variance.";
}

std::string on_survival(const Survival* survival, Bibliography& bibliography) {
  if (survival == nullptr) return {};
  return format_text(
      "{}, and compared between the clusters by {}. Hazard ratios come from a Cox model of the clusters alone, with "
      "Efron’s approximation for ties.",
      bibliography.cite({"Survival was estimated by the product-limit method", {&kKaplanMeier1958}}),
      bibliography.cite({"the log-rank test", {&kMantel1966}}));
}

}  // namespace coterie
