#include "coterie/cluster/stepwise_linkage.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <vector>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/kernels/rows.h"

namespace coterie {
namespace {

/// The live clusters and the dissimilarities among them. A cluster lives in the slot of its first object.
template <LinkageUpdate Update>
class NeighbourLists {
 public:
  NeighbourLists(const Matrix<double>& distance_matrix, std::span<const Index> objects)
      : count_(std::ssize(objects)),
        triangle_(new double[count_ * (count_ + 1) / 2]),
        rows_(count_),
        live_(iota(count_)),
        nodes_(live_),
        sizes_(count_, 1),
        weights_(count_, 1),
        neighbours_(count_),
        least_(count_) {
    for (Index i = 0, start = 0; i < count_; start += count_ - i, ++i) {
      double* row = rows_[i] = &triangle_[start - i];
      const std::span<const double> source = distance_matrix.row(objects[i]);
      for (Index j = i + 1; j < count_; ++j) row[j] = source[objects[j]];
      for (Index j = i + 1; j < count_ && Update == LinkageUpdate::ward_d2; ++j) row[j] *= row[j];
      find_neighbour(i);
    }
  }

  Dendrogram::Merge merge_closest() {
    const auto [kept, height] = kernels::least_product(least_, weights_.data());
    if (kept < 0) throw InputError("distance_undefined", "an object has no finite distance to any other");
    const Index gone = neighbours_[kept];
    const Dendrogram::Merge merge{nodes_[kept], nodes_[gone],
                                  Update == LinkageUpdate::ward_d2 ? std::sqrt(height) : height};
    nodes_[kept] = (2 * count_) - std::ssize(live_);
    live_.erase(std::ranges::lower_bound(live_, gone));
    weights_[gone] = std::numeric_limits<double>::quiet_NaN();
    update_distances(kept, gone, height);
    sizes_[kept] += sizes_[gone];
    return merge;
  }

 private:
  /// The distance from a cluster of `size` objects to the union of two others, which had `a` and `b` objects and were
  /// `height` apart. Rearranging a formula would change its rounding, and so the ties.
  static double to_union(double to_a, double to_b, double a, double b, double height, double size) {
    using enum LinkageUpdate;
    if constexpr (Update == single) return std::min(to_a, to_b);
    if constexpr (Update == complete) return std::max(to_a, to_b);
    if constexpr (Update == average) return ((a * to_a) + (b * to_b)) / (a + b);
    if constexpr (Update == mcquitty) return (to_a + to_b) / 2;
    if constexpr (Update == median) return (to_a + to_b - (height / 2)) / 2;
    if constexpr (Update == centroid) return ((a * to_a) + (b * to_b) - (a * b * height / (a + b))) / (a + b);
    return (((a + size) * to_a) + ((b + size) * to_b) - (size * height)) / (a + b + size);
  }

  void update_distances(Index kept, Index gone, double height) {
    const auto update = [&, a = sizes_[kept], b = sizes_[gone]](double& to_kept, double to_gone, Index other) {
      to_kept = to_union(to_kept, to_gone, a, b, height, sizes_[other]);
    };
    auto other = live_.begin();
    for (; *other < kept; ++other) {
      double* row = rows_[*other];
      update(row[kept], row[gone], *other);
      if (row[kept] < least_[*other]) {
        neighbours_[*other] = kept;
        least_[*other] = row[kept];
      } else if (neighbours_[*other] == kept || neighbours_[*other] == gone) {
        find_neighbour(*other);
      }
    }
    double* merged = rows_[kept];
    for (++other; other != live_.end() && *other < gone; ++other) {
      update(merged[*other], rows_[*other][gone], *other);
      if (neighbours_[*other] == gone) find_neighbour(*other);
    }
    for (; other != live_.end(); ++other) update(merged[*other], rows_[gone][*other], *other);
    find_neighbour(kept);
  }

  void find_neighbour(Index slot) {
    const Index next = slot + 1;
    const auto [position, distance] =
        kernels::least_product(std::span<const double>(rows_[slot] + next, count_ - next), weights_.data() + next);
    neighbours_[slot] = next + position;
    least_[slot] = distance;
  }

  Index count_;
  std::unique_ptr<double[]> triangle_;
  std::vector<double*> rows_;  ///< Into the triangle: `rows_[i][j]` is valid for i < j.
  std::vector<Index> live_;    ///< Ascending.
  std::vector<Index> nodes_;
  std::vector<double> sizes_;
  std::vector<double> weights_;    ///< 1 for a live slot, and otherwise NaN, which a search passes over.
  std::vector<Index> neighbours_;  ///< The nearest live slot after each one.
  std::vector<double> least_;      ///< The distance to it; infinite for the last.
};

template <LinkageUpdate Update>
Dendrogram merge_stepwise(const Matrix<double>& distance_matrix, std::span<const Index> objects) {
  NeighbourLists<Update> clusters(distance_matrix, objects);
  Dendrogram tree;
  tree.merges.reserve(objects.size());
  while (tree.objects() < std::ssize(objects)) {
    tree.merges.push_back(clusters.merge_closest());
    check_cancelled();
  }
  return tree;
}

}  // namespace

Dendrogram agglomerate_stepwise(const Matrix<double>& distance_matrix, std::span<const Index> objects,
                                LinkageUpdate update) {
  using enum LinkageUpdate;
  constexpr std::array kByUpdate{merge_stepwise<ward_d>,   merge_stepwise<ward_d2>, merge_stepwise<single>,
                                 merge_stepwise<complete>, merge_stepwise<average>, merge_stepwise<mcquitty>,
                                 merge_stepwise<median>,   merge_stepwise<centroid>};
  return kByUpdate[static_cast<std::size_t>(update)](distance_matrix, objects);
}

}  // namespace coterie
