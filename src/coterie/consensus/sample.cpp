#include "coterie/consensus/sample.h"

#include <algorithm>

#include "coterie/base/message.h"
#include "coterie/consensus/consensus.h"
#include "coterie/ensemble/distinct.h"
#include "coterie/ensemble/membership.h"

namespace coterie {
namespace {

/// Representatives may grow by an eighth to cover the clusters, so eight for each cluster is sure to suffice.
Index sample_size(const Ensemble& whole, Index k) {
  return std::max({Index{16'384}, 8 * Membership(whole).clusters(), 100 * k});
}

}  // namespace

Sample::Sample(const Ensemble& whole, int k, const Random& random)
    : rows(representatives(whole, sample_size(whole, k), random.branch("sample"))),
      ensemble(std::ssize(rows) == whole.objects() ? whole : whole.select(rows)),
      population(whole.objects()) {}

void Sample::disclose(Remarks& remarks) const {
  if (is_whole()) return;
  remarks.note(kConsensusOnSample,
               message("The consensus was worked out on {} representatives, and then applied to all {} objects.",
                       rows.size(), population));
}

}  // namespace coterie
