#pragma once

#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/base/partition.h"
#include "coterie/base/random.h"
#include "coterie/numeric/sparse.h"

namespace coterie {

/// The undirected graph that joins each object to its nearest neighbours. An edge weighs the Jaccard index of its ends'
/// neighbourhoods (Levine et al. 2015), twice over if each is a neighbour of the other. Row i of `nearest` lists the
/// neighbourhood of object i, which may include itself.
[[nodiscard]] SparseMatrix shared_neighbour_graph(const Matrix<Label>& nearest);

/// The graph between the communities: the summed weights, with those within a community on the diagonal.
[[nodiscard]] SparseMatrix aggregate_graph(const SparseMatrix& graph, const std::vector<Label>& labels,
                                           int communities);

/// Communities by the Leiden algorithm (Traag, Waltman and van Eck 2019), which raises the modularity
///
///   Q = sum over the communities of (weight within / total weight - resolution * (degree / total weight)²)
///
/// A higher resolution gives more communities. The graph holds both directions of each edge. About O(edges).
[[nodiscard]] Partition leiden(const SparseMatrix& graph, double resolution, Random random);

}  // namespace coterie
