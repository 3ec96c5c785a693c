// Sequential voting (Dimitriadou, Weingessel and Hornik 2002): each member in turn is paired with the votes so far,
// and adds its own. The order matters, so several are drawn, and the one of least squared error is kept.

#include "coterie/consensus/functions.h"
#include "coterie/consensus/vote_accumulator.h"
#include "coterie/consensus/voting.h"

namespace coterie {
namespace {

Fitted vote_in_random_order(const Ensemble& ensemble, int k, Random& random) {
  const Membership membership(ensemble);
  std::vector<Index> order = iota(ensemble.size());
  random.shuffle(order);
  Fitted fitted{.scores = Scores(membership.clusters(), k)};
  Panel<double> overlaps(membership.clusters(), k);
  VoteAccumulator accumulator(ensemble.objects(), k);
  for (const Index l : order) {
    check_cancelled();
    const Labeling& member = ensemble[l];
    const Index first = membership.first_cluster(l);
    if (l == order.front()) {
      // With nothing to be paired with, its k largest clusters found the consensus.
      for (Index a = 0; a < member.k(); ++a) std::fill_n(overlaps.row(first + a), k, member.cluster_sizes()[a]);
    }
    accumulator.add_overlaps(member, first, overlaps);
    pair_clusters(member, first, overlaps, fitted.scores);
    accumulator.cast(member, first, fitted.scores.by_cluster);
  }
  fitted.statistics = run_e_step(ensemble, fitted.scores, share_of_votes);
  return fitted;
}

}  // namespace

Consensus sequential_vote_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks& remarks) {
  const Sample sample(ensemble, options.k.most, options.random);
  sample.disclose(remarks);
  Consensus consensus = for_each_k(options, [&](int k, Random random) {
    Fitted best = best_of(options.restarts, random,
                          [&](Random& stream) { return vote_in_random_order(sample.ensemble, k, stream); });
    return argmax_votes(ensemble, std::move(best.scores), best.statistics);
  });
  warn_of_lost_votes(ensemble, options.k, consensus);
  return consensus;
}

}  // namespace coterie
