// Quadratic mutual information (Topchy, Jain and Punch 2003). Its greatest sum over the members is the least
// within-cluster sum of squares of H, so this is k-means on H's centred columns, kept sparse. A missing label's
// block stands at the mean, which is 0 once centred.

#include <algorithm>

#include "coterie/consensus/functions.h"
#include "coterie/consensus/scores.h"

namespace coterie {
namespace {

/// The score of x for the centre m is 2 x·m - |m|². A member's block of x is e_a - p, with p its clusters' shares.
Scores nearness_to_centres(const Ensemble& ensemble, const SufficientStatistics& statistics) {
  Scores scores(statistics.overlaps.rows(), statistics.k());
  Index first = 0;
  for (const Labeling& member : ensemble) {
    const std::vector<double> labelled = statistics.sizes_within(first, member.k());
    std::vector<double> at_mean(statistics.k());
    for (Index a = 0; a < member.k(); ++a) {
      const double share = static_cast<double>(member.cluster_sizes()[a]) / static_cast<double>(member.labelled());
      for (Index c = 0; c < statistics.k(); ++c) {
        const double centre =
            (statistics.overlaps(first + a, c) - (labelled[c] * share)) / std::max(1.0, statistics.sizes[c]);
        scores.by_cluster(first + a, c) = 2 * centre;
        scores.bias[c] -= centre * centre;
        at_mean[c] += 2 * centre * share;
      }
    }
    for (Index a = first; a < first + member.k(); ++a) {
      for (Index c = 0; c < statistics.k(); ++c) scores.by_cluster(a, c) -= at_mean[c];
    }
    first += member.k();
  }
  return scores;
}

}  // namespace

Consensus qmi_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks& remarks) {
  return by_em(ensemble, {nearness_to_centres, take_the_highest}, options, remarks);
}

}  // namespace coterie
