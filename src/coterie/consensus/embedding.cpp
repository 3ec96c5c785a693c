#include "coterie/consensus/embedding.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/consensus/affinity.h"
#include "coterie/consensus/incidence.h"
#include "coterie/numeric/leading.h"

namespace coterie {
namespace {

/// Z Z', for Z = diag(r)^-1/2 B diag(c)^-1/2.
Affinity normalised_affinity(const Ensemble& ensemble, const Membership& membership, std::vector<double> weights) {
  std::vector<double> by_object = sum_over_clusters(membership, weights);
  for (double& sum : by_object) sum = sum > 0 ? 1 / std::sqrt(sum) : 0;
  const std::vector<double> sizes = cluster_sizes(ensemble);
  for (std::size_t a = 0; a < sizes.size(); ++a) weights[a] /= sizes[a];
  return {membership, std::move(by_object), std::move(weights)};
}

}  // namespace

Tiles unit_rows(const Panel<float>& rows, Index count, int dimensions) {
  Tiles points(count, dimensions);
  for (Index i = 0; i < count; ++i) {
    const std::span<const float> row(rows.row(i), dimensions);
    double square = 0;
    for (const double x : row) square += x * x;
    const double scale = square > 0 ? 1 / std::sqrt(square) : 0;
    for (int d = 0; d < dimensions; ++d) points(i, d) = static_cast<float>(row[d] * scale);
  }
  return points;
}

BipartiteEmbedding::BipartiteEmbedding(const Ensemble& ensemble, int dimensions, const Random& random,
                                       std::span<const double> weights)
    : ensemble_(ensemble), sample_(ensemble, dimensions, random), singular_values_(dimensions) {
  const Ensemble& sampled = sample_.ensemble;
  const Membership membership(sampled);
  Affinity affinity = normalised_affinity(
      sampled, membership,
      weights.empty() ? std::vector(membership.clusters(), 1.0) : std::vector(weights.begin(), weights.end()));
  const auto times = [&](const Panel<double>& x, Panel<double>& product) { affinity.times(x, product); };
  const Eigenpairs pairs =
      leading_eigenpairs({sampled.objects(), times, 0, 1}, dimensions, {.tolerance = 1e-5, .max_products = 200});

  // Z Z' u = s² u, so the row sums of this table over an object's clusters, divided by s, are its s u.
  const Panel<double>& table = affinity.to_clusters(to_panel<double>(pairs.vectors));
  by_cluster_ = Panel<float>(membership.clusters(), dimensions);
  constexpr double kZero = 1e-8;
  for (Index d = 0; d < std::ssize(pairs.values) && pairs.values[d] > kZero; ++d) {
    singular_values_[d] = std::sqrt(pairs.values[d]);
    for (Index a = 0; a < membership.clusters(); ++a) {
      by_cluster_(a, d) = static_cast<float>(table(a, d) / singular_values_[d]);
    }
  }
  by_sampled_object_ = Panel<float>(sampled.objects(), dimensions);
  membership.gather(by_cluster_, 0, sampled.objects(), by_sampled_object_);
}

Tiles BipartiteEmbedding::points(int dimensions) const {
  return unit_rows(by_sampled_object_, by_sampled_object_.rows(), dimensions);
}

std::vector<Label> BipartiteEmbedding::nearest(const Matrix<float>& centres) const {
  const Membership membership(ensemble_);
  std::vector<Label> labels(ensemble_.objects());
  parallel_blocks(ensemble_.objects(), 2 * Membership::kBlock, [&](Index begin, Index end) {
    Panel<float> rows(end - begin, by_cluster_.columns());
    membership.gather(by_cluster_, begin, end - begin, rows);
    const Tiles points = unit_rows(rows, end - begin, static_cast<int>(centres.columns()));
    std::ranges::copy(nearest_centres(points, centres), labels.begin() + begin);
  });
  return labels;
}

Partition BipartiteEmbedding::cut(int k, int restarts, const Random& random) const {
  KmeansResult fit = kmeans(points(k), k, random, {.starts = restarts});
  return Partition(sample_.is_whole() ? std::move(fit.labels) : nearest(fit.centres));
}

Consensus transfer_cut(const Ensemble& ensemble, std::span<const double> weights, const ConsensusOptions& options,
                       Remarks& remarks) {
  const BipartiteEmbedding embedding(ensemble, options.k.most, options.random, weights);
  embedding.sample().disclose(remarks);
  Consensus consensus =
      for_each_k(options, [&](int k, Random random) { return embedding.cut(k, options.restarts, random); });
  warn_of_unlinked_groups(embedding.sample().ensemble, options.k, consensus);
  return consensus;
}

void warn_of_unlinked_groups(const Ensemble& ensemble, KRange range, Consensus& consensus) {
  const Index groups = unlinked_groups(ensemble);
  for (int k = std::max(2, range.least); k <= range.most && k < groups; ++k) {
    consensus.remarks[k].warn("unlinked_groups",
                              message("The objects fall into {} groups that no member links, so which of them share "
                                      "one of the {} clusters is arbitrary; consider {}.",
                                      groups, k, option("k", groups)));
  }
}

}  // namespace coterie
