#include "coterie/report/summary.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/prose.h"
#include "coterie/base/words.h"
#include "coterie/ensemble/member_weights.h"
#include "coterie/explain/survival.h"
#include "coterie/model/cluster_names.h"
#include "coterie/model/model.h"
#include "coterie/report/captions.h"
#include "coterie/report/phrases.h"
#include "coterie/report/service_lines.h"
#include "coterie/result/trust.h"
#include "coterie/validate/certainty.h"

namespace coterie {
namespace {

constexpr Label kMaxClustersInSummary = 12;

std::string headline(const Result& result, const Table& table) {
  const Recipe& recipe = result.recipe;
  const Index features = std::ssize(clustered_features(result, table));
  std::vector<std::string> method;
  if (recipe.preset) method.push_back("preset " + *recipe.preset);
  if (result.steering) {
    method.push_back("a vote of " + count_of(result.ensemble.size(), "clustering"));
  } else if (recipe.consensus) {
    method.push_back(format_text("{} combined by {}",
                                 count_of(recipe.members.value_or(distinct_members(result.ensemble)), "clustering"),
                                 *recipe.consensus));
  }
  method.push_back(format_text("seed {}", recipe.seed.value_or(0)));
  return format_text("{} in {}{} ({})\n", count_of(result.partition.clusters_with_objects(), "cluster"),
                     count_of(result.partition.size(), "object"),
                     features == 0 ? "" : " by " + count_of(features, "feature"), join(method));
}

/// The objects of a fit or of a prediction. `weights` and `names` may be empty.
struct LabelledObjects {
  std::vector<Certainty> clusters;
  std::span<const Label> labels;  ///< Needed only with weights.
  std::span<const double> weights;
  std::span<const std::string> names;
};

std::string cluster_table(const LabelledObjects& objects, const Wording& wording) {
  const auto& [clusters, labels, weights, names] = objects;
  const auto k = static_cast<int>(clusters.size());
  std::vector<double> totals(k);
  for (Label c = 0; c < k && weights.empty(); ++c) totals[c] = static_cast<double>(clusters[c].objects);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (labels[i] != kNoLabel) totals[labels[i]] += weights[i];
  }
  const double total = std::accumulate(totals.begin(), totals.end(), 0.0);
  const std::string_view share = weights.empty() ? " share" : "weighted share";
  const std::string doubtful = format_text("doubtful (under {})", kDoubtful);
  std::string lines = format_text("  cluster  {:>9}  {}  mean confidence  {}{}\n", "size", share, doubtful,
                                  names.empty() ? "" : "  name");
  int shown = 0;
  for (Label c = 0; c < k && shown < kMaxClustersInSummary; ++c) {
    const Certainty& cluster = clusters[c];
    if (cluster.objects == 0 && k > kMaxClustersInSummary) continue;
    ++shown;
    lines += format_text("  {:>7}  {:>9}  {:>{}.1f}%  {:>15}  {:>{}}{}\n", c + wording.first_number, cluster.objects,
                         total > 0 ? 100 * totals[c] / total : 0, share.size() - 1,
                         cluster.objects == 0 ? "-" : format_text("{:.2f}", cluster.mean), cluster.doubtful,
                         doubtful.size(), c < std::ssize(names) ? "  " + names[c] : "");
  }
  if (k > shown) lines += format_text("  and {} more\n", k - shown);
  return lines;
}

std::string caption_lines(const Result& result, const Table& table, const Wording& wording) {
  std::string lines;
  for (Label c = 0; c < std::min(result.partition.k(), kMaxClustersInSummary); ++c) {
    if (result.partition.cluster_sizes()[c] == 0) continue;
    const std::string caption = cluster_caption(result, table, c, wording.first_number);
    if (!caption.empty()) lines += format_text("Cluster {}: {}\n", c + wording.first_number, caption);
  }
  return lines;
}

std::string structure_line(const Structure& structure) {
  if (!structure.found) return format_text("Not tested for structure: {}.\n", structure.reason);
  if (!*structure.found) return {};  // The line on trust says so.
  return format_text("There is structure: the data are more clustered than random tables (p = {:.2g}).\n",
                     structure.p_value.value_or(NAN));
}

std::string steering_line(const Result& result) {
  const Steering& steering = result.steering.value();
  const int others = result.partition.clusters_with_objects() - steering.classes;
  return format_text(
      "Steered by {}.{}\n", knowledge_in_words(steering),
      steering.classes > 0 && others > 0 ? format_text(" No known row is in {}.", count_of(others, "cluster")) : "");
}

std::string choice_line(const Result& result) {
  const Recipe& recipe = result.recipe;
  if (result.steering) return steering_line(result);
  if (!recipe.k_rule || !recipe.k) return {};
  const bool is_unsupported = result.structure.found == false;
  if (result.chosen_k == 1 && is_unsupported) return "Chose k = 1, as there is no evidence of clusters.\n";
  const bool has_support = recipe.k_rule == "auto";
  std::string line = format_text("Chose k = {} from {} to {}", result.chosen_k, recipe.k->least, recipe.k->most);
  if (!has_support) line += " by the rule " + *recipe.k_rule;
  if (result.remarks.has("k_chosen_on_sample")) line += format_text(" on a sample of {}", result.candidate_rows.size());
  const std::string others = runners_up(result);
  if (others.empty() || is_unsupported) return line + ".\n";
  const std::string score = score_in_words(result, result.chosen_k);
  return format_text("{}, with {}; runners-up: {}.\n", line,
                     has_support ? score + " of the support" : "a score of " + score, others);
}

std::string levels_line(const Result& result, const Wording& wording) {
  if (result.levels.size() < 2 || result.structure.found == false) return {};
  std::vector<int> ks;
  for (const Partition& level : std::span(result.levels).subspan(1)) ks.push_back(level.k());
  std::ranges::sort(ks);
  std::vector<std::string> others(ks.size());
  std::ranges::transform(ks, others.begin(), [](int k) { return std::to_string(k); });
  return message("Other levels of detail: {} clusters. {} has their labels.\n", listed(others), option("out_dir"))
      .text(wording);
}

std::string alternatives_lines(const Result& result, const Wording& wording) {
  if (result.alternatives.size() < 2 || result.structure.found == false) return {};
  std::string lines =
      message("The table can also be divided in other ways. {} has their labels.\n", option("out_dir")).text(wording);
  for (std::size_t a = 0; a < result.alternatives.size(); ++a) {
    const std::vector<std::string>& features = result.alternatives[a].features;
    lines += format_text("  {} follows {}.\n", a == 0 ? "This answer" : format_text("Alternative {}", a + 1),
                         features.empty() ? "no single feature" : listed(features));
  }
  return lines;
}

std::string stability_line(const Result& result) {
  if (!result.stability) return {};
  const std::vector<double> means = result.stability->clusters();
  std::vector<std::string> figures(means.size());
  std::ranges::transform(means, figures.begin(), [](double mean) { return format_text("{:.2f}", mean); });
  const int k = result.partition.clusters_with_objects();
  const std::string same_k = result.k_ranking.empty() ? ""
                                                      : format_text(" {:.0f}% of them chose k = {}.",
                                                                    100 * result.stability->k_shares()[k], k);
  return format_text(
      "In {} on {:.0f}% of the objects, the clusters' mean Jaccard indices were {} ({} or more is stable).{}\n",
      count_of(result.stability->runs(), "rerun"), 100 * kStabilityShare, first_few(figures, kMaxClustersInSummary),
      kStableJaccard, same_k);
}

std::string views_line(const std::vector<ViewSupport>& views) {
  if (views.empty()) return {};
  std::vector<std::string> parts(views.size());
  std::ranges::transform(views, parts.begin(),
                         [](const ViewSupport& view) { return format_text("{} {:.2f}", view.name, view.agreement); });
  return format_text("Each view alone agrees with these clusters at an adjusted Rand index of: {}.\n", join(parts));
}

std::string scores_line(const std::vector<Score>& scores, const Table& table) {
  if (scores.empty()) return {};
  const auto score = [&](std::string_view name) { return named(scores, name, "score").value; };
  return format_text("Against {}: adjusted Rand {:.3f}, NMI {:.3f}, purity {:.3f}, matched accuracy {:.3f}.\n",
                     table.truth ? format_text("'{}'", table.truth->name) : "the truth", score("adjusted_rand"),
                     score("nmi_geometric"), score("purity"), score("matched_accuracy"));
}

std::string survival_lines(const Survival* survival) {
  if (survival == nullptr) return {};
  std::vector<std::string> medians(survival->clusters.size());
  std::ranges::transform(survival->clusters, medians.begin(), [](const SurvivalCurve& curve) -> std::string {
    if (curve.objects == 0) return "no objects";
    return std::isnan(curve.median) ? "not reached" : format_text("{:g}", curve.median);
  });
  std::string line =
      format_text("Median {} by cluster: {}.\n", survival->time_name, first_few(medians, kMaxClustersInSummary));
  if (survival->degrees_of_freedom == 0) return line;
  return format_text("{}Log-rank test: chi-squared {:.2f} on {} of freedom, p = {:.2g}.\n", line, survival->chi_squared,
                     count_of(survival->degrees_of_freedom, "degree"), survival->p_value);
}

}  // namespace

