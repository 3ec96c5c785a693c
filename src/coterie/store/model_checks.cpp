#include "coterie/store/model_checks.h"

#include <algorithm>
#include <unordered_set>

#include "coterie/base/named.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/model/predict.h"
#include "coterie/outliers/outliers.h"

namespace coterie {
namespace {

template <class Numbers>
bool all_below(const Numbers& numbers, Index end) {
  return std::ranges::all_of(numbers, [&](Index number) { return number >= 0 && number < end; });
}

/// The features that come out of a lens, or -1 if it does not fit those that go in.
Index features_seen(const Lens& lens, Index features) {
  const Index kept = lens.features.empty() ? features : std::ssize(lens.features);
  const bool fits = all_below(lens.features, features) && (lens.donors.rows() == 0 || lens.donors.columns() == kept) &&
                    (lens.scales.empty() || std::ssize(lens.scales) == kept) &&
                    (lens.offsets.empty() || std::ssize(lens.offsets) == kept) &&
                    (lens.log_rates.empty() || std::ssize(lens.log_rates) == kept) &&
                    lens.log_origins.size() == lens.log_rates.size() &&
                    (lens.projection.empty() || lens.projection.columns() == kept);
  return !fits ? -1 : lens.projection.empty() ? kept : lens.projection.rows();
}

bool columns_fit(const Model& model) {
  const std::size_t count = model.columns.size();
  bool fit = count > 0 && model.encoding.fits(model.columns) && model.exemplars.dissimilarities.empty() &&
             (model.exemplars.columns.empty() || model.exemplars.columns.size() == count);
  for (std::size_t j = 0; fit && j < count; ++j) {
    fit = model.columns[j].size() == 0;
    if (model.exemplars.columns.empty()) continue;
    const Column& stored = model.exemplars.columns[j];
    fit = fit && stored.type == model.columns[j].type && stored.levels == model.columns[j].levels;
  }
  return fit;
}

bool chain_fits(const Model& model) {
  const std::vector<ChainBranch>& branches = model.chain.branches;
  const Index views = std::ranges::find(branches, "", &ChainBranch::view) - branches.begin();
  return model.chain.gives(model.columns) &&
         std::ranges::all_of(model.members, [&](const auto& member) { return member && member->modality < views; }) &&
         std::ranges::any_of(model.members, [](const auto& member) { return member->modality < 0; });
}

bool member_fits(const Model& model, const Member& member, const ConsensusClassifier::VoteTable& vote_table) {
  const Index labels = vote_table.votes.rows();
  if (member.k < 1 || member.k > labels || vote_table.overlaps.rows() != labels) return false;
  if (vote_table.clusters != model.classifier.vote_tables.front().clusters) return false;
  if (!member.proximities) {
    const BaseClusterer* base = find_named(base_clusterers(), member.base);
    const Index features = features_seen(member.lens, model.encoding.features());
    return base != nullptr && !base->uses_distances() && features > 0 &&
           base->accepts(member.parameters, features, member.k);
  }
  const bool weighs = !member.relevance.empty();
  if (weighs &&
      (member.relevance.rows() != member.k || member.relevance.columns() != std::ssize(*member.proximities))) {
    return false;
  }
  return !member.exemplars.empty() && member.exemplars.size() == member.exemplar_labels.size() &&
         !model.exemplars.columns.empty() && all_below(member.exemplars, model.exemplars.rows()) &&
         all_below(member.exemplar_labels, member.k);
}

/// Fitting a metric again refuses columns that it cannot measure, and parameters out of bounds.
bool proximities_fit(const Model& model, const std::vector<Proximity>& proximities) {
  for (const Proximity& proximity : proximities) {
    if (!proximity.metric) return false;
    std::vector<Index> columns;
    for (const Metric::Variable& variable : proximity.metric->variables) columns.push_back(variable.column);
    if (columns.empty() || !all_below(columns, std::ssize(model.columns))) return false;
    (void)proximity.metric->fitted(model.exemplars, columns);
  }
  return !proximities.empty();
}

}  // namespace

bool is_sound(const Model& model) {
  const std::vector<ConsensusClassifier::VoteTable>& vote_tables = model.classifier.vote_tables;
  if (!columns_fit(model) || !chain_fits(model) || vote_tables.empty() || vote_tables.size() != model.members.size() ||
      clusters_of(model) < 1) {
    return false;
  }
  // Every cluster has a share or an overlap. This keeps a small file from claiming a vast number of them.
  Index overlaps = std::ssize(model.cluster_shares);
  for (const ConsensusClassifier::VoteTable& table : vote_tables) overlaps += std::ssize(table.overlaps.values);
  if (vote_tables.front().clusters < 1 || vote_tables.front().clusters > overlaps) return false;
  std::unordered_set<const void*> checked;
  for (std::size_t l = 0; l < vote_tables.size(); ++l) {
    if (!model.members[l] || !member_fits(model, *model.members[l], vote_tables[l])) return false;
    const std::vector<Proximity>* proximities = model.members[l]->proximities.get();
    if (proximities != nullptr && checked.insert(proximities).second && !proximities_fit(model, *proximities))
      return false;
  }
  if (!model.separation_shares.empty() && model.separation_shares.size() != model.columns.size()) return false;
  if (!model.names.empty() && std::ssize(model.names) != clusters_of(model)) return false;
  if (model.outliers && !model.outliers->fits(model.columns)) return false;
  if (!model.baseline.fits(model.encoding.features(), clusters_of(model))) return false;
  if (!std::ranges::all_of(model.residuals, [&](const ResidualRule& rule) { return rule.fits(model.chain); }))
    return false;
  if (model.numbers_used < 0 || model.numbers_used > UINT16_MAX) return false;
  const auto& [lens, landmarks, limits, clusters] = model.novelty;
  if (!clusters.empty() && (clusters.size() != limits.size() || !all_below(clusters, clusters_of(model)))) return false;
  return !landmarks.empty() && landmarks.columns() == features_seen(lens, model.encoding.features()) &&
         landmarks.columns() == model.encoding.features() && landmarks.rows() == std::ssize(limits);
}

}  // namespace coterie
