#include "summary.h"

#include <algorithm>
#include <cmath>
#include <iostream>

#include "cohort.h"
#include "coterie/base/named.h"
#include "coterie/data/cells/words.h"
#include "coterie/data/weights.h"
#include "coterie/ensemble/member_weights.h"
#include "coterie/model/model.h"
#include "coterie/model/predict.h"
#include "coterie/result/trust.h"
#include "coterie/validate/certainty.h"

namespace coterie::cli {
namespace {

constexpr Label kMaxClustersListed = 12;

Index features_used(const Result& result, const Table& table) {
  if (!result.model) return table.features();
  const Reduction* reduction = result.model->preprocessing.reduction.get();
  return std::ssize(reduction != nullptr ? reduction->columns : result.model->columns);
}

std::string headline(const Result& result, const Table& table) {
  const Recipe& recipe = result.recipe;
  const Index features = features_used(result, table);
  std::vector<std::string> method{count_of(recipe.members.value_or(distinct_members(result.ensemble)), "member")};
  if (recipe.preset) method.insert(method.begin(), "preset " + *recipe.preset);
  if (recipe.consensus) method.push_back("consensus " + *recipe.consensus);
  method.push_back(format_text("seed {}", *recipe.seed));
  return format_text("{} in {}{} ({})\n", count_of(result.partition.k(), "cluster"),
                     count_of(result.partition.size(), "object"),
                     features == 0 ? "" : " by " + count_of(features, "feature"), join(method));
}

std::string cluster_lines(const Result& result) {
  const Partition& partition = result.partition;
  const std::vector<Certainty> clusters = certainty_by_cluster(partition, result.confidence);
  const std::vector<double> shares = cluster_shares(partition, result.weights);
  const bool weighted = !result.weights.empty();
  std::string lines =
      format_text("  cluster  {:>9}  confidence  under {}{}\n", "size", kDoubtful, weighted ? "  weighted share" : "");
  for (Label c = 0; c < std::min(partition.k(), kMaxClustersListed); ++c) {
    const Index size = partition.cluster_sizes()[c];
    lines += format_text("  {:>7}  {:>9}  {:>10.2f}  {:>9}{}\n", c + 1, size, clusters[c].mean, clusters[c].doubtful,
                         weighted ? format_text("  {:>13.1f}%", 100 * shares[c]) : "");
  }
  if (partition.k() > kMaxClustersListed)
    lines += format_text("  and {} smaller\n", partition.k() - kMaxClustersListed);
  return lines;
}

std::string description_lines(const Result& result) {
  std::string lines;
  for (Index c = 0; c < std::min<Index>(std::ssize(result.descriptions), kMaxClustersListed); ++c) {
    if (!result.descriptions[c].empty()) lines += format_text("Cluster {}: {}\n", c + 1, result.descriptions[c]);
  }
  return lines;
}

std::string choice_line(const Result& result) {
  if (!result.recipe.k_rule) return {};
  if (result.chosen_k == 1 && result.structure.found == false) return "Chose k = 1, for want of structure.\n";
  const std::string& rule = *result.recipe.k_rule;
  const std::string line = format_text("Chose k = {} from {} to {} by the rule {}", result.chosen_k,
                                       result.recipe.k->least, result.recipe.k->most, rule);
  const std::string others = runners_up(result);
  if (others.empty()) return line + ".\n";
  return format_text("{} ({} {}); runners-up: {}.\n", line, rule == "auto" ? "support" : "score",
                     score_in_words(result, result.chosen_k), others);
}

std::string levels_line(const Result& result) {
  if (result.levels.size() < 2) return {};
  std::vector<std::string> others;
  for (const Partition& level : std::span(result.levels).subspan(1)) others.push_back(std::to_string(level.k()));
  return format_text("Clearly different levels to look at: {} clusters.\n", join(others, " and "));
}

std::string structure_line(const Result& result) {
  const Structure& structure = result.structure;
  if (!structure.found) return format_text("Not tested for structure: {}.\n", structure.reason);
  return format_text("{} (p = {:.2g}).\n", *structure.found ? "There is structure" : "No evidence of structure",
                     *structure.p_value);
}

std::string stability_line(const Result& result) {
  if (!result.stability) return {};
  const std::vector<double> means = result.stability->clusters();
  std::vector<std::string> listed;
  for (const double mean : means) listed.push_back(format_text("{:.2f}", mean));
  const int k = result.partition.k();
  const std::string same_k =
      result.k_ranking.empty() ? "" : format_text("; {:.0f}% found k = {}", 100 * result.stability->k_shares()[k], k);
  return format_text("In {} on {:.0f}% of the objects, the clusters' mean Jaccard indices were {}{}.\n",
                     count_of(result.stability->runs(), "rerun"), 100 * kStabilityShare,
                     first_few(listed, kMaxClustersListed), same_k);
}

}  // namespace

std::string summary_of(const std::vector<Score>& scores, const Table& table) {
  if (scores.empty()) return {};
  const auto score = [&](std::string_view name) { return named(scores, name, "score").value; };
  return format_text("Against {}: adjusted Rand {:.3f}, NMI {:.3f}, purity {:.3f}, matched accuracy {:.3f}.\n",
                     table.truth ? format_text("'{}'", table.truth->name) : "the truth", score("adjusted_rand"),
                     score("nmi_geometric"), score("purity"), score("matched_accuracy"));
}

std::string summary_of(const Result& result, const Table& table) {
  return headline(result, table) + cluster_lines(result) + description_lines(result) + choice_line(result) +
         levels_line(result) + structure_line(result) + stability_line(result) + trust_in(result).reason + "\n" +
         view_lines(result.views) + summary_of(result.scores, table) + survival_lines(result.survival.get());
}

std::string summary_of(const SearchResult& search) {
  std::string lines = format_text(
      "Best design: {} with {} (chromosome {}).\n"
      "  {} in the search  {:.3f}  the luckiest of {} scores, so too high\n"
      "  {} on fresh seeds {:.3f}  the mean of {}: trust this one\n",
      count_of(search.best.members(), "member"), join(search.best.heuristics()), search.best.chromosome,
      *search.options.fitness, search.best.fitness, search.options.population * (search.options.generations + 1),
      *search.options.fitness, search.fresh, count_of(search.options.fresh_runs, "new ensemble"));
  if (search.used_truth) return lines;
  return lines + "Without --truth, that is agreement with the pooled consensus of all designs, not accuracy.\n";
}

void tell(const std::string& summary, const Remarks& remarks, bool quiet) {
  if (!quiet) {
    std::cerr << summary;
    for (const std::string& note : remarks.notes) std::cerr << "note: " << note << '\n';
  }
  for (const std::string& warning : remarks.warnings) std::cerr << "warning: " << warning << '\n';
}

}  // namespace coterie::cli
