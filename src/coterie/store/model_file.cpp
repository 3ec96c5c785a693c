#include "coterie/store/model_file.h"

#include <algorithm>
#include <unordered_set>

#include "coterie/base/named.h"
#include "coterie/data/correction.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/store/serialize.h"
#include "coterie/validate/outliers.h"

namespace coterie {

/// Format 1 has the matrix dense. Nothing writes that any more.
static void serialize_votes(Archive& archive, SparseMatrix& matrix, Index& columns) {
  if (archive.version() == 1) {
    Matrix<double> dense;
    archive(dense);
    archive.require(dense.columns() > 0 && (columns == 0 || columns == dense.columns()));
    columns = dense.columns();
    for (Index i = 0; i < dense.rows(); ++i) {
      for (Index j = 0; j < columns; ++j) {
        if (dense(i, j) != 0) matrix.add(j, dense(i, j));
      }
      matrix.end_row();
    }
    return;
  }
  archive(matrix.starts, matrix.columns, matrix.values);
  archive.require(!matrix.starts.empty() && matrix.starts.front() == 0 && std::ranges::is_sorted(matrix.starts) &&
                  matrix.starts.back() == std::ssize(matrix.columns) && matrix.values.size() == matrix.columns.size() &&
                  std::ranges::all_of(matrix.columns, [&](Index column) { return column >= 0 && column < columns; }));
}

static void serialize(Archive& archive, ConsensusClassifier::VoteTable& vote_table) {
  if (archive.version() > 1) archive(vote_table.clusters);
  serialize_votes(archive, vote_table.overlaps, vote_table.clusters);
  serialize_votes(archive, vote_table.votes, vote_table.clusters);
}
static void serialize(Archive& archive, Model::Setting& setting) { archive(setting.name, setting.value); }

static void serialize(Archive& archive, OutlierDetector& detector) {
  auto& [copies, spacings, neighbours, max_factor, max_isolation] = detector.limits;
  archive(detector.encoding, detector.references, copies, spacings, neighbours, max_factor, max_isolation);
  archive.added();
}

namespace {

constexpr std::string_view kKind = "model";

void serialize_model(Archive& archive, Model& model) {
  archive(model.recipe, model.columns, model.preprocessing, model.encoding, model.members, model.exemplars,
          model.classifier.vote_tables, model.novelty.view, model.novelty.landmarks, model.novelty.limits,
          model.reading);
  archive.added(model.descriptions, model.cluster_shares, model.separation_shares, model.outliers);
}

// A checksum catches accidents. What follows makes sure that no file at all can lead `predict` out of bounds.

template <class Numbers>
bool all_below(const Numbers& numbers, Index end) {
  return std::ranges::all_of(numbers, [&](Index number) { return number >= 0 && number < end; });
}

/// The features that come out of a view, or -1 if it does not fit those that go in.
Index features_seen(const View& view, Index features) {
  const Index kept = view.features.empty() ? features : std::ssize(view.features);
  const bool fits = all_below(view.features, features) && (view.donors.rows() == 0 || view.donors.columns() == kept) &&
                    (view.scales.empty() || std::ssize(view.scales) == kept) &&
                    (view.offsets.empty() || std::ssize(view.offsets) == kept) &&
                    (view.log_rates.empty() || std::ssize(view.log_rates) == kept) &&
                    view.log_origins.size() == view.log_rates.size() &&
                    (view.projection.empty() || view.projection.columns() == kept);
  return !fits ? -1 : view.projection.empty() ? kept : view.projection.rows();
}

bool columns_fit(const Model& model) {
  const std::size_t count = model.columns.size();
  bool fit = count > 0 && model.preprocessing.kept.size() == count && model.encoding.fits(model.columns) &&
             model.exemplars.dissimilarities.empty() &&
             (model.exemplars.columns.empty() || model.exemplars.columns.size() == count);
  for (std::size_t j = 0; fit && j < count; ++j) {
    fit = model.preprocessing.kept[j].column == j && model.columns[j].size() == 0 &&
          (!model.preprocessing.reduction || model.columns[j].type == ColumnType::numeric);
    if (model.exemplars.columns.empty()) continue;
    const Column& stored = model.exemplars.columns[j];
    fit = fit && stored.type == model.columns[j].type && stored.levels == model.columns[j].levels;
  }
  return fit;
}

bool correction_fits(const Model& model) {
  const Correction* correction = model.preprocessing.correction.get();
  const Reduction* reduction = model.preprocessing.reduction.get();
  const Index views = correction != nullptr && reduction == nullptr ? std::ssize(correction->parts) : 0;
  return (correction == nullptr || correction->gives(reduction != nullptr ? reduction->columns : model.columns)) &&
         std::ranges::all_of(model.members, [&](const auto& member) { return member && member->modality < views; }) &&
         std::ranges::any_of(model.members, [](const auto& member) { return member->modality < 0; });
}

bool member_fits(const Model& model, const Member& member, const ConsensusClassifier::VoteTable& vote_table) {
  const Index labels = vote_table.votes.rows();
  if (member.k < 1 || member.k > labels || vote_table.overlaps.rows() != labels) return false;
  if (vote_table.clusters != model.classifier.vote_tables.front().clusters) return false;
  if (!member.proximities) {
    const BaseClusterer* base = find_named(base_clusterers(), member.base);
    const Index features = features_seen(member.view, model.encoding.features());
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

bool is_sound(const Model& model) {
  const std::vector<ConsensusClassifier::VoteTable>& vote_tables = model.classifier.vote_tables;
  if (!columns_fit(model) || !correction_fits(model) || vote_tables.empty() ||
      vote_tables.size() != model.members.size() || clusters_of(model) < 1) {
    return false;
  }
  // Every cluster has objects, and so an overlap. This keeps a small file from claiming a vast number of them.
  Index overlaps = 0;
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
  if (model.outliers && !model.outliers->fits(model.columns)) return false;
  const auto& [view, landmarks, limits] = model.novelty;
  return !landmarks.empty() && landmarks.columns() == features_seen(view, model.encoding.features()) &&
         landmarks.columns() == model.encoding.features() && landmarks.rows() == std::ssize(limits);
}

}  // namespace

std::string save_model(const Model& model) {
  Archive archive = Archive::writing(kKind);
  serialize_model(archive, const_cast<Model&>(model));
  return archive.finish();
}

std::shared_ptr<const Model> load_model(std::string_view bytes) {
  Archive archive = Archive::reading(kKind, bytes);
  Model model;
  serialize_model(archive, model);
  archive.require_end();
  archive.require(is_sound(model));
  return std::make_shared<const Model>(std::move(model));
}

}  // namespace coterie
