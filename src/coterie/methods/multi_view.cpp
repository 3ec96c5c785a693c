#include "coterie/methods/multi_view.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <utility>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/random.h"
#include "coterie/data/modality.h"
#include "coterie/ensemble/member.h"
#include "coterie/methods/preset.h"
#include "coterie/methods/weighted_consensus.h"
#include "coterie/result/min_cluster_size.h"
#include "coterie/result/parts.h"
#include "coterie/transform/selection.h"
#include "coterie/validate/confidence.h"
#include "coterie/validate/consensus_statistics.h"

namespace coterie {
namespace {

/// The objects that one view has, in its features, which keep the scaling that they have among all the views.
Objects objects_of_view(const Objects& whole, const Modality& view, const std::vector<Index>& rows) {
  Encoding encoding{.scale = whole.encoding.scale};
  for (const Index j : view.columns) {
    Encoding::Variable variable = whole.encoding.variables[j];
    variable.first_feature = encoding.features();
    encoding.variables.push_back(std::move(variable));
  }
  return {view.features_of(whole.table).select(rows), std::move(encoding)};
}

/// Of a plan for one k on several views, the plan for one of them alone, with its share of the members.
Plan plan_of_view(Plan plan, const Modality& view, const ViewSetting& setting, Index number, Index views) {
  Recipe& recipe = plan.source;
  plan.seed = Random(plan.seed).branch("view", number).bits();
  recipe.members = plan.members = static_cast<int>((plan.members + views - 1) / views);
  recipe.components = plan.reduction = setting.components;
  recipe.view_steps.reset();
  if (recipe.feature_weights)
    recipe.feature_weights = plan.distance.feature_weights = picked(plan.distance.feature_weights, view.columns);
  if (recipe.feature_chances) recipe.feature_chances = picked(*recipe.feature_chances, view.columns);
  plan.min_cluster_size = 0;
  plan.min_cluster_share = 0;
  plan.method = preset_of(recipe).method(recipe);
  return plan;
}

/// Makes members that were fitted to one view refer to the features and the rows of the whole table.
class MemberPlacement {
 public:
  MemberPlacement(const Objects& whole, const Modality& view, int position, const std::vector<Index>& rows)
      : view_(view), position_(position), rows_(rows), objects_(whole.size()) {
    all_features_.keep_variables(whole, view.columns);
  }

  [[nodiscard]] Labeling place(const Labeling& labeling) {
    std::vector<Label> labels(objects_, kNoLabel);
    for (Index i = 0; i < labeling.size(); ++i) labels[rows_[i]] = labeling.given_label(i);
    std::shared_ptr<const Member>& member = members_[labeling.member().get()];
    if (!member && labeling.member()) member = std::make_shared<const Member>(place(*labeling.member()));
    return Labeling(labels, member);
  }

 private:
  [[nodiscard]] Member place(Member member) {
    member.modality = position_;
    for (Index& exemplar : member.exemplars) exemplar = rows_[exemplar];
    if (!member.proximities) {
      for (Index& feature : member.lens.features) feature = all_features_.features[feature];
      if (member.lens.features.empty()) member.lens.features = all_features_.features;
      return member;
    }
    std::shared_ptr<const std::vector<Proximity>>& shared = proximities_[member.proximities.get()];
    if (!shared) {
      std::vector<Proximity> proximities = *member.proximities;
      for (Proximity& proximity : proximities) {
        for (Metric::Variable& variable : proximity.metric->variables) variable.column = view_.columns[variable.column];
      }
      shared = std::make_shared<const std::vector<Proximity>>(std::move(proximities));
    }
    member.proximities = shared;
    return member;
  }

  const Modality& view_;
  int position_;
  const std::vector<Index>& rows_;
  Index objects_;
  Lens all_features_;

