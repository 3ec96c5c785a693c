#include "coterie/ensemble/heuristics.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"

namespace coterie {
namespace {

/// Each variable with probability `share`, given that at least one is kept.
std::vector<Index> draw_variables(Index count, double share, Random& random) {
  // The first one kept follows a truncated geometric law, so no draw is ever repeated.
  const double log_miss = std::log1p(-share);
  const double some_kept = -std::expm1(static_cast<double>(count) * log_miss);
  const double first = std::log1p(-random.uniform() * some_kept) / log_miss;
  std::vector<Index> kept{std::min(static_cast<Index>(first), count - 1)};
  kept.reserve(count);
  for (Index j = kept[0] + 1; j < count; ++j) {
    if (random.chance(share)) kept.push_back(j);
  }
  return kept;
}

}  // namespace

HeuristicSet heuristics_named(const std::vector<std::string>& names) {
  HeuristicSet set;
  if (names == std::vector<std::string>{"none"}) return set;
  for (const std::string& name : names) {
    const auto* found = std::find(kHeuristicNames.begin(), kHeuristicNames.end(), name);
    if (found == kHeuristicNames.end()) {
      throw InputError("unknown_name", message("unknown heuristic '{}'; choose from {}, or none alone", name,
                                               join(heuristic_names(~HeuristicSet()))));
    }
    set.set(found - kHeuristicNames.begin());
  }
  return set;
}

std::vector<std::string> heuristic_names(HeuristicSet set) {
  std::vector<std::string> names;
  for (std::size_t bit = 0; bit < set.size(); ++bit) {
    if (set[bit]) names.emplace_back(kHeuristicNames.at(bit));
  }
  return names.empty() ? std::vector<std::string>{"none"} : names;
}

MemberPlan draw_plan(const Heuristics& heuristics, const Objects& objects, Random& random) {
  HeuristicSet used = heuristics.selected;
  for (std::size_t bit = 0; bit < kHybrid && used[kHybrid]; ++bit) {
    if (used[bit]) used[bit] = random.chance(heuristics.hybrid_share);
  }
  const Index n = objects.size();
  const KRange range = used[kRandomK] ? heuristics.random_k : heuristics.member_k;
  MemberPlan plan{
      .k = static_cast<int>(random.between(std::min<Index>(range.least, n), std::min<Index>(range.most, n))),
      .max_rounds = used[kWeak] ? heuristics.weak_rounds : heuristics.max_rounds,
      .projection_size = used[kProjection] ? heuristics.projection_size : 0,
      .noise_share = used[kNoise] ? heuristics.noise_share : 0,
      .label_unsampled = heuristics.label_unsampled};
  if (const Index variables = std::ssize(objects.table.columns); used[kFeatures] && variables > 0) {
    plan.variables = draw_variables(variables, heuristics.feature_share, random);
  }
  if (used[kSubsample]) {
    const auto fixed = static_cast<Index>(heuristics.item_share * static_cast<double>(n));
    plan.rows =
        random.sample(n, heuristics.item_share > 0 ? std::max<Index>(fixed, plan.k) : random.between(plan.k, n));
  }
  return plan;
}

Labeling finish_member(const MemberPlan& plan, Member member, std::vector<Label> labels, Random& random) {
  if (!plan.label_unsampled && !plan.rows.empty()) {
    std::vector<Label> sampled(labels.size(), kNoLabel);
    for (const Index row : plan.rows) sampled[row] = labels[row];
    labels = std::move(sampled);
  }
  for (Index i = 0; i < std::ssize(labels) && plan.noise_share > 0; ++i) {
    if (labels[i] != kNoLabel && random.chance(plan.noise_share)) labels[i] = static_cast<Label>(random.below(plan.k));
  }
  return Labeling(labels, std::make_shared<const Member>(std::move(member)));
}

Labeling fit_on_features(const BaseClusterer& base, const MemberPlan& plan, const Objects& objects, Random& random,
                         const CustomClusterer& custom) {
  Member member{.base = std::string(base.name), .k = plan.k};
  Lens& lens = member.lens;
  lens.keep_variables(objects, plan.variables);
  lens.draw_donors(objects, random);
  std::optional<RandomProjection> redrawn;
  if (plan.projection_size > 0) {
    const Index features = lens.features.empty() ? objects.features.features() : std::ssize(lens.features);
    // Even thousands of members must not fill the budget with their projections.
    constexpr Index kManyMembers = 4000;
    if (kManyMembers * plan.projection_size * features * Index{sizeof(float)} > memory_budget()) {
      redrawn = {plan.projection_size, features, random};
    }
    lens.projection = draw_projection(plan.projection_size, features, random);
  }
  const Tiles viewed = lens.is_plain(objects) ? Tiles() : lens.of_all(objects);
  const Tiles& data = lens.is_plain(objects) ? objects.features : viewed;
  const FitOptions options{.max_rounds = plan.max_rounds, .random_start = true, .custom = &custom};
  std::vector<FeatureFit> fits = plan.rows.empty() ? base.fit(data, plan.k, options, random)
                                                   : base.fit(data.select(plan.rows), plan.k, options, random);
  FeatureFit& fit = fits.front();
  // A custom clusterer may find more clusters than it was asked for, and its own labels are better than its landmarks'.
  member.k = std::max(plan.k, std::ranges::max(fit.labels) + 1);
  if (!plan.rows.empty()) {
    const std::vector<Label> own = std::exchange(fit.labels, base.label(data, fit.parameters));
    for (std::size_t i = 0; i < own.size(); ++i) fit.labels[plan.rows[i]] = own[i];
  }
  member.parameters = std::move(fit.parameters);
  if (redrawn) lens.projection = {};
  lens.redrawn = redrawn;
  return finish_member(plan, std::move(member), std::move(fit.labels), random);
}

}  // namespace coterie