std::string summary(const Result& result, const Table& table, const Wording& wording) {
  const Partition& partition = result.partition;
  return headline(result, table) +
         cluster_table(
             {certainty_by_cluster(partition, result.confidence), partition.labels(), result.weights, result.names},
             wording) +
         caption_lines(result, table, wording) + "\n" + succession_lines(result, wording) +
         trust_in(result, wording.first_number).reason + "\n" + structure_line(result.structure) + choice_line(result) +
         levels_line(result, wording) + alternatives_lines(result, wording) + stability_line(result) +
         views_line(result.views) + scores_line(result.scores, table) + survival_lines(result.survival.get());
}

std::string summary(const SearchResult& search, const Table& table, const Wording& wording) {
  const SearchOptions& options = search.options;
  std::string lines = format_text(
      "Best design: {0} with {1} (chromosome {2}).\n"
      "  {3} in the search  {4:.3f}  the luckiest of {5} scores, so too high\n"
      "  {3} on fresh seeds {6:.3f}  the mean of {7}: trust this one\n",
      count_of(search.best.members(), "clustering"), join(search.best.heuristics()), search.best.chromosome,
      options.fitness.value_or("fitness"), search.best.fitness, options.population * (options.generations + 1),
      search.fresh, count_of(options.fresh_runs, "new ensemble"));
  if (!search.used_truth) {
    lines += message("Without {}, that is agreement with the pooled consensus of all designs, not accuracy.\n",
                     option("truth"))
                 .text(wording);
  }
  return lines + summary(search.result, table, wording);
}

std::string summary(const Model& model, const Prediction& prediction, const Table& table, const Wording& wording) {
  const int k = clusters_of(model);
  Index labelled = 0;
  for (const Certainty& cluster : prediction.clusters) labelled += cluster.objects;
  return format_text("Labelled {} with a model of {}.\n", count_of(labelled, "object"), count_of(k, "cluster")) +
         cluster_table({prediction.clusters, prediction.labels, table.weights, cluster_names_of(model)}, wording) +
         drift_lines(prediction.drift, wording) +
         (prediction.validation ? validation_in_words(*prediction.validation).text(wording) + "\n" : "") +
         scores_line(prediction.scores, table) + survival_lines(prediction.survival.get());
}

}  // namespace coterie
