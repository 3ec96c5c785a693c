#include "coterie/cluster/linkage.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "coterie/base/message.h"
#include "coterie/base/panel.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/kernels/medoids.h"
#include "coterie/kernels/rows.h"

namespace coterie {
namespace {

constexpr double kRetired = std::numeric_limits<double>::quiet_NaN();

/// One merge. A cluster lives in the slot of its first object, so `kept` is below `gone`.
struct Step {
  std::int32_t kept;
  std::int32_t gone;
};

/// What Ward's update needs to know of a merge.
struct StepDetail {
  double kept_size;
  double gone_size;
  double height;
};

/// The clusters alive so far, and the dissimilarities among them. For average linkage a row holds sums over
/// pairs of objects; for Ward's, squared distances.
template <Linkage Method>
class Clusters {
 public:
  Clusters(const Dissimilarities& source, std::span<const Index> sizes)
      : source_(source),
        rows_(source.size),
        first_sizes_(sizes.begin(), sizes.end()),
        sizes_(source.size, 1),
        weights_(aligned_array<double>(source.size)) {
    std::copy(sizes.begin(), sizes.end(), sizes_.begin());
    for (Index i = 0; i < source.size; ++i) weights_[i] = weight(i);
    for (Index i = 0; i < std::ssize(sizes); ++i) {
      if (sizes[i] != 1) repeated_.push_back(i);
    }
    steps_.reserve(source.size);
    details_.reserve(source.size);
  }

  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] const std::vector<StepDetail>& details() const { return details_; }

  kernels::Least nearest(Index slot) {
    const std::span<const double> values = row(slot);
    const double own = std::exchange(weights_[slot], kRetired);
    const kernels::Least least = kernels::least_product(values, weights_.get());
    weights_[slot] = own;
    if (least.position < 0) throw InputError("distance_undefined", "an object has no finite distance to any other");
    return {least.position, between(slot, least.position)};
  }

  /// Needs the row of `a` up to date. One division makes equal fractions equal.
  [[nodiscard]] double between(Index a, Index b) const {
    return Method == Linkage::average ? rows_[a].values[b] / (sizes_[a] * sizes_[b]) : rows_[a].values[b];
  }

  void merge(Index kept, Index gone) {
    double* to = row(kept).data();
    const double* from = row(gone).data();
    const StepDetail detail{sizes_[kept], sizes_[gone], between(kept, gone)};
    if constexpr (Method == Linkage::average) {
      kernels::add_multiple(row(gone), 1.0, to);
    } else {
      for (Index j = 0; j < source_.size; ++j) to[j] = joined(to[j], from[j], detail, sizes_[j]);
    }
    steps_.push_back({static_cast<std::int32_t>(kept), static_cast<std::int32_t>(gone)});
    details_.push_back(detail);
    sizes_[kept] += sizes_[gone];
    weights_[kept] = weight(kept);
    weights_[gone] = kRetired;
    rows_[kept].steps_seen = std::ssize(steps_);
    spare_.push_back(std::move(rows_[gone].values));
    set_merged(gone, false);
    set_merged(kept, true);
  }

 private:
  static constexpr bool kWard = Method == Linkage::ward || Method == Linkage::ward_squared;

  struct Row {
    AlignedArray<double> values;
    Index steps_seen = 0;
    Index place_in_merged = -1;
  };

  /// The Lance-Williams update: from a cluster of `size` objects to the union of two others.
  static double joined(double to_kept, double to_gone, const StepDetail& step, double size) {
    if constexpr (Method == Linkage::single) return std::min(to_kept, to_gone);
    if constexpr (Method == Linkage::complete) return std::max(to_kept, to_gone);
    if constexpr (Method == Linkage::average) return to_kept + to_gone;
    return (((step.kept_size + size) * to_kept) + ((step.gone_size + size) * to_gone) - (size * step.height)) /
           (step.kept_size + step.gone_size + size);
  }

  [[nodiscard]] double weight(Index slot) const { return Method == Linkage::average ? 1 / sizes_[slot] : 1; }

  std::span<double> row(Index slot) {
    Row& own = rows_[slot];
    if (!own.values) {
      own.values = fetched(slot);
      // The merged clusters' rows already hold their distances to this object. Reading down that column misses the
      // cache, so it pays only if they are few.
      constexpr std::size_t kStepsPerMiss = 4;
      if (kStepsPerMiss * merged_.size() < steps_.size()) {
        for (const auto& [other, values] : merged_) own.values[other] = values[slot];
        own.steps_seen = std::ssize(steps_);
      }
    }
    double* values = own.values.get();
    const double size = sizes_[slot];
    for (Index s = std::exchange(own.steps_seen, std::ssize(steps_)); s < std::ssize(steps_); ++s) {
      const Step step = steps_[s];
      values[step.kept] = joined(values[step.kept], values[step.gone], details_[s], size);
    }
    return {values, values + source_.size};
  }

