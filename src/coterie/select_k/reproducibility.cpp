#include "coterie/select_k/reproducibility.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/result/parts.h"

namespace coterie {
namespace {

// Cutting one of several clear groups in two, in any direction, still scores about 0.93.
constexpr double kReproducible = 0.95;

struct Estimate {
  double mean = std::nan("");
  double error = 0;  ///< Its standard error.
};

Estimate reproducibility_of(const Candidate& candidate) {
  if (candidate.k < 2 || candidate.partition.k() < candidate.k) return {};
  double sum = 0;
  double squares = 0;
  double count = 0;
  for (Index m = 0; m < candidate.ensemble.size(); ++m) {
    const Partition member(candidate.ensemble[m].labels());
    if (candidate.ensemble[m].labelled() < 2 || (m == 0 && member == candidate.partition)) continue;
    const double index = compare(candidate.partition, member, "adjusted_rand");
    sum += index;
    squares += index * index;
    ++count;
  }
  if (count == 0) return {};
  return {sum / count, std::sqrt(std::max(0.0, squares - (sum * sum / count))) / count};
}

/// The greater, the better a k with this score is.
double merit(int k, double score) { return score >= kReproducible ? k : score; }

/// How often each k wins when the scores are drawn again. A rerun's differ by their own errors and by these.
void record_chances(std::vector<Candidate>& candidates, const std::vector<Estimate>& estimates, Random random) {
  constexpr int kDraws = 200;
  constexpr double kErrorOfSample = 0.01;
  for (Candidate& candidate : candidates) candidate.scores["support"] = 0;
  for (int draw = 0; draw < kDraws; ++draw) {
    std::vector<double> merits;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const double score =
          estimates[i].mean + ((kErrorOfSample + (std::numbers::sqrt2 * estimates[i].error)) * random.normal());
      merits.push_back(std::isnan(score) ? -1 : merit(candidates[i].k, score));
    }
    candidates[std::ranges::max_element(merits) - merits.begin()].scores["support"] += 1.0 / kDraws;
  }
}

}  // namespace

KRanking by_reproducibility(const KChoice& choice) {
  const std::string name(kReproducibility);
  std::vector<Candidate>& candidates = choice.candidates;
  std::vector<Estimate> estimates(candidates.size());
  parallel_for(std::ssize(candidates), [&](Index i) {
    estimates[i] = reproducibility_of(candidates[i]);
    candidates[i].scores[name] = estimates[i].mean;
  });
  record_chances(candidates, estimates, Random(choice.plan.seed).branch("chances of k"));
  KRanking ranking = choice.by_highest(name);
  std::ranges::stable_sort(ranking, std::greater(),
                           [&](int k) { return merit(k, candidate_at(candidates, k).scores[name]); });
  return ranking;
}

}  // namespace coterie