  // What was shared stays shared.
  std::map<const void*, std::shared_ptr<const Member>> members_;
  std::map<const void*, std::shared_ptr<const std::vector<Proximity>>> proximities_;
};

struct ViewFit {
  std::string name;
  std::vector<Index> rows;
  Result alone;
};

/// A view with fewer distinct rows than the answer has clusters, such as one yes-or-no column, forms as many as it can.
/// One that cannot form two, or whose features all have a weight of 0, gets no members.
ViewFit fit_view(const Objects& whole, const Modality& view, const Plan& asked, const Solver& solve) {
  ViewFit fit{view.name, view.rows_in(whole.table)};
  const Objects objects = objects_of_view(whole, view, fit.rows);
  const auto distinct = static_cast<int>(distinct_objects(objects.table, std::max(2, asked.k.most)));
  const std::vector<double>& weights = asked.distance.feature_weights;
  if (distinct < 2 || (!weights.empty() && std::ranges::max(weights) == 0)) return fit;
  const Plan plan = asked.with_k(std::min(distinct, asked.k.most));
  try {
    plan.method->check(plan, objects.table);
    fit.alone = solve(plan, objects);
  } catch (const InputError& error) {
    throw error.within(format_text("the view '{}'", view.name));
  }
  return fit;
}

/// Makes a candidate the consensus of these members. It keeps the scores by which it was chosen.
void take_consensus(Candidate& candidate, Plan plan, const Ensemble& members, std::span<const double> weights,
                    Remarks& remarks) {
  plan.method = given_members_method();
  Candidate combined = std::move(propose_by_weight(plan, members, weights, remarks).front());
  dissolve_small_clusters(combined, plan.min_cluster_size, plan.min_cluster_share, weights);
  combined.scores = std::move(candidate.scores);
  combined.stability = std::move(candidate.stability);
  if (std::optional<Stability>& stability = combined.stability) {
    stability->item_consensus = item_consensus(combined.ensemble, combined.partition);
    stability->cluster_consensus = cluster_consensus(stability->item_consensus, combined.partition);
  }
  candidate = std::move(combined);
}

ViewSupport support_of(const ViewFit& fit, const Partition& answer) {
  std::vector<Label> labels;
  labels.reserve(fit.rows.size());
  for (const Index row : fit.rows) labels.push_back(answer[row]);
  const Partition within(labels);
  ViewSupport support{fit.name, std::ssize(labels) - std::ranges::count(labels, kNoLabel), NAN,
                      std::vector<double>(answer.k(), NAN)};
  if (fit.alone.ensemble.size() == 0) return support;
  if (support.objects > 1) support.agreement = compare(within, fit.alone.partition, "adjusted_rand");
  const std::vector<double> confidences = confidence(fit.alone.ensemble, within);
  std::vector<double> sums(answer.k());
  std::vector<double> sizes(answer.k());
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] == kNoLabel) continue;
    sums[labels[i]] += confidences[i];
    ++sizes[labels[i]];
  }
  for (Label c = 0; c < answer.k(); ++c) support.confidence[c] = sizes[c] > 0 ? sums[c] / sizes[c] : NAN;
  return support;
}

class MultiView final : public Method {
 public:
  MultiView(std::shared_ptr<const Method> inner, std::vector<ViewSetting> views)
      : inner_(std::move(inner)), views_(std::move(views)) {}

  void check(const Plan& plan, const Table& table) const override {
    if (plan.distance.by_group || plan.distance.metrics.size() > 1) {
      throw InputError("options_conflict", message("{} weighs groups of features itself, so give it {} and not several "
                                                   "views",
                                                   option("preset", required(plan.source.preset)), option("groups")));
    }
    if (2 * Index{plan.members} > Ensemble::kMostMembers) {
      throw InputError("too_many_members", message("with several views, {} can be at most {}", option("members"),
                                                   Ensemble::kMostMembers / 2));
    }
    inner_->check(plan, table);
  }

  [[nodiscard]] Encoding encoding(const Plan& plan, const Table& table) const override {
    Encoding encoding = inner_->encoding(plan, table);
    const std::vector<Modality> views = modalities_of(table.columns, names_of(views_));
    for (std::size_t v = 0; v < views.size(); ++v) {
      // Scaling each component would raise the noise in the last ones to the level of the first.
      if (!views_[v].components) continue;
      for (const Index j : views[v].columns) encoding.variables[j].factor = 1;
    }
    balance_modalities(encoding, views);
    return encoding;
  }

