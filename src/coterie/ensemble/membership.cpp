#include "coterie/ensemble/membership.h"

#include <algorithm>

namespace coterie {

Membership::Membership(const Ensemble& ensemble) : ensemble_(ensemble) {
  members_.reserve(ensemble.size());
  for (const Labeling& member : ensemble) {
    kernels::MemberLabels labels{.first_cluster = clusters_, .has_missing = member.labelled() < member.size()};
    member.visit([&]<class Stored>(std::span<const Stored> stored) {
      if constexpr (sizeof(Stored) == 1) {
        labels.narrow = stored.data();
      } else {
        labels.wide = stored.data();
      }
    });
    members_.push_back(labels);
    clusters_ += member.k();
  }
}

Index Membership::run_length() const {
  constexpr Index kMaxRuns = 32;
  return std::max(4 * kBlock, (objects() + kMaxRuns - 1) / kMaxRuns);
}

Matrix<double> Membership::overlaps(const Partition& partition) const {
  const Index k = partition.k();
  const Label* clusters = partition.labels().data();
  Matrix<double> shared(clusters_, k);
  parallel_for(ensemble_.size(), [&](Index l) {
    // Neighbours often hit the same cell, so they count in different copies of the table.
    const std::size_t copies = objects() > 16 * k * ensemble_[l].k() ? 4 : 1;
    const std::size_t cells = ensemble_[l].k() * k;
    std::vector<std::uint32_t> counts(copies * cells);
    ensemble_[l].visit([&](auto labels) {
      for (std::size_t i = 0; i < labels.size(); ++i) {
        if (Labeling::is_missing(labels[i]) || clusters[i] == kNoLabel) continue;
        ++counts[((i & (copies - 1)) * cells) + (labels[i] * k) + clusters[i]];
      }
    });
    double* block = shared.values().data() + (first_cluster(l) * k);
    for (std::size_t copy = 0; copy < copies; ++copy) {
      for (std::size_t cell = 0; cell < cells; ++cell) block[cell] += counts[(copy * cells) + cell];
    }
  });
  return shared;
}

Matrix<double> Membership::times(const Matrix<double>& by_cluster) const {
  Matrix<double> product(objects(), by_cluster.columns());
  for_each_product(to_panel<double>(by_cluster),
                   [&](Index i, std::span<double> row) { std::copy(row.begin(), row.end(), product.row(i).begin()); });
  return product;
}

Matrix<double> Membership::transposed_times(const Matrix<double>& by_object) const {
  const Index columns = by_object.columns();
  std::vector<Panel<double>> sums((objects() + run_length() - 1) / run_length());
  parallel_blocks(objects(), run_length(), [&](Index begin, Index end) {
    Panel<double>& sum = sums[begin / run_length()] = Panel<double>(clusters_, columns);
    Panel<double> rows(std::min(kBlock, end - begin), columns);
    for (Index first = begin; first < end; first += kBlock) {
      const Index count = std::min(kBlock, end - first);
      for (Index i = 0; i < count; ++i) std::copy_n(by_object.row(first + i).data(), columns, rows.row(i));
      scatter(rows, first, count, sum);
    }
  });
  Matrix<double> product(clusters_, columns);
  for (const Panel<double>& sum : sums) {
    for (Index a = 0; a < clusters_; ++a) {
      for (Index c = 0; c < columns; ++c) product(a, c) += sum(a, c);
    }
  }
  return product;
}

}  // namespace coterie