  void set_merged(Index slot, bool is_merged) {
    Index& place = rows_[slot].place_in_merged;
    if (is_merged == (place >= 0)) return;
    if (is_merged) {
      place = std::ssize(merged_);
      merged_.emplace_back(slot, rows_[slot].values.get());
      return;
    }
    merged_[place] = merged_.back();
    rows_[merged_.back().first].place_in_merged = place;
    merged_.pop_back();
    place = -1;
  }

  AlignedArray<double> fetched(Index object) {
    if (spare_.empty()) spare_.push_back(aligned_array<double>(source_.size));
    AlignedArray<double> room = std::move(spare_.back());
    spare_.pop_back();
    const std::span values(room.get(), source_.size);
    source_.row(object, values);
    if constexpr (Method == Linkage::ward) {
      for (double& value : values) value *= value;
    }
    const double size = sizes_[object];
    const auto weigh = [&](Index j) {
      if constexpr (Method == Linkage::average) values[j] *= size * first_sizes_[j];
      if constexpr (kWard) values[j] *= 2 * size * first_sizes_[j] / (size + first_sizes_[j]);
    };
    // Between two single objects the factor is 1.
    if (size == 1) {
      std::ranges::for_each(repeated_, weigh);
    } else {
      for (Index j = 0; j < std::ssize(first_sizes_); ++j) weigh(j);
    }
    return room;
  }

  const Dissimilarities& source_;
  std::vector<Row> rows_;
  std::vector<AlignedArray<double>> spare_;
  std::vector<std::pair<Index, const double*>>
      merged_;  ///< The slots and rows of the live clusters that came of a merge.
  std::vector<double> first_sizes_;
  std::vector<Index> repeated_;  ///< The objects whose first size is above 1.
  std::vector<double> sizes_;
  AlignedArray<double> weights_;  ///< Turn a row into something that ranks the live clusters by distance.
  std::vector<Step> steps_;
  std::vector<StepDetail> details_;
};

/// Puts the merges in order of height, and names clusters by node instead of by slot.
Dendrogram sort_by_height(const std::vector<Step>& steps, const std::vector<StepDetail>& details, bool take_roots) {
  const Index n = std::ssize(steps) + 1;
  // Rounding must not put a merge below one that it builds on.
  std::vector<std::pair<double, Index>> order(steps.size());
  std::vector<double> slot_heights(n, 0);
  for (Index s = 0; s < n - 1; ++s) {
    const auto [kept, gone] = steps[s];
    slot_heights[kept] = std::max({details[s].height, slot_heights[kept], slot_heights[gone]});
    order[s] = {slot_heights[kept], s};
  }
  std::ranges::sort(order);
  std::vector<Index> nodes = iota(n);
  Dendrogram tree;
  tree.merges.reserve(steps.size());
  for (const auto& [height, s] : order) {
    const auto [kept, gone] = steps[s];
    tree.merges.push_back({nodes[kept], nodes[gone], take_roots ? std::sqrt(height) : height});
    nodes[kept] = n + std::ssize(tree.merges) - 1;
  }
  return tree;
}

template <Linkage Method>
Dendrogram follow_chains(const Dissimilarities& source, std::span<const Index> sizes) {
  Clusters<Method> clusters(source, sizes);
  std::vector<Index> chain;
  std::vector<char> in_chain(source.size);
  for (Index merged = 0; merged < source.size - 1;) {
    if (chain.empty()) {
      chain.push_back(0);
      in_chain[0] = 1;
    }
    const Index tip = chain.back();
    const auto [neighbour, distance] = clusters.nearest(tip);
    const Index previous = chain.size() > 1 ? chain[chain.size() - 2] : -1;
    // A neighbour further up the chain can only be nearer by rounding.
    if (previous < 0 || (in_chain[neighbour] == 0 && distance < clusters.between(tip, previous))) {
      chain.push_back(neighbour);
      in_chain[neighbour] = 1;
      continue;
    }
    clusters.merge(std::min(tip, previous), std::max(tip, previous));
    in_chain[tip] = in_chain[previous] = 0;
    chain.resize(chain.size() - 2);
    if (++merged % 1024 == 0) report_progress("linkage", merged, source.size - 1);
  }
  return sort_by_height(clusters.steps(), clusters.details(), Method == Linkage::ward);
}

}  // namespace

Dendrogram agglomerate(const Dissimilarities& dissimilarities, Linkage linkage, std::span<const Index> sizes) {
  switch (linkage) {
    case Linkage::single:
      return follow_chains<Linkage::single>(dissimilarities, sizes);
    case Linkage::average:
      return follow_chains<Linkage::average>(dissimilarities, sizes);
    case Linkage::complete:
      return follow_chains<Linkage::complete>(dissimilarities, sizes);
    case Linkage::ward:
      return follow_chains<Linkage::ward>(dissimilarities, sizes);
    default:
      return follow_chains<Linkage::ward_squared>(dissimilarities, sizes);
  }
}

}  // namespace coterie
