#include "coterie/consensus/functions/mixture.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/consensus/functions.h"

namespace coterie {
namespace {

/// The M step, in logarithms.
Scores log_probabilities(const Ensemble& ensemble, const SufficientStatistics& statistics) {
  constexpr double kFloor = 1e-10;  // Added to every count, so that no label is impossible.
  Scores scores(statistics.overlaps.rows(), statistics.k());
  const double objects = std::accumulate(statistics.sizes.begin(), statistics.sizes.end(), 0.0);
  for (Index c = 0; c < statistics.k(); ++c) scores.bias[c] = std::log((statistics.sizes[c] + kFloor) / objects);
  Index first = 0;
  for (const Labeling& member : ensemble) {
    const std::vector<double> labelled = statistics.sizes_within(first, member.k());
    for (Index c = 0; c < statistics.k(); ++c) {
      const double total = labelled[c] + (kFloor * member.k());
      const double never = std::log(kFloor / total);
      for (Index a = first; a < first + member.k(); ++a) {
        const double count = statistics.overlaps(a, c);
        scores.by_cluster(a, c) = count == 0 ? never : std::log((count + kFloor) / total);
      }
    }
    first += member.k();
  }
  return scores;
}

/// The E step.
double posterior(std::span<double> logs) {
  constexpr double kNegligible = -60;
  const double highest = std::ranges::max(logs);
  double total = 0;
  for (double& value : logs) total += value = value - highest < kNegligible ? 0 : std::exp(value - highest);
  for (double& value : logs) value /= total;
  return highest + std::log(total);
}

}  // namespace

EmSteps mixture_steps() { return {log_probabilities, posterior, 200}; }

Consensus mixture_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks& remarks) {
  return by_em(ensemble, mixture_steps(), options, remarks);
}

}  // namespace coterie
