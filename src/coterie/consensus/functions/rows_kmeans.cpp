// k-means on the rows of the co-association matrix (Kuncheva et al. 2006). One start begins from random rows, as
// in Hadjitodorov and Kuncheva (2007); several begin from k-means++.
//
// With complete labels the matrix is H H' / L and is never formed. The centre of a cluster with indicator z is
// c = H w, with w = H' z / (L |z|), and row i goes to the centre of least |c|² - 2 (H H' c)_i / L. A round thus
// takes four products with H, in which the clusters of all starts are columns side by side.

#include <algorithm>
#include <limits>
#include <numeric>

#include "coterie/cluster/kmeans.h"
#include "coterie/consensus/functions.h"
#include "coterie/ensemble/coassociation.h"
#include "coterie/ensemble/distinct.h"
#include "coterie/ensemble/membership.h"

namespace coterie {
namespace {

constexpr int kMaxRounds = 100;

/// With more objects, the starts compete on this many, and the winner goes on to converge on all.
constexpr Index kTrialObjects = 2048;

/// Centres in the space of the matrix's rows, as columns.
struct Centres {
  Panel<float> pull;          ///< K x m, such that H pull is 2 C c: twice each row's product with the centre.
  std::vector<double> norms;  ///< |c|²; infinite for an empty cluster, which thus stays empty.
};

class RowSpace {
 public:
  explicit RowSpace(const Ensemble& ensemble) : ensemble_(ensemble), h_(ensemble) {}

  [[nodiscard]] Index objects() const { return h_.objects(); }

  /// `labels` has a row of k clusters for each start; the centre of cluster c of start s is column s k + c.
  [[nodiscard]] Centres centres(const Matrix<Label>& labels, int k, std::vector<Index>& sizes) const {
    const Index columns = labels.rows() * k;
    sizes.assign(columns, 0);
    for (Index s = 0; s < labels.rows(); ++s) {
      for (const Label label : labels.row(s)) sizes[(s * k) + std::max(label, 0)] += label != kNoLabel ? 1 : 0;
    }
    Panel<float> weights = sum_over_blocks(columns, [&](Index first, Index count, Panel<float>& block) {
      block.clear();
      for (Index s = 0; s < labels.rows(); ++s) {
        for (Index i = 0; i < count; ++i) {
          if (const Label label = labels(s, first + i); label != kNoLabel) block(i, (s * k) + label) = 1;
        }
      }
    });
    std::vector<float> shares(columns);
    for (Index c = 0; c < columns; ++c) {
      shares[c] = 1 / static_cast<float>(ensemble_.size() * std::max<Index>(1, sizes[c]));
    }
    for (Index a = 0; a < weights.rows(); ++a) {
      for (Index c = 0; c < columns; ++c) weights(a, c) *= shares[c];
    }
    return centres_from(weights, sizes);
  }

  /// Calls `use(object, products)` with twice each row's product with every centre.
  template <class Use>
  void for_each_row(const Centres& centres, Use use) const {
    h_.for_each_product(centres.pull, use);
  }

 private:
  /// H' V, where `fill` writes V block by block.
  template <class Fill>
  [[nodiscard]] Panel<float> sum_over_blocks(Index columns, Fill fill) const {
    const Index run = h_.run_length();
    std::vector<Panel<float>> sums((objects() + run - 1) / run);
    parallel_blocks(objects(), run, [&](Index begin, Index end) {
      Panel<float>& sum = sums[begin / run] = Panel<float>(h_.clusters(), columns);
      Panel<float> block(std::min(Membership::kBlock, end - begin), columns);
      for (Index first = begin; first < end; first += block.rows()) {
        const Index count = std::min(block.rows(), end - first);
        fill(first, count, block);
        h_.scatter(block, first, count, sum);
      }
    });
    for (std::size_t r = 1; r < sums.size(); ++r) {
      std::transform(sums[0].row(0), sums[0].row(h_.clusters()), sums[r].row(0), sums[0].row(0), std::plus());
    }
    return std::move(sums[0]);
  }

  [[nodiscard]] Centres centres_from(const Panel<float>& weights, const std::vector<Index>& sizes) const {
    const Index columns = weights.columns();
    Centres centres{sum_over_blocks(columns, [&](Index first, Index count,
                                                 Panel<float>& block) { h_.gather(weights, first, count, block); }),
                    std::vector<double>(columns)};
    // |c|² = w' H' H w.
    const float factor = 2 / static_cast<float>(ensemble_.size());
    for (Index a = 0; a < weights.rows(); ++a) {
      for (Index c = 0; c < columns; ++c) {
        centres.norms[c] += weights(a, c) * centres.pull(a, c);
        centres.pull(a, c) *= factor;
      }
    }
    for (Index c = 0; c < columns; ++c) {
      if (sizes[c] == 0) centres.norms[c] = std::numeric_limits<double>::infinity();
    }
    return centres;
  }

