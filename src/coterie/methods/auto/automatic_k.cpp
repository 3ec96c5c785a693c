// The rule `auto` for k. A good k is one after which the gaps run out: all its clusters are well apart, and any
// finer partition has to cut through something dense. And it is one on which unlike clusterers agree.

#include <algorithm>
#include <cmath>

#include "coterie/base/text.h"
#include "coterie/ensemble/member.h"
#include "coterie/methods/auto/automatic.h"
#include "coterie/methods/auto/automatic_survey.h"

namespace coterie {
namespace {

// Fitted to labelled sets; docs/default.md says which.
constexpr double kAgreementWeight = 4;
constexpr double kSizeWeight = 0.5;
constexpr double kHalvingPenalty = 0.55;  ///< Two halves are easy to agree on, whatever the table.

/// A border through a dense region. It stands for the partitions beyond the range.
constexpr double kDenseBorder = 0.02;

/// The mean agreement of the members with the other trials. Only objects
/// in clusters of three or more count, since all clusterers agree on the nearest pairs.
double agreement(const Candidate& candidate) {
  double sum = 0;
  for (const Labeling& labeling : candidate.ensemble) sum += labeling.member()->evidence.at(kAgreement);
  Index counted = 0;
  for (const Index size : candidate.partition.cluster_sizes()) counted += size >= 3 ? size : 0;
  return sum * static_cast<double>(counted) /
         static_cast<double>(candidate.ensemble.size() * candidate.partition.size());
}

}  // namespace

KRanking rank_k_by_borders(const KChoice& choice, bool with_agreement) {
  const Survey survey(choice.plan, *choice.objects, false);
  std::optional<double> cleanest_finer;
  for (auto candidate = choice.candidates.rbegin(); candidate != choice.candidates.rend(); ++candidate) {
    const int k = candidate->k;
    double& score = candidate->scores["auto"] = std::nan("");
    if (k < 2 || candidate->partition.k() != k) continue;
    const double border = survey.log_densest_border(candidate->partition.labels(), k);
    const double finer = cleanest_finer.value_or(std::max(border, std::log(kDenseBorder)));
    cleanest_finer = std::min(border, cleanest_finer.value_or(border));
    score = finer - border - (kSizeWeight * std::log(k)) - (k == 2 ? kHalvingPenalty : 0);
    if (with_agreement) score += kAgreementWeight * agreement(*candidate);
  }
  return choice.by_highest("auto");
}

}  // namespace coterie
