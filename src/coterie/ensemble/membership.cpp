#include "coterie/ensemble/membership.h"

#include <algorithm>

namespace coterie {
namespace {

/// Calls `use(cell)` for each object that both label, with the cells numbered row by row.
template <class Use>
void for_each_overlap_cell(const Labeling& member, const Partition& partition, Use use) {
  const Label* clusters = partition.labels().data();
  const Index k = partition.k();
  member.visit([&](auto labels) {
    for (std::size_t i = 0; i < labels.size(); ++i) {
      if (!Labeling::is_missing(labels[i]) && clusters[i] != kNoLabel) use((labels[i] * k) + clusters[i]);
    }
  });
}

/// One member's rows of the overlaps.
std::vector<std::uint32_t> count_overlaps(const Labeling& member, const Partition& partition) {
  const Index cells = Index{member.k()} * partition.k();
  // Neighbours often hit the same cell, so they count in different copies of the table.
  const Index copies = member.size() > 16 * cells ? 4 : 1;
  std::vector<std::uint32_t> counts(copies * cells);
  Index turn = 0;
  for_each_overlap_cell(member, partition, [&](Index cell) { ++counts[((turn++ & (copies - 1)) * cells) + cell]; });
  for (Index copy = 1; copy < copies; ++copy) {
    for (Index cell = 0; cell < cells; ++cell) counts[cell] += counts[(copy * cells) + cell];
  }
  counts.resize(cells);
  return counts;
}

SparseMatrix list_overlaps(const Labeling& member, const Partition& partition) {
  const Index k = partition.k();
  SparseMatrix block;
  const auto add = [&](Index cell, Index count) {
    while (block.rows() < cell / k) block.end_row();
    block.add(cell % k, static_cast<double>(count));
  };
  if (member.k() * k <= std::max(member.size(), Index{1} << 19)) {
    const std::vector<std::uint32_t> counts = count_overlaps(member, partition);
    for (Index cell = 0; cell < std::ssize(counts); ++cell) {
      if (counts[cell] > 0) add(cell, counts[cell]);
    }
  } else {
    std::vector<Index> cells;
    for_each_overlap_cell(member, partition, [&](Index cell) { cells.push_back(cell); });
    std::ranges::sort(cells);
    for (auto run = cells.begin(); run != cells.end();) {
      const auto next = std::find_if(run, cells.end(), [&](Index cell) { return cell != *run; });
      add(*run, next - run);
      run = next;
    }
  }
  while (block.rows() < member.k()) block.end_row();
  return block;
}

void add_sparse_row(const SparseMatrix& matrix, Index row, double* sums) {
  for (Index entry = matrix.starts[row]; entry < matrix.starts[row + 1]; ++entry) {
    sums[matrix.columns[entry]] += matrix.values[entry];
  }
}

}  // namespace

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
  Matrix<double> shared(clusters_, partition.k());
  parallel_for(ensemble_.size(), [&](Index l) {
    std::ranges::copy(count_overlaps(ensemble_[l], partition),
                      shared.values().begin() + (first_cluster(l) * partition.k()));
  });
  return shared;
}

SparseMatrix Membership::sparse_overlaps(const Partition& partition) const {
  std::vector<SparseMatrix> blocks(ensemble_.size());
  parallel_for(ensemble_.size(), [&](Index l) { blocks[l] = list_overlaps(ensemble_[l], partition); });
  SparseMatrix shared;
  for (const SparseMatrix& block : blocks) {
    for (const Index end : std::span(block.starts).subspan(1))
      shared.starts.push_back(std::ssize(shared.columns) + end);
    shared.columns.insert(shared.columns.end(), block.columns.begin(), block.columns.end());
    shared.values.insert(shared.values.end(), block.values.begin(), block.values.end());
  }
  return shared;
}

void Membership::for_each_product(const SparseMatrix& by_cluster, Index columns,
                                  const std::function<void(Index, std::span<double>)>& use) const {
  // A dense row is added by vectors, which is quicker unless most of it is zero.
  if (columns <= 16 || clusters_ * columns <= 4 * std::ssize(by_cluster.values)) {
    Panel<double> dense(clusters_, columns);
    for (Index a = 0; a < clusters_; ++a) add_sparse_row(by_cluster, a, dense.row(a));
    return for_each_product(dense, use);
  }
  constexpr Index kRowsInCache = 64;
  parallel_blocks(objects(), kRowsInCache, [&](Index begin, Index end) {
    Matrix<double> rows(end - begin, columns);
    for (Index l = 0; l < ensemble_.size(); ++l) {
      ensemble_[l].visit([&](auto labels) {
        for (Index i = begin; i < end; ++i) {
          if (!Labeling::is_missing(labels[i]))
            add_sparse_row(by_cluster, first_cluster(l) + labels[i], &rows(i - begin, 0));
        }
      });
    }
    for (Index i = begin; i < end; ++i) use(i, rows.row(i - begin));
  });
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
