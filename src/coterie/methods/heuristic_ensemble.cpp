#include "coterie/methods/heuristic_ensemble.h"

#include <algorithm>

#include "coterie/base/parallel.h"
#include "coterie/base/prose.h"
#include "coterie/base/text.h"
#include "coterie/base/works.h"
#include "coterie/ensemble/projection_size.h"
#include "coterie/ensemble/resampling.h"
#include "coterie/methods/bases.h"

namespace coterie {
namespace {

enum class Resampling : std::uint8_t { none, bootstrap, adaptive };

/// A complete recipe leaves out the numbers of the heuristics that it does not use.
Heuristics heuristics_of(const Recipe& recipe) {
  Heuristics heuristics{.selected = heuristics_named(required(recipe.heuristics))};
  const auto take = [](auto& number, const auto& field) { number = field.value_or(number); };
  take(heuristics.member_k, recipe.member_k);
  take(heuristics.random_k, recipe.random_k);
  take(heuristics.max_rounds, recipe.max_rounds);
  take(heuristics.weak_rounds, recipe.weak_rounds);
  take(heuristics.projection_size, recipe.projection_size);
  take(heuristics.item_share, recipe.item_share);
  take(heuristics.feature_share, recipe.feature_share);
  take(heuristics.noise_share, recipe.noise_share);
  take(heuristics.hybrid_share, recipe.hybrid_share);
  heuristics.label_unsampled = recipe.unsampled != "missing";
  return heuristics;
}

Resampling resampling_of(const Recipe& recipe) {
  if (!recipe.resampling) return Resampling::none;
  return recipe.resampling == "adaptive" ? Resampling::adaptive : Resampling::bootstrap;
}

class HeuristicEnsemble final : public Method {
 public:
  HeuristicEnsemble(const Recipe& recipe, const Description& source)
      : bases_(required(recipe.base)),
        heuristics_(heuristics_of(recipe)),
        resampling_(resampling_of(recipe)),
        source_(source) {}

  void check(const Plan&, const Table& table) const override { bases_.check(table); }

  [[nodiscard]] MemberJobs member_jobs(const Plan& plan, const Objects& objects, Remarks& remarks) const override {
    Heuristics heuristics = heuristics_;
    if (uses(kProjection) && heuristics.projection_size == 0 && bases_.any_on_features()) {
      heuristics.projection_size = kaiser_dimensions(objects);
    }
    const int max_k = std::max(heuristics.member_k, heuristics.random_k.most);
    const MemberFitter fit = member_fitter(plan, bases_, objects, max_k, samples(), remarks);
    const auto fit_member = [this, &plan, &objects, heuristics, fit](Index number, std::vector<Index> rows) {
      Random random = Random(plan.seed).branch("member", number);
      const BaseClusterer& base = bases_.draw(random);
      MemberPlan member = draw_plan(heuristics, objects, random);
      if (!rows.empty()) member.rows = std::move(rows);
      return fit(base, member, random);
    };
    return resampled_jobs(plan, objects.size(), fit_member);
  }

  [[nodiscard]] MethodText describe(const Plan& plan, Bibliography& bibliography) const override {
    std::vector<std::string> sentences{format_text("{} made {} by {}{}.",
                                                   source_.words.empty() ? "We" : bibliography.cite(source_) + ", we",
                                                   counted(plan.members, "clustering"), bases_.describe(bibliography),
                                                   bases_.size() > 1 ? ", drawn at random" : "")};
    sentences.push_back(format_text("Each was {}.", listed(differences(bibliography))));
    if (uses(kHybrid)) {
      sentences.push_back(format_text(
          "Each of these heuristics applied to a clustering only with probability {}{}.", heuristics_.hybrid_share,
          uses(kRandomK) ? format_text(" (the number of clusters was otherwise {})", heuristics_.member_k) : ""));
    }
    if (uses(kSubsample) || resampling_ == Resampling::bootstrap) {
      sentences.push_back(format_text("Objects outside a sample {}.", heuristics_.label_unsampled
                                                                          ? "joined the nearest cluster"
                                                                          : "were left unlabelled"));
    }
    return {join(sentences, " "), bases_.describe_missing_values()};
  }

