#pragma once

#include <functional>
#include <span>
#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/base/panel.h"
#include "coterie/base/parallel.h"
#include "coterie/ensemble/ensemble.h"
#include "coterie/kernels/labels.h"
#include "coterie/numeric/sparse.h"

namespace coterie {

/// The sparse N x K matrix H that has a column for each cluster of each member, and a 1 where the object is in
/// the cluster. With complete labels the co-association matrix is H H' / L, so products with H, at O(N L) a
/// column, stand in for it. The ensemble must outlive this.
class Membership {
 public:
  explicit Membership(const Ensemble& ensemble);

  [[nodiscard]] Index objects() const { return ensemble_.objects(); }
  [[nodiscard]] Index clusters() const { return clusters_; }

  /// The column of a member's cluster 0; its others follow.
  [[nodiscard]] Index first_cluster(Index member) const { return members_[member].first_cluster; }

  /// H' Z, K x k: how many objects each of the members' clusters shares with each cluster of the partition.
  [[nodiscard]] Matrix<double> overlaps(const Partition& partition) const;

  /// The same without its zeros, by ascending column. With hundreds of clusters nearly all are zero.
  [[nodiscard]] SparseMatrix sparse_overlaps(const Partition& partition) const;

  /// H W, N x m, and H' V, K x m. Both run in parallel.
  [[nodiscard]] Matrix<double> times(const Matrix<double>& by_cluster) const;
  [[nodiscard]] Matrix<double> transposed_times(const Matrix<double>& by_object) const;

  /// For callers that go block by block and keep nothing of size N: rows 0..count-1 of `by_object` stand for the
  /// objects from `first` on. `gather` sets them to those rows of H W; `scatter` adds H' times them to `by_cluster`.
  void gather(const Panel<float>& by_cluster, Index first, Index count, Panel<float>& by_object) const {
    kernels::gather_floats(members_, first, count, by_cluster, by_object);
  }
  void gather(const Panel<double>& by_cluster, Index first, Index count, Panel<double>& by_object) const {
    kernels::gather_doubles(members_, first, count, by_cluster, by_object);
  }
  void scatter(const Panel<float>& by_object, Index first, Index count, Panel<float>& by_cluster) const {
    kernels::scatter_floats(members_, first, count, by_object, by_cluster);
  }
  void scatter(const Panel<double>& by_object, Index first, Index count, Panel<double>& by_cluster) const {
    kernels::scatter_doubles(members_, first, count, by_object, by_cluster);
  }

  /// Calls `use(object, row)` with each row of H W, in parallel, without storing the product.
  template <class T, class Use>
  void for_each_product(const Panel<T>& by_cluster, Use use) const {
    parallel_blocks(objects(), kBlock, [&](Index begin, Index end) {
      Panel<T> rows(end - begin, by_cluster.columns());
      gather(by_cluster, begin, end - begin, rows);
      for (Index i = begin; i < end; ++i) use(i, std::span<T>(rows.row(i - begin), rows.columns()));
    });
  }

  /// The same for a sparse W of so many columns. Its sums are exactly those of the dense form.
  void for_each_product(const SparseMatrix& by_cluster, Index columns,
                        const std::function<void(Index object, std::span<double> row)>& use) const;

  /// A good number of objects to take at a time.
  static constexpr Index kBlock = 1024;

  /// The objects are split into a few equal runs of this length when each run keeps a K x m sum of its own.
  [[nodiscard]] Index run_length() const;

 private:
  const Ensemble& ensemble_;
  std::vector<kernels::MemberLabels> members_;
  Index clusters_ = 0;
};

template <class T>
[[nodiscard]] Panel<T> to_panel(const Matrix<double>& matrix) {
  Panel<T> panel(matrix.rows(), matrix.columns());
  for (Index i = 0; i < matrix.rows(); ++i) std::copy_n(matrix.row(i).data(), matrix.columns(), panel.row(i));
  return panel;
}

}  // namespace coterie
