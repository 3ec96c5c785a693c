#include "coterie/cluster/landmark_trees.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "coterie/base/positions.h"
#include "coterie/cluster/linkage.h"
#include "coterie/kernels/centres.h"
#include "coterie/kernels/rows.h"

namespace coterie {
namespace {

using Merge = Dendrogram::Merge;

/// The edges of the minimum spanning tree, from the shortest on (Prim 1957).
std::vector<Merge> spanning_edges(const Matrix<float>& rows) {
  const Tiles points(rows);
  std::vector<float> distances(points.lanes());
  // Each point's edge to the tree so far. A weight of NaN takes a point that has joined out of the search.
  std::vector<double> lengths(rows.rows(), std::numeric_limits<double>::max());
  std::vector<double> weights(rows.rows(), 1);
  std::vector<Index> ends(rows.rows());
  std::vector<Merge> edges;
  for (Index newest = 0; std::ssize(edges) + 1 < rows.rows();) {
    weights[newest] = std::nan("");
    kernels::squared_distances(points, rows.row(newest).data(), distances.data());
    kernels::shorten_edges(lengths, ends.data(), distances.data(), newest);
    newest = kernels::least_product(lengths, weights.data()).position;
    edges.push_back({ends[newest], newest, lengths[newest]});
  }
  std::ranges::stable_sort(edges, {}, &Merge::height);
  return edges;
}

/// The Gini index of two or more clusters, from how many there are of each size.
double gini_index(const std::map<Index, Index>& counts) {
  Index clusters = 0;
  Index objects = 0;
  Index differences = 0;
  for (const auto& [size, count] : counts) {
    differences += count * ((clusters * size) - objects);
    clusters += count;
    objects += count * size;
  }
  return static_cast<double>(differences) / static_cast<double>((clusters - 1) * objects);
}

}  // namespace

Dendrogram genie_tree(const Landmarks& landmarks, double inequality) {
  std::vector<Merge> edges = spanning_edges(landmarks.points);
  std::vector<Index> parents = iota((2 * landmarks.points.rows()) - 1);
  const auto cluster_of = [&](Index node) {
    for (; parents[node] != node; node = parents[node]) parents[node] = parents[parents[node]];
    return node;
  };
  std::vector<Index> sizes = landmarks.sizes;
  std::map<Index, Index> counts;
  for (const Index size : sizes) ++counts[size];
  Dendrogram tree;
  while (!edges.empty()) {
    const auto has_smallest = [&, smallest = counts.begin()->first](const Merge& edge) {
      return sizes[cluster_of(edge.left)] == smallest || sizes[cluster_of(edge.right)] == smallest;
    };
    const auto next =
        gini_index(counts) > inequality ? std::find_if(edges.begin(), edges.end(), has_smallest) : edges.begin();
    const Merge merge{cluster_of(next->left), cluster_of(next->right), static_cast<double>(tree.merges.size())};
    edges.erase(next);
    for (const Index part : {merge.left, merge.right}) {
      parents[part] = std::ssize(sizes);
      if (--counts[sizes[part]] == 0) counts.erase(sizes[part]);
    }
    sizes.push_back(sizes[merge.left] + sizes[merge.right]);
    ++counts[sizes.back()];
    tree.merges.push_back(merge);
  }
  return tree;
}

Dendrogram paris_tree(const Landmarks& landmarks, const SparseMatrix& links) {
  const Tiles points(landmarks.points);
  const std::span<const float> values = landmarks.points.values();
  const double variance = std::inner_product(values.begin(), values.end(), values.begin(), 1e-30);
  // It is average linkage on 1 - links / sizes. A trace of the distance orders the pairs without a link.
  std::vector<float> distances(points.lanes());
  const auto row = [&, trace = 1e-9 / variance](Index i, std::span<double> to_all) {
    kernels::squared_distances(points, landmarks.points.row(i).data(), distances.data());
    for (Index j = 0; j < points.objects(); ++j) to_all[j] = 1 + (trace * distances[j]);
    for (Index e = links.starts[i]; e < links.starts[i + 1]; ++e) {
      to_all[links.columns[e]] -=
          links.values[e] / static_cast<double>(landmarks.sizes[i] * landmarks.sizes[links.columns[e]]);
    }
    to_all[i] = 0;
  };
  return agglomerate({points.objects(), row}, Linkage::average, landmarks.sizes);
}

Dendrogram ward_tree(const Landmarks& landmarks) {
  const Tiles points(landmarks.points);
  std::vector<float> distances(points.lanes());
  const auto row = [&](Index i, std::span<double> to_all) {
    kernels::squared_distances(points, landmarks.points.row(i).data(), distances.data());
    std::copy_n(distances.begin(), to_all.size(), to_all.begin());
  };
  return agglomerate({points.objects(), row}, Linkage::ward_squared, landmarks.sizes);
}

std::vector<Label> cut_tree(const Dendrogram& tree, int k) {
  return tree.cut(static_cast<int>(std::min<Index>(k, tree.objects()))).labels();
}

}  // namespace coterie
