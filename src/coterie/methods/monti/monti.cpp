// Consensus clustering (Monti et al. 2003) as ConsensusClusterPlus does it: each subsample is clustered for every k,
// and each k has a consensus matrix of its own members.

#include "coterie/methods/monti/monti.h"

#include <algorithm>
#include <limits>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/prose.h"
#include "coterie/base/run_limits.h"
#include "coterie/base/works.h"
#include "coterie/consensus/consensus.h"
#include "coterie/methods/monti/monti_scores.h"
#include "coterie/methods/preset.h"

namespace coterie {
namespace {

constexpr int kMontiRounds = 20;

void check_distance_on_features(const BaseClusterer& base, const Plan& plan, const Table& table) {
  const std::string usual = usual_distance(table);
  const std::string& distance = plan.distance.metrics.at(0).name;
  if (distance == "euclidean" || distance == usual || (is_correlation(plan) && usual == "euclidean")) return;
  throw InputError(
      "options_conflict",
      message("{} cannot use {} here: it takes euclidean or, on plain numbers, pearson or spearman; use {}",
              option("base", base.name), option("distance", distance), option("base", "pam")));
}

void check_weights(std::string_view name, const std::vector<double>& weights, Index count, std::string_view noun) {
  if (weights.empty()) return;
  if (std::ssize(weights) != count) {
    throw InputError("length_mismatch", message("{} has {}, but {} are left to cluster", option(name),
                                                count_of(std::ssize(weights), "number"), count_of(count, noun)));
  }
  if (std::ranges::max(weights) == 0)
    throw InputError("out_of_range", message("{} needs a number above 0", option(name)));
}

Candidate with_consensus(const Plan& plan, const Candidate& members, Remarks& remarks) {
  Candidate candidate = std::move(propose_by_consensus(plan, members.k, members.ensemble, remarks).front());
  Matrix<double> items = item_consensus(candidate.ensemble, candidate.partition);
  candidate.stability = {.cluster_consensus = cluster_consensus(items, candidate.partition),
                         .item_consensus = std::move(items)};
  return candidate;
}

class Monti final : public Method {
 public:
  explicit Monti(MontiSettings settings) : settings_(std::move(settings)) {}

  void check(const Plan& plan, const Table& table) const override {
    settings_.bases.check(table);
    if (table.dissimilarities.size() > 1) {
      throw InputError("too_many_matrices", message("{} takes one matrix of dissimilarities, not {}",
                                                    option("preset", "monti"), table.dissimilarities.size()));
    }
    for (const BaseClusterer& base : settings_.bases) {
      if (base.is_custom)
        throw InputError("options_conflict", message("{} cannot use {}; choose from {}", option("preset", "monti"),
                                                     option("base", base.name), join(base_names())));
      if (!base.uses_distances() && table.dissimilarities.empty()) check_distance_on_features(base, plan, table);
    }
    check_weights("item_chances", table.chances, table.rows(), "row");
    check_weights("feature_chances", settings_.feature_weights, std::ssize(table.columns), "feature");
    if (settings_.feature_share < 1 && table.columns.empty()) {
      throw InputError("needs_features",
                       message("{} needs features, and there are only dissimilarities", option("feature_share")));
    }
    check_members_for_each_k(plan.members, monti_ks(plan));
    if (const Index size = settings_.subsample_size(table.rows());
        size > 2 * kMaxObjectsForMonti && fits_on_distances()) {
      throw InputError(
          "too_many_rows",
          message(
              "each subsample of {} rows would need the distances between all its pairs; use {}, or the default preset",
              size, option("base", "kmeans")));
    }
  }

  [[nodiscard]] MemberJobs member_jobs(const Plan& plan, const Objects& objects, Remarks& remarks) const override {
    return monti_jobs(settings_, plan, objects, remarks);
  }

  [[nodiscard]] std::vector<Candidate> propose(const Plan& plan, const Ensemble& members,
                                               Remarks& remarks) const override {
    std::vector<Candidate> candidates = candidates_by_k(plan, members);
    std::vector<Remarks> remarks_by_k(candidates.size());
    const auto& [function, restarts] = required(plan.consensus);
    const ConsensusSize greatest = ConsensusSize::of(candidates.back().ensemble, plan.k.most, restarts);
    {
      const MemoryScope threads = MemoryScope::for_jobs(consensus_bytes(*function, greatest));
      parallel_for("consensus", std::ssize(candidates), [&](Index i) {
        if (candidates[i].k >= plan.k.least) candidates[i] = with_consensus(plan, candidates[i], remarks_by_k[i]);
      });
    }
    for (const Remarks& some : remarks_by_k) remarks.add(some);
    score_consensus(candidates, plan, remarks);
    return candidates;
  }

