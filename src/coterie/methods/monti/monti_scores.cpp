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
  double area_before = 0;
  for (Candidate& candidate : candidates) {
    report_progress("stability", candidate.k - candidates.front().k, std::ssize(candidates));
    const ConsensusSpread spread =
        consensus_spread(sample.empty() ? candidate.ensemble : candidate.ensemble.select(sample));
    const double area = spread.area();
    const double delta = candidate.k <= 2 || area_before == 0 ? area : (area - area_before) / area_before;
    candidate.scores = {{"area", area}, {"delta-area", delta}, {"pac", spread.pac()}, {"entropy", spread.entropy}};
    if (candidate.stability) candidate.stability->cdf = spread.cdf;
    area_before = area;
  }
  if (candidates.front().k < plan.k.least) candidates.erase(candidates.begin());
}

}  // namespace coterie
