#include "coterie/methods/monti/monti_scores.h"

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/methods/monti/monti.h"

namespace coterie {

std::vector<Candidate> candidates_by_k(const Plan& plan, const Ensemble& members) {
  const KRange ks = monti_ks(plan);
  const int count = ks.most - ks.least + 1;
  if (members.size() % count != 0) {
    throw InputError("wrong_number_of_members",
                     message("{} needs {} from each subsample, one for each k from {} to {}, but there are {} in all",
                             option("preset", "monti"), count_of(count, "member"), ks.least, ks.most, members.size()));
  }
  std::vector<Candidate> candidates;
  for (int k = ks.least; k <= ks.most; ++k) {
    std::vector<Labeling> own;
    for (Index l = k - ks.least; l < members.size(); l += count) own.push_back(members[l]);
    candidates.push_back({.k = k, .ensemble = Ensemble(std::move(own))});
  }
  return candidates;
}

void score_consensus(std::vector<Candidate>& candidates, const Plan& plan, Remarks& remarks) {
  std::vector<Index> sample;
  if (const Index objects = candidates.front().ensemble.objects(); objects > kMaxObjectsForMonti) {
    sample = Random(plan.seed).branch("pairs").sample(objects, kMaxObjectsForMonti / 2);
    remarks.note("stability_on_sample",
                 message("The CDF, area, PAC and entropy count the pairs in a sample of {} objects.", sample.size()));
  }
  std::vector<ConsensusSpread> spreads(candidates.size());
  const auto measure = [&](Index i) {
    spreads[i] = consensus_spread(sample.empty() ? candidates[i].ensemble : candidates[i].ensemble.select(sample));
  };
  // The pairs of a few objects are too few to share out, so the threads take a k each.
  constexpr Index kMaxObjectsForOneThread = 2048;
  if (candidates.front().ensemble.objects() <= kMaxObjectsForOneThread) {
    parallel_for("stability", std::ssize(candidates), measure);
  } else {
    for (Index i = 0; i < std::ssize(candidates); ++i) {
      report_progress("stability", i, std::ssize(candidates));
      measure(i);
    }
  }
  double area_before = 0;
  for (Candidate& candidate : candidates) {
    const ConsensusSpread& spread = spreads[candidate.k - candidates.front().k];
    const double area = spread.area();
    const double delta = candidate.k <= 2 || area_before == 0 ? area : (area - area_before) / area_before;
    candidate.scores = {{"area", area}, {"delta-area", delta}, {"pac", spread.pac()}, {"entropy", spread.entropy}};
    if (candidate.stability) candidate.stability->cdf = spread.cdf;
    area_before = area;
  }
  if (candidates.front().k < plan.k.least) candidates.erase(candidates.begin());
}

}  // namespace coterie