  [[nodiscard]] Footprint footprint(const Plan& plan, const Objects& objects) const override {
    const double clusters =
        uses(kRandomK) ? (heuristics_.random_k.least + heuristics_.random_k.most) / 2.0 : heuristics_.member_k;
    Footprint footprint =
        bases_.footprint(objects, plan.members, std::min(clusters, static_cast<double>(objects.size())));
    footprint.k = plan.k.most;
    footprint.has_missing = !heuristics_.label_unsampled;
    if (uses(kProjection) && bases_.any_on_features()) {
      // Kaiser's rule keeps up to about a third of the directions, and finds them from a sample in double precision.
      const auto features = static_cast<double>(objects.features.features());
      const auto count = static_cast<double>(objects.size());
      const double directions =
          heuristics_.projection_size > 0 ? heuristics_.projection_size : std::min(features, count) / 3;
      footprint.kept_bytes -=
          plan.members * sizeof(float) * footprint.clusters_each * std::max(0.0, features - directions);
      footprint.job_bytes =
          std::max(footprint.job_bytes + (sizeof(float) * directions * features), kaiser_bytes(objects));
    }
    return footprint;
  }

  [[nodiscard]] bool fits_on_distances() const override { return bases_.any_on_distances(); }

 private:
  /// Fits the member of this number. `rows`, unless empty, are those that it must be fitted to.
  using FitMember = std::function<Labeling(Index number, std::vector<Index> rows)>;

  [[nodiscard]] bool uses(Heuristic heuristic) const { return heuristics_.selected[heuristic]; }

  [[nodiscard]] MemberSamples samples() const {
    if (!uses(kSubsample) && !uses(kFeatures) && resampling_ == Resampling::none) return MemberSamples::shared;
    return uses(kHybrid) ? MemberSamples::either : MemberSamples::own;
  }

  /// A job for each member; but under adaptive resampling, where each needs those before it, one job for them all.
  [[nodiscard]] MemberJobs resampled_jobs(const Plan& plan, Index objects, const FitMember& fit_member) const {
    const Random random = Random(plan.seed).branch("resampling");
    if (resampling_ != Resampling::adaptive) {
      return {plan.members, [=, bootstrap = resampling_ == Resampling::bootstrap](Index job) {
                Random stream = random.branch("member", job);
                return std::vector{fit_member(job, bootstrap ? bootstrap_rows(objects, stream) : std::vector<Index>())};
              }};
    }
    return {1, [=, count = plan.members](Index) {
              Random stream = random;
              AdaptiveSampler sampler(objects);
              std::vector<Labeling> members;
              for (Index number = 0; number < count; ++number) {
                report_progress("members", number, count);
                sampler.learn(members.emplace_back(fit_member(number, sampler.draw(stream))));
              }
              return members;
            }};
  }

  /// How the members differ, each part following "Each was".
  [[nodiscard]] std::vector<std::string> differences(Bibliography& bibliography) const {
    std::vector<std::string> parts;
    if (resampling_ == Resampling::bootstrap) {
      parts.push_back(bibliography.cite({"fitted to a bootstrap sample", {&works::kMinaeiBidgoli2004}}));
    }
    if (resampling_ == Resampling::adaptive) {
      parts.push_back(bibliography.cite(
          {"fitted to a bootstrap sample that favoured the objects disputed so far", {&works::kTopchy2004}}));
    }
    if (uses(kSubsample)) {
      parts.push_back(heuristics_.item_share > 0
                          ? format_text("fitted to a random {:.3g}% of the objects", 100 * heuristics_.item_share)
                          : "fitted to a subsample of random size");
    }
    if (uses(kFeatures)) {
      parts.push_back(
          format_text("given a random subset of the features (each with probability {})", heuristics_.feature_share));
    }
    if (uses(kProjection)) {
      parts.push_back(heuristics_.projection_size > 0
                          ? "run on a random projection to " + counted(heuristics_.projection_size, "dimension")
                          : "run on a random projection");
    }
    if (uses(kWeak)) parts.push_back("stopped after " + counted(heuristics_.weak_rounds, "iteration"));
    parts.push_back(uses(kRandomK) ? format_text("asked for a random number of clusters from {} to {}",
                                                 heuristics_.random_k.least, heuristics_.random_k.most)
                                   : "asked for " + counted(heuristics_.member_k, "cluster"));
    if (uses(kNoise)) {
      parts.push_back(format_text("given random labels for {:.3g}% of the objects", 100 * heuristics_.noise_share));
    }
    return parts;
  }

  Bases bases_;
  Heuristics heuristics_;
  Resampling resampling_;
  Description source_;
};

}  // namespace

std::shared_ptr<const Method> heuristic_ensemble(const Recipe& recipe, const Description& source) {
  return std::make_shared<const HeuristicEnsemble>(recipe, source);
}

}  // namespace coterie
