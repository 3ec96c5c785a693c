#include "coterie/cluster/landmark_trees.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "coterie/cluster/linkage.h"
#include "coterie/kernels/centres.h"

namespace coterie {
namespace {

using Merge = Dendrogram::Merge;

/// The edges of the minimum spanning tree, from the shortest on (Prim 1957).
std::vector<Merge> spanning_edges(const Matrix<float>& rows) {
  const Tiles points(rows);
  std::vector<float> distances(points.lanes());
  std::vector<Merge> edges;
  for (Index p = 1; p < rows.rows(); ++p) edges.push_back({0, p, std::numeric_limits<double>::infinity()});
  const auto shorter = [](const Merge& a, const Merge& b) { return a.height < b.height; };
  Index newest = 0;
  for (auto open = edges.begin(); open != edges.end(); newest = (open++)->right) {
    kernels::squared_distances(points, rows.row(newest).data(), distances.data());
    auto shortest = open;
    for (auto edge = open; edge != edges.end(); ++edge) {
      if (distances[edge->right] < edge->height) *edge = {newest, edge->right, distances[edge->right]};
      if (shorter(*edge, *shortest)) shortest = edge;
    }
    std::iter_swap(open, shortest);
  }
  std::stable_sort(edges.begin(), edges.end(), shorter);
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
  // An edge's ends are kept as the clusters that they now lie in.
  std::vector<Merge> edges = spanning_edges(landmarks.points);
  std::vector<Index> sizes = landmarks.sizes;
  std::map<Index, Index> counts;
  for (const Index size : sizes) ++counts[size];
  Dendrogram tree;
  while (!edges.empty()) {
    const auto has_smallest = [&, smallest = counts.begin()->first](const Merge& edge) {
      return sizes[edge.left] == smallest || sizes[edge.right] == smallest;
    };
    const auto next =
        gini_index(counts) > inequality ? std::find_if(edges.begin(), edges.end(), has_smallest) : edges.begin();
    const Merge merge{next->left, next->right, static_cast<double>(tree.merges.size())};
    edges.erase(next);
    for (Merge& edge : edges) {
      for (Index* end : {&edge.left, &edge.right}) {
        if (*end == merge.left || *end == merge.right) *end = std::ssize(sizes);
      }
    }
    for (const Index part : {merge.left, merge.right}) {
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
  const auto row = [&, trace = 1e-9 / variance](Index i, std::span<double> to_all) {
    std::vector<float> distances(points.lanes());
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
  const auto row = [&](Index i, std::span<double> to_all) {
    std::vector<float> distances(points.lanes());
    kernels::squared_distances(points, landmarks.points.row(i).data(), distances.data());
    std::copy_n(distances.begin(), to_all.size(), to_all.begin());
  };
  return agglomerate({points.objects(), row}, Linkage::ward_squared, landmarks.sizes);
}

std::vector<Label> cut_tree(const Dendrogram& tree, int k) {
  return tree.cut(static_cast<int>(std::min<Index>(k, tree.objects()))).labels();
}

}  // namespace coterie
