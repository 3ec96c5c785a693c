#include "coterie/model/missing_values.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/words.h"
#include "coterie/explain/profiles.h"
#include "coterie/outliers/nearest_observed.h"

namespace coterie {
namespace {

constexpr Index kImputations = 8;
constexpr Index kRowsForSeparation = 1000;

/// A variable that does not apply to an object is no lack of evidence.
bool is_unknown(const Column& column, Index row) {
  return column.is_missing(row) && !std::ranges::binary_search(column.not_applicable, row);
}

bool members_have_donors(const Model& model) { return !model.novelty.lens.donors.empty(); }

}  // namespace

Imputations::Imputations(const Model& model, const Objects& objects)
    : objects_(objects), landmarks_(model.novelty.landmarks) {
  // A model of format 1, which has no shares, fills in the means, and must keep giving the labels that it gave.
  if (objects.incomplete.empty() || members_have_donors(model) || model.separation_shares.empty()) return;
  // With few landmarks, the later donors would have to come from other clusters.
  const Index count = std::clamp<Index>(landmarks_.rows() / (Index{3} * model.classifier.clusters()), 1, kImputations);
  donors_ = nearest_by_observed_features(objects.features.select(objects.incomplete), Tiles(landmarks_), count).points;
  completed_.emplace(objects.table, objects.encoding).incomplete.clear();
}

const Objects& Imputations::completed(Index imputation) {
  if (!completed_) return objects_;
  for (Index i = 0; i < donors_.rows(); ++i) {
    const Index row = objects_.incomplete[i];
    const std::span<const float> donor = landmarks_.row(donors_(i, imputation));
    for (Index f = 0; f < std::ssize(donor); ++f) {
      if (std::isnan(objects_.features(row, f))) completed_->features(row, f) = donor[f];
    }
  }
  return *completed_;
}

std::vector<double> separation_shares(const Table& table, const Partition& partition, Random random) {
  const std::vector<Index> rows = random.sample(table.rows(), kRowsForSeparation);
  std::vector<Label> labels(rows.size());
  std::ranges::transform(rows, labels.begin(), [&](Index row) { return partition[row]; });
  std::vector<double> shares(table.columns.size());
  parallel_blocks(std::ssize(shares), 64, [&](Index begin, Index end) {
    for (Index j = begin; j < end; ++j) shares[j] = separation(table.columns[j].select(rows), labels, partition.k());
  });
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share = total > 0 ? share / total : 0;
  return shares;
}

void cap_confidence(const Model& model, const Objects& objects, std::vector<double>& confidence) {
  const std::vector<Column>& columns = objects.table.columns;
  std::vector<double> shares = model.separation_shares;
  // A model of format 1 has no shares. Its donors, if it has any, stand in for the cap; otherwise columns count alike.
  if (shares.empty()) shares.assign(columns.size(), members_have_donors(model) ? 0 : 1.0 / std::ssize(columns));
  const double by_chance = 1.0 / model.classifier.clusters();
  for (const Index row : objects.incomplete) {
    double unknown = 0;
    for (std::size_t j = 0; j < columns.size(); ++j) unknown += is_unknown(columns[j], row) ? shares[j] : 0;
    confidence[row] = std::min(confidence[row], 1 - ((1 - by_chance) * unknown));
  }
}

void warn_of_blank_columns(const Table& table, Remarks& remarks) {
  std::vector<std::string> names;
  for (const Column& column : table.columns) {
    Index row = 0;
    while (row < column.size() && is_unknown(column, row)) ++row;
    if (row > 0 && row == column.size()) names.push_back(format_text("'{}'", column.name));
  }
  if (names.empty()) return;
  remarks.warn("blank_column", message("No row has a value in {}, which the model uses. The labels rest on the other "
                                       "columns, and are less certain for it.",
                                       first_few(names)));
}

}  // namespace coterie
