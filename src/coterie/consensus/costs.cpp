#include "coterie/consensus/costs.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "coterie/consensus/affinity.h"
#include "coterie/consensus/graphs.h"
#include "coterie/consensus/sample.h"

namespace coterie {
namespace {

constexpr double kDouble = sizeof(double);
constexpr double kFloat = sizeof(float);

/// Beyond this many objects, the functions that read a whole matrix again and again spend time before memory.
constexpr Index kMaxObjectsForPasses = 5000;

double pairs_of(const ConsensusSize& size) { return size.objects * size.objects; }
double labels_of(const ConsensusSize& size) { return size.objects * size.members; }

/// The rows of a Panel come in eights.
double padded(double columns) { return 8 * std::ceil(columns / 8); }

/// A sum over the objects keeps a table for each run of them.
double runs_of(const ConsensusSize& size) { return std::min(32.0, std::ceil(size.objects / (4 * Membership::kBlock))); }

double block_of(const ConsensusSize& size) { return std::min<double>(size.objects, Membership::kBlock); }

ConsensusSize sampled(const ConsensusSize& size) {
  const double count =
      1.125 * static_cast<double>(Sample::size_for(static_cast<Index>(size.clusters), static_cast<Index>(size.k)));
  return size.on(static_cast<Index>(std::min(size.objects, count)));
}

/// A Coassociation has the labels again, and a bit for each object in each of up to 64 bitmaps of each member.
double coassociation_bytes(const ConsensusSize& size) {
  return labels_of(size) * (3 + (std::min(64.0, size.clusters / size.members) / 8));
}

double counting_seconds(const ConsensusSize& size) {
  return pairs_of(size) * size.members * (size.has_missing ? 2.4e-11 : 1.2e-11);
}

/// The eigensolver has three blocks and its result, and some square matrices of their width.
double eigenvector_bytes(const ConsensusSize& size) {
  const double width = padded(size.k + std::max(4.0, size.k / 4));
  const double side = size.objects <= 2.5 * width ? size.objects : width;
  return (kDouble * size.objects * ((3 * side) + size.k)) + (6 * kDouble * side * side) +
         affinity_bytes(size.objects, size.members, size.clusters, side);
}

double embedding_bytes(const ConsensusSize& whole) {
  const ConsensusSize size = sampled(whole);
  return eigenvector_bytes(size) + (size.objects < whole.objects ? labels_of(size) : 0);
}

/// The lists of each object's clusters, from which the overlaps of the clusters are counted.
double incidence_bytes(const ConsensusSize& size) { return (5 * labels_of(size)) + (3 * kDouble * size.clusters); }

/// A K x k table for each run, and those of the last round, this round and the best start.
double em_bytes(const ConsensusSize& size) {
  return (kDouble * padded(size.k) * ((size.clusters * (runs_of(size) + 5)) + block_of(size))) +
         labels_of(sampled(size));
}

}  // namespace

ConsensusSize ConsensusSize::of(const Ensemble& ensemble, int k, int restarts) {
  ConsensusSize size{.objects = static_cast<double>(ensemble.objects()),
                     .members = static_cast<double>(ensemble.size()),
                     .has_missing = ensemble.has_missing(),
                     .k = static_cast<double>(k),
                     .restarts = static_cast<double>(restarts)};
  for (const Labeling& member : ensemble) size.clusters += member.k();
  return size;
}

ConsensusSize ConsensusSize::on(Index count) const {
  ConsensusSize fewer = *this;
  fewer.objects = static_cast<double>(count);
  fewer.clusters = std::min(clusters, fewer.objects * members);
  return fewer;
}

ConsensusCost linkage_cost(const ConsensusSize& size) {
  // At worst every distinct row keeps a row of doubles.
  return {(kDouble * pairs_of(size)) + coassociation_bytes(size), (1.2e-9 * pairs_of(size)) + counting_seconds(size),
          std::numeric_limits<Index>::max(), true};
}

ConsensusCost lwea_cost(const ConsensusSize& size) {
  ConsensusCost cost = linkage_cost(size);
  cost.bytes += incidence_bytes(sampled(size));
  cost.seconds += 6e-11 * pairs_of(size) * size.members;
  return cost;
}

ConsensusCost pam_cost(const ConsensusSize& size) {
  return {linkage_cost(size).bytes, (3e-9 * pairs_of(size) * size.restarts) + counting_seconds(size), 10'000, true};
}

ConsensusCost rows_cost(const ConsensusSize& size) {
  // The rows, their copy in tiles, and the distances between them.
  return {(3 * kDouble * pairs_of(size)) + coassociation_bytes(size), 8e-11 * pairs_of(size) * size.objects,
          kMaxObjectsForPasses, true};
}

ConsensusCost rows_kmeans_cost(const ConsensusSize& size) {
  if (size.has_missing) {
    return {(kFloat * pairs_of(size)) + (3 * kDouble * size.objects * size.k) + coassociation_bytes(size),
            1e-9 * pairs_of(size) * size.k * size.restarts, kMaxObjectsForPasses};
  }
  // All starts run side by side on a sample, and then the best runs on all the objects.
  const ConsensusSize trial = size.on(static_cast<Index>(std::min(size.objects, std::max(2048.0, 10 * size.k))));
  const auto tables = [](const ConsensusSize& part, double starts) {
    return (kFloat * padded(starts * part.k) * ((part.clusters * (runs_of(part) + 1)) + block_of(part))) +
           (16 * starts * part.objects);
  };
  return {std::max(tables(trial, size.restarts) + coassociation_bytes(trial), tables(size, 1)), 0,
          std::numeric_limits<Index>::max()};
}

ConsensusCost cspa_cost(const ConsensusSize& size) {
  return {(kBytesPerGraphCell * pairs_of(size)) + std::max(coassociation_bytes(size), embedding_bytes(size)), 0,
          kMaxObjectsForPasses};
}

ConsensusCost hgpa_cost(const ConsensusSize& size) {
  // Every level of every start lists each label twice, and more objects only make the same nets longer.
  constexpr double kBytesPerLabel = 64;
  return {(kBytesPerLabel * labels_of(size)) + (kFloat * size.clusters * size.k) + embedding_bytes(size), 0, 20'000};
}

ConsensusCost mcla_cost(const ConsensusSize& size) {
  const ConsensusSize sample = sampled(size);
  const double cells = std::min(size.clusters * size.clusters, labels_of(sample) * size.members);
  const double scores = kDouble * padded(size.k) * (size.clusters + block_of(size));
  return {(kBytesPerGraphCell * cells) + std::max({incidence_bytes(sample), scores, embedding_bytes(size)})};
}

ConsensusCost transfer_cut_cost(const ConsensusSize& size) { return {embedding_bytes(size)}; }

ConsensusCost lwgp_cost(const ConsensusSize& size) {
  return {std::max(embedding_bytes(size), incidence_bytes(sampled(size))) + labels_of(sampled(size))};
}

ConsensusCost spectral_cost(const ConsensusSize& size) {
  if (!size.has_missing) return {eigenvector_bytes(size), 0, 50'000};
  return {eigenvector_bytes(size) + linkage_cost(size).bytes, counting_seconds(size), kMaxObjectsForPasses};
}

ConsensusCost em_cost(const ConsensusSize& size) { return {em_bytes(size)}; }

ConsensusCost vote_cost(const ConsensusSize& size) { return {std::max(em_bytes(size), embedding_bytes(size))}; }

ConsensusCost sequential_vote_cost(const ConsensusSize& size) {
  return {em_bytes(size) + (kDouble * sampled(size).objects * size.k)};
}

ConsensusCost cumulative_vote_cost(const ConsensusSize& size) {
  // The reference is the member of most entropy, which may have twice the mean number of clusters.
  const double columns = padded(std::max(size.k, 2 * size.clusters / size.members));
  return {std::max(kDouble * columns * ((3 * sampled(size).objects) + (2 * size.clusters)), embedding_bytes(size)) +
          labels_of(sampled(size))};
}

ConsensusCost genetic_cost(const ConsensusSize& size) {
  // Each partition of the population, and of the few being bred, has its labels and its overlaps with the members.
  constexpr double kPartitions = 60;
  const double each = (16 * size.objects) + (sizeof(std::int32_t) * size.clusters * size.k);
  return {em_bytes(size) + (kPartitions * each), 0, kMaxObjectsForPasses};
}

}  // namespace coterie
