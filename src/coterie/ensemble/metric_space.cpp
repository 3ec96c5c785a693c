#include "coterie/ensemble/metric_space.h"

#include <algorithm>

#include "coterie/base/parallel.h"
#include "coterie/base/positions.h"
#include "coterie/distance/terms/nearest.h"

namespace coterie {
namespace {

/// Calls `use` with runs of rows that are short enough to be copied for measuring.
void for_each_run(Index count, const std::function<void(std::span<const Index> rows)>& use) {
  parallel_blocks(count, 2048, [&](Index begin, Index end) { use(iota(begin, end)); });
}

Matrix<double> between(const Proximity& proximity, const Selection& from, const Selection& to) {
  if (proximity.metric) return Distances(*proximity.metric, from, to).matrix();
  const Matrix<double>& distance_matrix = *to.table.dissimilarities[proximity.ready_made].square;
  Matrix<double> part(from.size(), to.size());
  for (Index i = 0; i < part.rows(); ++i) {
    for (Index j = 0; j < part.columns(); ++j) part(i, j) = distance_matrix(from[i], to[j]);
  }
  return part;
}

Index first_least(std::span<const double> values) { return std::ranges::min_element(values) - values.begin(); }

std::vector<Index> nearest_of(const Proximity& proximity, const Table& objects, const Selection& exemplars) {
  std::vector<Index> nearest(objects.rows());
  for_each_run(objects.rows(), [&](std::span<const Index> rows) {
    if (proximity.metric) {
      std::ranges::copy(nearest_targets(*proximity.metric, {objects, rows}, exemplars), nearest.begin() + rows[0]);
      return;
    }
    for (const Index& row : rows)
      nearest[row] = first_least(between(proximity, {objects, {&row, 1}}, exemplars).values());
  });
  return nearest;
}

std::vector<Label> label_by_relevance(const Member& member, const Table& fitted, const Table& objects) {
  std::vector<Label> labels(objects.rows());
  for_each_run(objects.rows(), [&](std::span<const Index> rows) {
    Matrix<double> costs(std::ssize(rows), member.sums_exemplars ? member.k : std::ssize(member.exemplars));
    for (Index a = 0; a < std::ssize(*member.proximities); ++a) {
      const Proximity& proximity = (*member.proximities)[a];
      const Matrix<double> distances = between(proximity, {objects, rows}, {fitted, member.exemplars});
      for (Index e = 0; e < distances.columns(); ++e) {
        const Label cluster = member.exemplar_labels[e];
        const double weight = member.relevance(cluster, a) * proximity.factor;
        const Index place = member.sums_exemplars ? cluster : e;
        for (Index i = 0; i < costs.rows(); ++i) costs(i, place) += weight * distances(i, e);
      }
    }
    for (Index i = 0; i < costs.rows(); ++i) {
      const Index least = first_least(costs.row(i));
      labels[rows[i]] = member.sums_exemplars ? static_cast<Label>(least) : member.exemplar_labels[least];
    }
  });
  return labels;
}

}  // namespace

std::shared_ptr<const std::vector<Proximity>> MetricSpace::only(Index distance,
                                                                std::span<const Index> variables) const {
  if (distances() == 1 && variables.empty()) return proximities;
  Proximity proximity = (*proximities)[distance];
  if (proximity.metric) proximity.metric = proximity.metric->restricted(variables);
  return std::make_shared<const std::vector<Proximity>>(1, std::move(proximity));
}

std::shared_ptr<const Matrix<double>> MetricSpace::among(const Proximity& proximity,
                                                         std::span<const Index> rows) const {
  if (proximity.metric)
    return std::make_shared<const Matrix<double>>(Distances(*proximity.metric, {table, rows}).matrix());
  const std::shared_ptr<const Matrix<double>>& distance_matrix = table.dissimilarities[proximity.ready_made].square;
  return rows.empty() ? distance_matrix : std::make_shared<const Matrix<double>>(submatrix(*distance_matrix, rows));
}

std::vector<Index> MetricSpace::nearest(const Proximity& proximity, std::span<const Index> rows) const {
  return nearest_of(proximity, table, {table, rows});
}

std::vector<Label> label_by_distances(const Member& member, const Table& fitted, const Table& objects) {
  if (!member.relevance.empty()) return label_by_relevance(member, fitted, objects);
  std::vector<Label> labels;
  for (const Index nearest : nearest_of(member.proximities->front(), objects, {fitted, member.exemplars})) {
    labels.push_back(member.exemplar_labels[nearest]);
  }
  return labels;
}

}  // namespace coterie
