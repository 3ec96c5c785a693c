#include "coterie/consensus/functions/least_squares.h"

#include "coterie/consensus/functions.h"

namespace coterie {

Fitted least_squares(const Ensemble& ensemble, int k, EStep* e_step, int starts, const Random& random) {
  return best_of(starts, random, [&](Random& stream) {
    SufficientStatistics start(ensemble, around_seeds(ensemble, k, stream), k);
    // Soft memberships stick less often but lead to fewer optima, so half the starts begin with them.
    if (stream.chance(0.5)) start = converge(ensemble, {paired_votes, share_of_votes}, start).statistics;
    return converge(ensemble, {paired_votes, e_step}, start);
  });
}

Consensus least_squares_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks& remarks) {
  const Sample sample(ensemble, options.k.most, options.random);
  sample.disclose(remarks);
  Consensus consensus = for_each_k(options, [&](int k, Random random) {
    Fitted best = carry_over(least_squares(sample.ensemble, k, majority_of_votes, options.restarts, random), sample,
                             ensemble, {paired_votes, majority_of_votes});
    return argmax_votes(ensemble, std::move(best.scores), best.statistics);
  });
  warn_of_lost_votes(ensemble, options.k, consensus);
  return consensus;
}

}  // namespace coterie
