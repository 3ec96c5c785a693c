#include "coterie/methods/auto/automatic_audition.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/validate/agreement.h"

namespace coterie {
namespace {

// The weights of the score, fitted to labelled sets; docs/default.md says which.
constexpr double kCutWeight = -9;
constexpr double kSmallestWeight = 6.5;
constexpr double kScatterWeight = 12;
constexpr double kMixtureWeight = 15;
constexpr double kLoyaltyWeight = 100;
constexpr double kTooSmall = -1e4;

/// The adjusted Rand index between trials, on a few of the objects.
class Agreements {
 public:
  Agreements(const std::vector<Trial>& trials, int k, Index objects) : excerpts_(trials.size()), k_(k) {
    const std::vector<Index> rows = Random(0).sample(objects, std::max(500, 10 * k));
    for (std::size_t t = 0; t < trials.size(); ++t) {
      if (!trials[t].serves(k)) continue;
      for (const Index i : rows) excerpts_[t].push_back(trials[t].labels(k)[i]);
    }
  }

  [[nodiscard]] double between(Index a, Index b) const {
    return adjusted_rand(Contingency(excerpts_[a], k_, excerpts_[b], k_));
  }

  /// The mean with the first few of these judges, itself left out.
  [[nodiscard]] double with(std::span<const Index> judges, Index trial) const {
    constexpr std::size_t kAmple = 36;
    double sum = 0;
    double count = 0;
    for (const Index judge : judges.first(std::min(kAmple, judges.size()))) {
      if (judge == trial) continue;
      sum += between(trial, judge);
      ++count;
    }
    return sum / std::max(1.0, count);
  }

 private:
  std::vector<std::vector<Label>> excerpts_;
  int k_;
};

/// A partition should cut few links between neighbours, and not by splitting off a handful of objects. Any split
/// into compact parts cuts fairly few, so a low cut says more of a partition that leaves much scatter.
double score_alone(const Survey& survey, const std::vector<Label>& labels, int k, double least_size) {
  std::vector<double> sizes(k);
  for (const Label label : labels) ++sizes[label];
  const double smallest = *std::ranges::min_element(sizes);
  return (kCutWeight * survey.log_cut(labels, k)) + (kSmallestWeight * std::log1p(smallest)) +
         (kScatterWeight * std::log(survey.scatter(labels, k))) + (smallest < least_size ? kTooSmall : 0);
}

void sort_by_score(std::vector<Entrant>& entrants) {
  std::ranges::stable_sort(entrants, std::greater(), &Entrant::score);
}

/// Rewards agreement with the leaders. Good partitions that contradict each other would make a poor consensus;
/// allies differ only at the borders, which is what confidence should measure.
void rally(std::vector<Entrant>& ranked, const Agreements& agreements) {
  constexpr Index kLeaders = 6;
  const std::vector<Entrant> leaders(ranked.begin(), ranked.begin() + std::min(kLeaders, std::ssize(ranked)));
  const auto weight = [&](const Entrant& leader) { return std::exp(leader.score - leaders[0].score); };
  double total = 0;
  for (const Entrant& leader : leaders) total += weight(leader);
  for (Entrant& entrant : ranked) {
    for (const Entrant& leader : leaders) {
      entrant.score += kLoyaltyWeight * weight(leader) / total * agreements.between(entrant.trial, leader.trial);
    }
  }
  sort_by_score(ranked);
}

}  // namespace

std::vector<Entrant> rank_trials(const Survey& survey, const std::vector<Trial>& trials, int k, double least_size) {
  const auto is_mixture = [&](Index t) { return trials[t].base == "gaussian"; };
  std::vector<Index> serving = iota(std::ssize(trials));
  std::erase_if(serving, [&](Index t) { return !trials[t].serves(k); });
  std::vector<Index> mixtures;
  std::ranges::copy_if(serving, std::back_inserter(mixtures), is_mixture);

  const Agreements agreements(trials, k, survey.sample().size());
  std::vector<Entrant> entrants(serving.size());
  parallel_for(std::ssize(serving), [&](Index e) {
    const Index t = serving[e];
    // Mixtures do not aim at a low cut, as the graph methods do. Their credit is that others find the same groups.
    const double credit = is_mixture(t) ? kMixtureWeight * agreements.with(mixtures, t) : 0;
    entrants[e] = {t, score_alone(survey, trials[t].labels(k), k, least_size) + credit, agreements.with(serving, t)};
  });
  sort_by_score(entrants);
  rally(entrants, agreements);
  return entrants;
}

std::vector<Entrant> share_seats(const std::vector<Entrant>& ranked, Index seats) {
  constexpr double kDecay = 2.2;
  std::vector<double> bounds(ranked.size());
  for (std::size_t e = 0; e < ranked.size(); ++e)
    bounds[e] = std::exp(-kDecay * static_cast<double>(e) / static_cast<double>(seats));
  std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
  std::vector<Entrant> seated;
  for (Index seat = 0; seat < seats && !ranked.empty(); ++seat) {
    const double point = bounds.back() * (static_cast<double>(seat) + 0.5) / static_cast<double>(seats);
    seated.push_back(ranked[std::ranges::lower_bound(bounds, point) - bounds.begin()]);
  }
  return seated;
}

}  // namespace coterie
