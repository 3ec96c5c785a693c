#include "coterie/cluster/kmeans.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>

#include "coterie/base/parallel.h"
#include "coterie/cluster/shortlists.h"
#include "coterie/kernels/centres.h"

namespace coterie {
namespace {

/// Below this many multiplications a step is too short to be worth a thread or a look at the clock.
constexpr Index kWorthAThread = 1 << 20;

float half_norm(std::span<const float> centre) {
  float sum = 0;
  for (const float x : centre) sum += x * x;
  return sum / 2;
}

std::vector<float> half_norms(const Matrix<float>& centres) {
  std::vector<float> norms(centres.rows());
  for (Index c = 0; c < centres.rows(); ++c) norms[c] = half_norm(centres.row(c));
  return norms;
}

bool same_object(const Tiles& data, Index a, Index b) {
  for (Index f = 0; f < data.features(); ++f) {
    if (data(a, f) != data(b, f)) return false;
  }
  return true;
}

/// Each object's squared distance to the nearest centre so far, with their sums. The lanes past the objects hold 0.
struct Coverage {
  std::vector<float> distances;
  std::vector<double> tile_sums;
  double total = 0;

  explicit Coverage(const Tiles& data) : distances(data.lanes()), tile_sums(data.tiles()) {
    std::fill_n(distances.begin(), data.objects(), std::numeric_limits<float>::infinity());
  }

  void set_to_adding(const Coverage& before, const Tiles& data, Index centre) {
    kernels::squared_distances(data, data.rows({&centre, 1}).values().data(), distances.data());
    set_to_nearer(before, distances.data());
  }

  void set_to_nearer(const Coverage& before, const float* to_centre) {
    kernels::keep_nearer(before.distances, to_centre, distances.data(), tile_sums.data());
    total = std::accumulate(tile_sums.begin(), tile_sums.end(), 0.0);
  }

  /// An object, with a chance in proportion to its distance: first its tile, and then its lane.
  Index draw(Random& random) const {
    double remaining = random.uniform() * total;
    const auto reached = [&](const auto* weights, Index count) {
      Index last = 0;
      for (Index i = 0; i < count; ++i) {
        if (weights[i] > 0) last = i;
        if (remaining < weights[i]) break;
        remaining -= weights[i];
      }
      return last;
    };
    const Index first = reached(tile_sums.data(), std::ssize(tile_sums)) * Tiles::kWidth;
    return first + reached(&distances[first], Tiles::kWidth);
  }
};

/// Decides when a long run of Lloyd's algorithm makes shortlists, renews them, or gives them up. Making them costs
/// about three plain rounds.
class ShortlistSchedule {
 public:
  ShortlistSchedule(const Tiles& data, Index k, int max_rounds)
      : data_(data), max_rounds_(max_rounds), may_pay_(k >= kMinClusters && data.objects() >= kMinObjectsEach * k) {}

  /// Those for the round that `fit` is in, or null. `moved` objects changed cluster in the round before.
  Shortlists* for_round(const KmeansResult& fit, std::span<const float> norms, Index moved) {
    if (lists_ && fit.rounds == made_in_ + 1) {
      first_share_ = lists_->share_compared();
      may_pay_ = first_share_ < kMaxShare;
      if (!may_pay_) lists_.reset();
    }
    // While many objects move, many rounds are still to come.
    const bool is_far_from_done = max_rounds_ - fit.rounds >= kMinRoundsLeft && 400 * moved > data_.objects();
    const bool is_due =
        fit.rounds >= made_in_ + kMinRoundsBetween && (!lists_ || lists_->share_compared() > first_share_ + kWear);
    if (may_pay_ && is_far_from_done && is_due) {
      lists_.emplace(data_, fit.labels, fit.centres, norms);
      made_in_ = fit.rounds;
    }
    return lists_ ? &*lists_ : nullptr;
  }

 private:
  static constexpr Index kMinClusters = 6;
  static constexpr Index kMinObjectsEach = 256;
  static constexpr int kMinRoundsBetween = 6;
  static constexpr int kMinRoundsLeft = 20;
  static constexpr double kMaxShare = 0.6;
  static constexpr double kWear = 0.2;

