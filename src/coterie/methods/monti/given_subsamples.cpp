#include "coterie/methods/monti/given_subsamples.h"

#include <algorithm>
#include <array>
#include <memory>

#include "coterie/base/named.h"
#include "coterie/base/random.h"
#include "coterie/base/run_limits.h"
#include "coterie/cluster/classic_pam.h"
#include "coterie/cluster/hartigan_wong.h"
#include "coterie/cluster/stepwise_linkage.h"
#include "coterie/distance/distances.h"
#include "coterie/ensemble/coassociation.h"

namespace coterie {
namespace {

struct NamedUpdate {
  std::string_view name;
  LinkageUpdate update;
};

constexpr auto kNamedUpdates = std::to_array<NamedUpdate>({{"ward.D", LinkageUpdate::ward_d},
                                                           {"ward.D2", LinkageUpdate::ward_d2},
                                                           {"single", LinkageUpdate::single},
                                                           {"complete", LinkageUpdate::complete},
                                                           {"average", LinkageUpdate::average},
                                                           {"mcquitty", LinkageUpdate::mcquitty},
                                                           {"median", LinkageUpdate::median},
                                                           {"centroid", LinkageUpdate::centroid}});

LabelsByK cluster_for_each_k(const Matrix<double>& distance_matrix, std::span<const Index> rows,
                             std::string_view method, int max_k) {
  LabelsByK labels(max_k - 1, std::ssize(rows));
  if (method == "pam") {
    const std::vector<PamResult> fits = classic_pam(submatrix(distance_matrix, rows), max_k);
    for (int k = 2; k <= max_k; ++k) std::ranges::copy(fits[k - 2].labels, labels.row(k - 2).begin());
  } else {
    const Dendrogram tree = agglomerate_stepwise(distance_matrix, rows, named(kNamedUpdates, method, "linkage").update);
    for (int k = 2; k <= max_k; ++k) std::ranges::copy(tree.cut(k).labels(), labels.row(k - 2).begin());
  }
  return labels;
}

}  // namespace

std::vector<LabelsByK> cluster_subsamples(const Table& table, std::string_view distance,
                                          std::span<const GivenSubsample> subsamples, std::string_view method,
                                          int max_k) {
  Index max_rows = 0;
  bool any_has_all_features = false;
  for (const GivenSubsample& subsample : subsamples) {
    if (max_k < 2 || max_k > std::ssize(subsample.rows)) {
      throw InputError("too_few_rows", message("cannot form from 2 to {} clusters in a subsample of {}", max_k,
                                               count_of(std::ssize(subsample.rows), "object")));
    }
    max_rows = std::max(max_rows, std::ssize(subsample.rows));
    any_has_all_features = any_has_all_features || subsample.features.empty();
  }
  Metric metric;
  std::shared_ptr<const Matrix<double>> whole;
  if (table.dissimilarities.empty()) {
    metric = Metric{std::string(distance)}.fitted(table);
    if (any_has_all_features) whole = std::make_shared<const Matrix<double>>(Distances(metric, {table}).matrix());
  } else {
    whole = table.dissimilarities.front().square;
  }

  const MemoryScope threads =
      MemoryScope::for_jobs(sizeof(double) * static_cast<double>(max_rows * ((2 * max_rows) + table.features())));
  std::vector<LabelsByK> labels(subsamples.size());
  parallel_for("subsamples", std::ssize(subsamples), [&](Index job) {
    const auto& [rows, features] = subsamples[job];
    if (features.empty() || !table.dissimilarities.empty()) {
      labels[job] = cluster_for_each_k(*whole, rows, method, max_k);
    } else {
      const Matrix<double> own = Distances(metric.restricted(features), {table, rows}).matrix();
      labels[job] = cluster_for_each_k(own, iota(own.rows()), method, max_k);
    }
  });
  return labels;
}

LabelsByK kmeans_from_starts(const Matrix<double>& points, std::span<const std::vector<Index>> starts) {
  constexpr int kRoundsInR = 10;
  LabelsByK labels(std::ssize(starts), points.rows());
  parallel_for(labels.rows(), [&](Index job) {
    const Index run = labels.rows() - 1 - job;  // The greatest k takes longest, so it goes first.
    std::ranges::copy(hartigan_wong(points, starts[run], kRoundsInR), labels.row(run).begin());
  });
  return labels;
}

Matrix<double> consensus_matrix(Index objects, std::span<const GivenSubsample> subsamples,
                                std::span<const LabelsByK> labels, int k) {
  std::vector<Labeling> members;
  members.reserve(subsamples.size());
  std::vector<char> is_drawn(objects);
  for (std::size_t s = 0; s < subsamples.size(); ++s) {
    std::vector<Label> of_all(objects, kNoLabel);
    for (Index i = 0; const Index row : subsamples[s].rows) {
      of_all[row] = labels[s](k - 2, i++);
      is_drawn[row] = 1;
    }
    members.emplace_back(of_all);
  }
  Matrix<double> consensus = Coassociation(Ensemble(std::move(members))).dense();
  for (Index i = 0; i < objects; ++i) consensus(i, i) = is_drawn[i];
  return consensus;
}

}  // namespace coterie
