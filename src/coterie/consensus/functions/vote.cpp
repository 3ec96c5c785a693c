// Voting against a fixed reference (Dudoit and Fridlyand 2003). The reference is the member of highest ANMI among
// those with k clusters.

#include <optional>

#include "coterie/base/message.h"
#include "coterie/consensus/embedding.h"
#include "coterie/consensus/functions.h"
#include "coterie/consensus/voting.h"
#include "coterie/validate/anmi.h"

namespace coterie {
namespace {

std::optional<Partition> most_typical_member(const Ensemble& ensemble, int k) {
  std::vector<double> scores(ensemble.size(), -1);
  parallel_for(ensemble.size(), [&](Index l) {
    if (ensemble[l].k() == k) scores[l] = anmi(ensemble, Partition(ensemble[l].labels()));
  });
  const auto best = std::ranges::max_element(scores);
  if (*best < 0) return std::nullopt;
  return Partition(ensemble[best - scores.begin()].labels());
}

/// Objects that the reference leaves out go where their clusters overlap it most, so that every member can be paired.
Partition completed(const Ensemble& ensemble, const Partition& reference) {
  std::vector<Label> labels = reference.labels();
  const Matrix<double> overlaps = Membership(ensemble).overlaps(reference);
  Membership(ensemble).for_each_product(to_panel<double>(overlaps), [&](Index i, std::span<double> sums) {
    for (Label c = 0; c < reference.k(); ++c) sums[c] /= static_cast<double>(reference.cluster_sizes()[c]);
    if (labels[i] == kNoLabel) labels[i] = static_cast<Label>(std::ranges::max_element(sums) - sums.begin());
  });
  return Partition(std::move(labels));
}

}  // namespace

Consensus vote_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks& remarks) {
  const Sample sample(ensemble, options.k.most, options.random);
  sample.disclose(remarks);
  Consensus consensus = for_each_k(options, [&](int k, Random random, Remarks& own) {
    std::optional<Partition> reference = most_typical_member(sample.ensemble, k);
    if (!reference) {
      own.note("no_reference_member", message("No member has {}, so the votes were matched to the consensus of hbgf.",
                                              count_of(k, "cluster")));
      reference = BipartiteEmbedding(sample.ensemble, k, random).cut(k, options.restarts, random);
    }
    const SufficientStatistics statistics(sample.ensemble, completed(sample.ensemble, *reference), reference->k());
    return argmax_votes(ensemble, paired_votes(ensemble, statistics), statistics);
  });
  warn_of_lost_votes(ensemble, options.k, consensus);
  return consensus;
}

}  // namespace coterie