  void revise(const Plan& whole, const Objects& objects, Result& result, const Solver& solve) const override {
    inner_->revise(whole, objects, result, solve);
    if (views_.size() < 2) return;
    const Plan plan = whole.with_k(result.chosen_k).for_inner_run();
    Candidate& chosen = candidate_at(result.candidates, result.chosen_k);
    std::vector<Labeling> members(chosen.ensemble.begin(), chosen.ensemble.end());
    std::vector<ViewFit> fits;
    for (const Modality& view : modalities_of(objects.table.columns, names_of(views_))) {
      const Index v = std::ssize(fits);
      const Plan own = plan_of_view(plan, view, views_[v], v, std::ssize(views_));
      const ViewFit& fit = fits.emplace_back(fit_view(objects, view, own, solve));
      MemberPlacement placement(objects, view, static_cast<int>(v), fit.rows);
      for (const Labeling& labeling : fit.alone.ensemble) members.push_back(placement.place(labeling));
    }
    if (plan.consensus)
      take_consensus(chosen, plan, Ensemble(std::move(members)), objects.table.weights, result.remarks);
    for (const ViewFit& fit : fits) result.views.push_back(support_of(fit, chosen.partition));
  }

  /// Views that complement each other do not show the answer alone, so only the members on all of them judge it.
  void finish(const Plan& plan, const Objects* objects, Result& result) const override {
    std::vector<Labeling> on_all;
    std::ranges::copy_if(result.ensemble, std::back_inserter(on_all),
                         [](const Labeling& one) { return !one.member() || one.member()->modality < 0; });
    Ensemble all = std::exchange(result.ensemble, Ensemble(std::move(on_all)));
    inner_->finish(plan, objects, result);
    result.ensemble = std::move(all);
  }

  [[nodiscard]] MethodText describe(const Plan& plan, Bibliography& bibliography) const override {
    MethodText text = inner_->describe(plan, bibliography);
    if (views_.size() < 2) return text;
    text.members +=
        plan.consensus
            ? " This was done on all the views side by side, which settled the number of clusters. Each "
              "view alone, on the objects that it has, then gave an equal share of as many clusterings again."
            : " This was done on all the views side by side.";
    return text;
  }

  [[nodiscard]] bool can_shard() const override { return false; }

  // The rest is the inner method's, on the views side by side.

  [[nodiscard]] std::unique_ptr<PilotRun> start(const Plan& plan, const Objects& objects,
                                                Remarks& remarks) const override {
    return inner_->start(plan, objects, remarks);
  }
  [[nodiscard]] MemberJobs member_jobs(const Plan& plan, const Objects& objects, Remarks& remarks) const override {
    return inner_->member_jobs(plan, objects, remarks);
  }
  [[nodiscard]] std::vector<Candidate> propose(const Plan& plan, const Ensemble& members,
                                               Remarks& remarks) const override {
    return inner_->propose(plan, members, remarks);
  }
  [[nodiscard]] KRanking rank_k(const KChoice& choice) const override { return inner_->rank_k(choice); }
  [[nodiscard]] Footprint footprint(const Plan& plan, const Objects& objects) const override {
    return inner_->footprint(plan, objects);
  }
  [[nodiscard]] bool can_be_steered(const Table& table) const override { return inner_->can_be_steered(table); }
  [[nodiscard]] bool fits_members() const override { return inner_->fits_members(); }
  [[nodiscard]] bool fits_on_distances() const override { return inner_->fits_on_distances(); }
  [[nodiscard]] bool selects_members_for_each_k() const override { return inner_->selects_members_for_each_k(); }
  [[nodiscard]] Index max_objects_to_choose_k(const Plan& plan) const override {
    return inner_->max_objects_to_choose_k(plan);
  }
  [[nodiscard]] bool is_subsampling() const override { return inner_->is_subsampling(); }

 private:
  std::shared_ptr<const Method> inner_;
  std::vector<ViewSetting> views_;
};

}  // namespace

std::shared_ptr<const Method> multi_view(std::shared_ptr<const Method> inner, std::vector<ViewSetting> views) {
  return std::make_shared<const MultiView>(std::move(inner), std::move(views));
}

}  // namespace coterie