  const Ensemble& ensemble_;
  Membership h_;
};

/// Runs every start to convergence, dropping those that have arrived, and returns the labels of least inertia.
std::vector<Label> best_of_starts(const RowSpace& space, Matrix<Label> labels, int k) {
  std::vector<Label> best;
  double best_explained = -1;
  std::vector<Index> sizes;
  for (int round = 1; labels.rows() > 0; ++round) {
    check_cancelled();
    const Centres centres = space.centres(labels, k, sizes);
    Matrix<Label> next(labels.rows(), labels.columns());
    space.for_each_row(centres, [&](Index i, std::span<const float> products) {
      for (Index s = 0; s < next.rows(); ++s) {
        double least = std::numeric_limits<double>::infinity();
        Label nearest = 0;
        for (Label c = 0; c < k; ++c) {
          const double score = centres.norms[(s * k) + c] - products[(s * k) + c];
          nearest = score < least ? c : nearest;
          least = std::min(least, score);
        }
        next(s, i) = nearest;
      }
    });
    std::vector<Label> moving;
    for (Index s = 0; s < next.rows(); ++s) {
      const std::span<const Label> row = next.row(s);
      if (round < kMaxRounds && !std::equal(row.begin(), row.end(), labels.row(s).begin())) {
        moving.insert(moving.end(), row.begin(), row.end());
        continue;
      }
      // The inertia is a constant less this.
      double explained = 0;
      for (Index c = s * k; c < (s + 1) * k; ++c) explained += sizes[c] > 0 ? sizes[c] * centres.norms[c] : 0;
      if (explained > best_explained) best.assign(row.begin(), row.end());
      best_explained = std::max(best_explained, explained);
    }
    const Index starts = std::ssize(moving) / space.objects();
    labels = Matrix<Label>(starts, space.objects(), std::move(moving));
  }
  return best;
}

std::vector<double> squared_row_norms(const Ensemble& ensemble) {
  const Coassociation pairs(ensemble);
  Coassociation::Counts counts;
  std::vector<double> norms(ensemble.objects());
  for (Index i = 0; i < ensemble.objects(); ++i) {
    pairs.count(i, counts);
    std::uint64_t sum = 0;
    for (const std::uint32_t count : counts.together) sum += count * count;
    norms[i] = static_cast<double>(sum) / static_cast<double>(ensemble.size() * ensemble.size());
  }
  return norms;
}

/// The objects on which the starts compete.
struct Trial {
  std::vector<Index> sample;
  Ensemble ensemble;
  std::vector<Label> groups;  ///< Identical rows, which must not seed two clusters.
  std::vector<double> norms;  ///< Only for k-means++.
};

/// For each start, labels in which only the k seeds have a cluster.
Matrix<Label> draw_seeds(const Trial& trial, const RowSpace& space, int k, int starts, Random& random) {
  const Index n = space.objects();
  Matrix<Label> seeds(starts, n, kNoLabel);
  Matrix<double> chances(starts, n, std::numeric_limits<float>::max());
  std::vector<Index> sizes;
  for (Label c = 0; c < k; ++c) {
    Matrix<Label> newest(starts, n, kNoLabel);
    for (Index s = 0; s < starts; ++s) {
      const Index seed = random.weighted(chances.row(s));
      if (chances(s, seed) == 0) continue;
      seeds(s, seed) = c;
      newest(s, seed) = 0;
      for (Index i = 0; i < n; ++i) chances(s, i) = trial.groups[i] == trial.groups[seed] ? 0 : chances(s, i);
    }
    if (starts == 1 || c == k - 1) continue;
    const Centres centres = space.centres(newest, 1, sizes);
    space.for_each_row(centres, [&](Index i, std::span<const float> products) {
      for (Index s = 0; s < starts; ++s) {
        chances(s, i) = std::min(chances(s, i), std::max(1e-9, trial.norms[i] + centres.norms[s] - products[s]));
      }
    });
  }
  return seeds;
}

Consensus without_the_matrix(const Ensemble& ensemble, const ConsensusOptions& options) {
  const Index count = std::max<Index>(kTrialObjects, 10 * options.k.most);
  Trial trial{.sample = representatives(ensemble, count, options.random.branch("trial"))};
  const bool sampled = std::ssize(trial.sample) < ensemble.objects();
  trial.ensemble = sampled ? ensemble.select(trial.sample) : ensemble;
  trial.groups = distinct_rows(trial.ensemble).groups;
  if (options.restarts > 1) trial.norms = squared_row_norms(trial.ensemble);
  const RowSpace space(trial.ensemble);
  return for_each_k(options, [&](int k, Random random) {
    std::vector<Label> labels = best_of_starts(space, draw_seeds(trial, space, k, options.restarts, random), k);
    if (!sampled) return Partition(std::move(labels));
    Matrix<Label> start(1, ensemble.objects(), kNoLabel);
    for (std::size_t i = 0; i < labels.size(); ++i) start(0, trial.sample[i]) = labels[i];
    return Partition(best_of_starts(RowSpace(ensemble), std::move(start), k));
  });
}

/// With missing labels the matrix does not factor.
Consensus with_the_matrix(const Ensemble& ensemble, const ConsensusOptions& options) {
  const Coassociation pairs(ensemble);
  const Index n = ensemble.objects();
  Tiles rows(n, n);
  parallel_blocks(n, 64, [&](Index begin, Index end) {
    std::vector<double> column(n);
    for (Index j = begin; j < end; ++j) {
      pairs.row(j, column);
      const double mean = std::accumulate(column.begin(), column.end(), 0.0) / static_cast<double>(n);
      for (Index i = 0; i < n; ++i) rows(i, j) = static_cast<float>(column[i] - mean);
    }
  });
  return for_each_k(options, [&](int k, Random random) {
    return Partition(options.restarts == 1 ? lloyd(rows, random_centres(rows, k, random), kMaxRounds).labels
                                           : kmeans(rows, k, random, {options.restarts, kMaxRounds}).labels);
  });
}

}  // namespace

Consensus rows_kmeans_consensus(const Ensemble& ensemble, const ConsensusOptions& options, Remarks&) {
  return ensemble.has_missing() ? with_the_matrix(ensemble, options) : without_the_matrix(ensemble, options);
}

}  // namespace coterie