  const Tiles& data_;
  int max_rounds_;
  bool may_pay_;
  int made_in_ = 0;
  double first_share_ = 0;
  std::optional<Shortlists> lists_;
};

}  // namespace

KmeansResult lloyd(const Tiles& data, Matrix<float> centres, int max_rounds) {
  const Index k = centres.rows();
  const bool slow = data.objects() * data.features() * k > kWorthAThread;
  KmeansResult fit{.labels = std::vector<Label>(data.lanes(), kNoLabel), .centres = std::move(centres)};
  Matrix<double> sums(k, data.features());
  std::vector<Index> sizes(k);
  std::vector<float> norms = half_norms(fit.centres);
  ShortlistSchedule schedule(data, k, max_rounds);
  Index moved = 0;
  while (fit.rounds < max_rounds && !fit.converged) {
    if (slow) check_cancelled();
    ++fit.rounds;
    Shortlists* shortlists = schedule.for_round(fit, norms, moved);
    moved = shortlists != nullptr
                ? shortlists->reassign(fit.centres, norms, fit.labels, sums, sizes)
                : kernels::reassign(data, fit.centres, norms.data(), fit.labels.data(), sums, sizes.data());
    fit.converged = moved == 0;
    if (!fit.converged) kernels::move_centres(sums, sizes.data(), fit.centres, norms.data());
  }
  if (!fit.converged) kernels::nearest_centres(data, 0, data.tiles(), fit.centres, norms.data(), fit.labels.data());
  fit.labels.resize(data.objects());
  return fit;
}

Matrix<float> random_centres(const Tiles& data, int k, Random& random) {
  std::vector<Index> chosen;
  chosen.reserve(k);
  const auto offer = [&](Index object) {
    const auto same = [&](Index other) { return same_object(data, object, other); };
    if (std::none_of(chosen.begin(), chosen.end(), same)) chosen.push_back(object);
  };
  for (int draws = 0; draws < 4 * k && std::ssize(chosen) < k; ++draws) offer(random.below(data.objects()));
  // Draws keep hitting equal objects: go once round them all.
  const Index start = random.below(data.objects());
  for (Index i = 0; i < data.objects() && std::ssize(chosen) < k; ++i) offer((start + i) % data.objects());
  return data.rows(chosen);
}

Matrix<float> kmeans_plus_plus(const Tiles& data, int k, Random& random, int trials) {
  if (trials == 0) trials = 2 + static_cast<int>(std::log(k));
  Coverage covered(data);
  Coverage best = covered;
  Coverage trial = covered;
  constexpr int kAtOnce = 4;
  std::vector<Index> drawn(kAtOnce);
  std::vector<float> to_drawn(trials > 1 ? kAtOnce * data.lanes() : 0);
  std::vector<Index> chosen{random.below(data.objects())};
  covered.set_to_adding(best, data, chosen[0]);
  while (std::ssize(chosen) < k && covered.total > 0) {
    check_cancelled();
    chosen.emplace_back();
    for (int first = 0; first < trials; first += kAtOnce) {
      const int count = std::min(kAtOnce, trials - first);
      for (int t = 0; t < kAtOnce; ++t) drawn[t] = t < count ? covered.draw(random) : drawn[0];
      // On wide data the time goes into reading it, so several trials share one pass.
      const bool share_a_pass = count > 2 || (count == 2 && data.features() > Tiles::kWidth);
      if (share_a_pass) kernels::squared_distances_to_four(data, data.rows(drawn).values().data(), to_drawn.data());
      for (int t = 0; t < count; ++t) {
        share_a_pass ? trial.set_to_nearer(covered, &to_drawn[t * data.lanes()])
                     : trial.set_to_adding(covered, data, drawn[t]);
        if (first + t > 0 && trial.total >= best.total) continue;
        std::swap(trial, best);
        chosen.back() = drawn[t];
      }
    }
    std::swap(covered, best);
  }
  return data.rows(chosen);
}

KmeansResult kmeans(const Tiles& data, int k, const Random& random, const KmeansOptions& options) {
  std::vector<KmeansResult> fits(options.starts);
  std::vector<double> inertias(options.starts);
  parallel_for(options.starts, [&](Index start) {
    Random stream = random.branch("start", start);
    fits[start] = lloyd(data, kmeans_plus_plus(data, k, stream), options.max_rounds);
    if (options.starts > 1) inertias[start] = inertia(data, fits[start]);
  });
  return std::move(fits[std::min_element(inertias.begin(), inertias.end()) - inertias.begin()]);
}

std::vector<Label> nearest_centres(const Tiles& data, const Matrix<float>& centres) {
  const std::vector<float> norms = half_norms(centres);
  std::vector<Label> labels(data.lanes());
  const Index block = 1 + (kWorthAThread / (Tiles::kWidth * std::max<Index>(1, std::ssize(centres.values()))));
  parallel_blocks(data.tiles(), block, [&](Index begin, Index end) {
    kernels::nearest_centres(data, begin, end, centres, norms.data(), labels.data());
  });
  labels.resize(data.objects());
  return labels;
}

double inertia(const Tiles& data, const KmeansResult& fit) {
  return kernels::inertia(data, fit.centres, fit.labels.data());
}

}  // namespace coterie
