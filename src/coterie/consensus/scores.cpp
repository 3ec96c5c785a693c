#include "coterie/consensus/scores.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <optional>

#include "coterie/kernels/panels.h"

namespace coterie {
namespace {

void add_to(std::span<double> sums, std::span<const double> terms) {
  for (std::size_t c = 0; c < sums.size(); ++c) sums[c] += terms[c];
}

/// How many members put each object with this one.
std::vector<std::uint16_t> times_together(const Ensemble& ensemble, Index object) {
  std::vector<std::uint16_t> together(ensemble.objects());
  for (const Labeling& member : ensemble) {
    member.visit([&](auto labels) {
      const auto own = labels[object];
      if (Labeling::is_missing(own)) return;
      std::transform(labels.begin(), labels.end(), together.begin(), together.begin(),
                     [own](auto label, std::uint16_t count) { return count + (label == own ? 1 : 0); });
    });
  }
  return together;
}

}  // namespace

SufficientStatistics::SufficientStatistics(const Ensemble& ensemble, const Partition& partition, int k) : sizes(k) {
  const Matrix<double> shared = Membership(ensemble).overlaps(partition);
  overlaps = Panel<double>(shared.rows(), k);
  for (Index a = 0; a < shared.rows(); ++a) std::ranges::copy(shared.row(a), overlaps.row(a));
  std::ranges::copy(partition.cluster_sizes(), sizes.begin());
}

std::vector<double> SufficientStatistics::sizes_within(Index first_cluster, Index count) const {
  std::vector<double> sums(k());
  for (Index a = first_cluster; a < first_cluster + count; ++a) add_to(sums, {overlaps.row(a), sums.size()});
  return sums;
}

double take_the_highest(std::span<double> scores) {
  const auto highest = std::ranges::max_element(scores);
  const double score = *highest;
  std::ranges::fill(scores, 0.0);
  *highest = 1;
  return score;
}

SufficientStatistics run_e_step(const Ensemble& ensemble, const Scores& scores, EStep* e_step) {
  const Membership membership(ensemble);
  const Index run = membership.run_length();
  const Index k = std::ssize(scores.bias);
  std::vector<SufficientStatistics> by_block((ensemble.objects() + run - 1) / run);
  parallel_blocks(ensemble.objects(), run, [&](Index begin, Index end) {
    SufficientStatistics statistics(membership.clusters(), k);
    Panel<double> rows(std::min(Membership::kBlock, end - begin), k);
    for (Index first = begin; first < end; first += Membership::kBlock) {
      const Index count = std::min(Membership::kBlock, end - first);
      membership.gather(scores.by_cluster, first, count, rows);
      for (Index i = 0; i < count; ++i) {
        const std::span row(rows.row(i), k);
        add_to(row, scores.bias);
        statistics.objective += e_step(row);
        add_to(statistics.sizes, row);
      }
      membership.scatter(rows, first, count, statistics.overlaps);
    }
    by_block[begin / run] = std::move(statistics);
  });
  SufficientStatistics& total = by_block.front();
  total.objective += scores.offset;
  for (const SufficientStatistics& statistics : std::span(by_block).subspan(1)) {
    kernels::combine_panels(1, total.overlaps, 1, statistics.overlaps, 0, statistics.overlaps);
    add_to(total.sizes, statistics.sizes);
    total.objective += statistics.objective;
  }
  return std::move(total);
}

Partition highest_scores(const Ensemble& ensemble, const Scores& scores) {
  std::vector<Label> labels(ensemble.objects());
  Membership(ensemble).for_each_product(scores.by_cluster, [&](Index i, std::span<double> row) {
    add_to(row, scores.bias);
    labels[i] = static_cast<Label>(std::ranges::max_element(row) - row.begin());
  });
  return Partition(std::move(labels));
}

Fitted converge(const Ensemble& ensemble, const EmSteps& steps, const SufficientStatistics& start) {
  const auto round_from = [&](const SufficientStatistics& statistics) {
    Fitted next{.scores = steps.fit(ensemble, statistics)};
    next.statistics = run_e_step(ensemble, next.scores, steps.e_step);
    return next;
  };
  Fitted fitted = round_from(start);
  for (int round = 1; round < steps.max_rounds; ++round) {
    check_cancelled();
    const double before = fitted.statistics.objective;
    fitted = round_from(fitted.statistics);
    if (fitted.statistics.objective - before <= 1e-8 * std::abs(before)) break;
  }
  return fitted;
}

Partition around_seeds(const Ensemble& ensemble, int k, Random& random) {
  const Index n = ensemble.objects();
  std::vector<Label> labels(n, kNoLabel);
  std::vector<double> nearness(n);
  std::vector<double> chances(n, 1.0);
  for (Label c = 0; c < k && std::ranges::max(chances) > 0; ++c) {
    const Index seed = random.weighted(chances);
    const std::vector<std::uint16_t> together = times_together(ensemble, seed);
    for (Index i = 0; i < n; ++i) {
      const double share = static_cast<double>(together[i]) / together[seed];
      if (share <= nearness[i]) continue;
      nearness[i] = share;
      chances[i] = (1 - share) * (1 - share);
      labels[i] = c;
    }
  }
  return Partition(std::move(labels));
}

Fitted best_of(int starts, const Random& random, const std::function<Fitted(Random&)>& attempt) {
  std::optional<Fitted> best;
  Index best_start = 0;
  std::mutex mutex;
  parallel_for(starts, [&](Index start) {
    Random stream = random.branch("start", start);
    Fitted fitted = attempt(stream);
    const std::lock_guard lock(mutex);
    if (best && std::pair(fitted.statistics.objective, -start) < std::pair(best->statistics.objective, -best_start))
      return;
    best = std::move(fitted);
    best_start = start;
  });
  return std::move(*best);
}

Fitted carry_over(Fitted fitted, const Sample& sample, const Ensemble& whole, EmSteps steps) {
  if (sample.is_whole()) return fitted;
  steps.max_rounds = 2;
  return converge(whole, steps, run_e_step(whole, fitted.scores, steps.e_step));
}

Consensus by_em(const Ensemble& ensemble, const EmSteps& steps, const ConsensusOptions& options, Remarks& remarks) {
  const Sample sample(ensemble, options.k.most, options.random);
  sample.disclose(remarks);
  return for_each_k(options, [&](int k, Random random) {
    Fitted best = best_of(options.restarts, random, [&](Random& stream) {
      return converge(sample.ensemble, steps,
                      SufficientStatistics(sample.ensemble, around_seeds(sample.ensemble, k, stream), k));
    });
    return highest_scores(ensemble, carry_over(std::move(best), sample, ensemble, steps).scores);
  });
}

}  // namespace coterie