  [[nodiscard]] MethodText describe(const Plan& plan, Bibliography& bibliography) const override {
    const bool is_weighted = settings_.has_item_chances || !settings_.feature_weights.empty();
    return {format_text("{}, we drew {} of {:.3g}% of the objects{}{}, and clustered them by {}{}.",
                        bibliography.cite({"In consensus clustering by resampling",
                                           {&works::kMonti2003, &works::kWilkersonHayes2010}}),
                        counted(plan.members, "subsample"), 100 * settings_.item_share,
                        settings_.feature_share < 1
                            ? format_text(" and {:.3g}% of the features", 100 * settings_.feature_share)
                            : "",
                        is_weighted ? ", with given weights" : "", settings_.bases.describe(bibliography),
                        for_each_k_in_words(plan)),
            settings_.bases.describe_missing_values()};
  }

  [[nodiscard]] Footprint footprint(const Plan& plan, const Objects& objects) const override {
    return monti_footprint(settings_, plan, objects);
  }

  [[nodiscard]] bool fits_on_distances() const override { return settings_.bases.any_on_distances(); }

  [[nodiscard]] Index max_objects_to_choose_k(const Plan& plan) const override {
    // A sample that is drawn uniformly would not follow the chances.
    if (settings_.has_item_chances) return std::numeric_limits<Index>::max();
    return std::max(kMaxObjectsForMonti, Method::max_objects_to_choose_k(plan));
  }

  [[nodiscard]] bool is_subsampling() const override { return true; }

 private:
  MontiSettings settings_;
};

std::string default_distance(const Bases& bases, const Table& table, Remarks& remarks) {
  if (!bases.any_on_distances()) return "euclidean";
  std::string usual = usual_distance(table);
  if (bases.any_on_features()) return usual;
  if (usual == "euclidean" && table.columns.size() > 2) return "pearson";
  remarks.note(
      "distance_replaced",
      message("The Pearson distance needs three or more features, all of them numbers, so {} is used.", usual));
  return usual;
}

void complete_monti(Recipe& recipe, const Table& table, Remarks& remarks) {
  set_default_scale(recipe, "none");
  set_default(recipe.members, 1000);
  set_default(recipe.base, {"average"});
  set_default(recipe.item_share, 0.8);
  set_default(recipe.feature_share, 1);
  set_default(recipe.consensus, "average");
  set_default(recipe.k_rule, "adjusted-pac");
  const Bases bases(*recipe.base);
  if (!recipe.distance && table.dissimilarities.empty()) recipe.distance = {{default_distance(bases, table, remarks)}};
  if (bases.any_on_features()) set_default(recipe.max_rounds, kMontiRounds);
}

std::shared_ptr<const Method> monti_method(const Recipe& recipe) {
  return std::make_shared<const Monti>(
      MontiSettings{.bases = Bases(required(recipe.base)),
                    .item_share = required(recipe.item_share),
                    .feature_share = required(recipe.feature_share),
                    .has_item_chances = recipe.item_chances.has_value(),
                    .feature_weights = recipe.feature_chances.value_or(std::vector<double>()),
                    .max_rounds = recipe.max_rounds.value_or(kMontiRounds)});
}

}  // namespace

Index MontiSettings::subsample_size(Index objects) const {
  return std::max<Index>(2, static_cast<Index>(item_share * static_cast<double>(objects)));
}

KRange monti_ks(const Plan& plan) { return {plan.k.least - (plan.k.least > 2 ? 1 : 0), plan.k.most}; }

bool is_correlation(const Plan& plan) {
  return std::ranges::any_of(plan.distance.metrics, [](const Metric& metric) {
    return metric.name == "pearson" || metric.name == "spearman";
  });
}

Plan subsampling_plan(const Plan& plan, const Objects& objects, Remarks& remarks) {
  constexpr int kSubsamples = 100;
  if (plan.method->is_subsampling()) return plan;

  Plan subsampling = plan;
  const bool on_features = objects.table.dissimilarities.empty();
  Recipe recipe{.base = {{on_features ? "kmeans" : "pam"}}};
  complete_monti(recipe, objects.table, remarks);
  subsampling.method = monti_method(recipe);
  subsampling.members = kSubsamples;
  subsampling.distance = {};
  if (on_features) subsampling.distance.metrics.push_back({recipe.distance->front()});
  subsampling.method->check(subsampling, objects.table);
  remarks.note("separate_subsampling_run",
               message("The rule for k read the consensus of {} on {} subsamples for each k, as under {}.",
                       recipe.base->front(), kSubsamples, option("preset", "monti")));
  return subsampling;
}

Preset monti_preset() {
  return {.name = "monti",
          .complete = complete_monti,
          .method = monti_method,
          .own_options = {"item_share", "feature_share", "item_chances", "feature_chances"},
          .refused_options = {"heuristics"},
          .always_uses_distance = true};
}

}  // namespace coterie
