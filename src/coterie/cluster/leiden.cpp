#include "coterie/cluster/leiden.h"

#include <algorithm>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/cluster/labels.h"

namespace coterie {
namespace {

/// Sums positive weights by label, and forgets them in a time that depends only on how many labels it met.
class WeightsByLabel {
 public:
  explicit WeightsByLabel(Index labels) : weights_(labels), met_(labels + 1) {}

  void add(Label label, double weight) {
    met_[count_] = label;
    count_ += weights_[label] == 0 ? 1 : 0;
    weights_[label] += weight;
  }
  double operator[](Label label) const { return weights_[label]; }
  [[nodiscard]] std::span<const Label> labels() const { return std::span(met_).first(count_); }

  void clear() {
    for (const Label label : labels()) weights_[label] = 0;
    count_ = 0;
  }

 private:
  std::vector<double> weights_;
  std::vector<Label> met_;
  Index count_ = 0;
};

std::vector<Label> singletons(Index count) {
  std::vector<Label> labels(count);
  std::iota(labels.begin(), labels.end(), 0);
  return labels;
}

/// Numbers the labels from 0 by first appearance, and returns how many there are.
int renumber(std::vector<Label>& labels) {
  std::vector<Label> numbers(*std::ranges::max_element(labels) + 1, kNoLabel);
  Label count = 0;
  for (Label& label : labels) {
    if (numbers[label] == kNoLabel) numbers[label] = count++;
    label = numbers[label];
  }
  return count;
}

/// One level of the algorithm: a graph whose nodes are communities of the level below.
class LeidenLevel {
 public:
  LeidenLevel(const SparseMatrix& graph, double resolution, Random& random)
      : graph_(graph), degrees_(graph.rows()), order_(singletons(graph.rows())), weights_(graph.rows()) {
    for (Index i = 0; i < graph.rows(); ++i) {
      degrees_[i] =
          std::accumulate(graph.values.begin() + graph.starts[i], graph.values.begin() + graph.starts[i + 1], 0.0);
    }
    penalty_ = resolution / std::accumulate(degrees_.begin(), degrees_.end(), 1e-300);
    random.shuffle(order_);
  }

  /// Moves each node to the community where it adds most to Q, and visits again the neighbours of those that moved.
  void move_nodes(std::vector<Label>& communities) {
    std::vector<double> totals = degree_totals(communities);
    std::vector<Label> queue = order_;
    std::vector<char> queued(order_.size(), 1);
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Label node = queue[next];
      queued[node] = 0;
      const Label own = communities[node];
      for_each_edge(node, [&](Label other, double weight) { weights_.add(communities[other], weight); });
      totals[own] -= degrees_[node];
      const Label best = communities[node] = best_community(node, own, totals, [](Label) { return true; });
      totals[best] += degrees_[node];
      weights_.clear();
      if (best == own) continue;
      for_each_edge(node, [&](Label other, double) {
        if (queued[other] != 0 || communities[other] == best) return;
        queued[other] = 1;
        queue.push_back(other);
      });
    }
  }

  /// Splits each community into parts that are well connected to the rest of it. A node that is still alone joins the
  /// best such part, which is the paper's rule in the limit of no randomness.
  std::vector<Label> refine(const std::vector<Label>& communities) {
    const std::vector<double> totals = degree_totals(communities);
    std::vector<Label> parts = singletons(graph_.rows());
    std::vector<double> part_totals = degrees_;
    std::vector<double> outward(parts.size());  // The weight from a part to the rest of its community.
    for (const Label node : parts) {
      for_each_edge(node, [&](Label other, double weight) {
        outward[node] += communities[other] == communities[node] ? weight : 0;
      });
    }
    std::vector<char> alone(parts.size(), 1);
    for (const Label node : order_) {
      const auto is_well_connected = [&](Label part) {
        return outward[part] >= penalty_ * part_totals[part] * (totals[communities[node]] - part_totals[part]);
      };
      if (alone[node] == 0 || !is_well_connected(node)) continue;
      for_each_edge(node, [&](Label other, double weight) {
        if (communities[other] == communities[node]) weights_.add(parts[other], weight);
      });
      part_totals[node] = 0;
      const Label best = parts[node] = best_community(node, node, part_totals, is_well_connected);
      part_totals[best] += degrees_[node];
      if (best != node) {
        outward[best] += outward[node] - (2 * weights_[best]);
        alone[best] = 0;
      }
      weights_.clear();
    }
    return parts;
  }

 private:
  template <class Use>
  void for_each_edge(Label node, Use use) const {
    for (Index e = graph_.starts[node]; e < graph_.starts[node + 1]; ++e) {
      if (graph_.columns[e] != node) use(graph_.columns[e], graph_.values[e]);
    }
  }

  [[nodiscard]] std::vector<double> degree_totals(const std::vector<Label>& communities) const {
    std::vector<double> totals(communities.size());
    for (std::size_t i = 0; i < communities.size(); ++i) totals[communities[i]] += degrees_[i];
    return totals;
  }

  /// Among `own` and the communities in `weights_`. A move must gain more than rounding could, so moves come to an end.
  template <class Allowed>
  [[nodiscard]] Label best_community(Label node, Label own, const std::vector<double>& totals, Allowed allowed) const {
    const auto gain = [&](Label community) {
      return weights_[community] - (penalty_ * degrees_[node] * totals[community]);
    };
    Label best = own;
    double best_gain = gain(own) + (1e-9 * degrees_[node]);
    for (const Label community : weights_.labels()) {
      if (gain(community) <= best_gain || !allowed(community)) continue;
      best = community;
      best_gain = gain(community);
    }
    return best;
  }

  const SparseMatrix& graph_;
  std::vector<double> degrees_;
  std::vector<Label> order_;
  WeightsByLabel weights_;
  double penalty_;  ///< The resolution over the total weight.
};

}  // namespace

SparseMatrix shared_neighbour_graph(const Matrix<Label>& nearest) {
  const Index n = nearest.rows();
  const auto size = static_cast<double>(nearest.columns());
  Matrix<float> jaccard(n, nearest.columns());
  std::vector<std::vector<Index>> incoming(n);
  std::vector<char> is_neighbour(n);
  for (Index i = 0; i < n; ++i) {
    for (const Label other : nearest.row(i)) is_neighbour[other] = 1;
    for (Index a = 0; a < nearest.columns(); ++a) {
      int shared = 0;
      for (const Label other : nearest.row(nearest(i, a))) shared += is_neighbour[other];
      jaccard(i, a) = static_cast<float>(std::max(shared, 1) / ((2 * size) - shared));
      incoming[nearest(i, a)].push_back((i * nearest.columns()) + a);
    }
    for (const Label other : nearest.row(i)) is_neighbour[other] = 0;
  }
  SparseMatrix graph;
  WeightsByLabel weights(n);
  for (Index i = 0; i < n; ++i) {
    for (Index a = 0; a < nearest.columns(); ++a) weights.add(nearest(i, a), jaccard(i, a));
    for (const Index entry : incoming[i])
      weights.add(static_cast<Label>(entry / nearest.columns()), jaccard.values()[entry]);
    for (const Label other : weights.labels()) {
      if (other != i) graph.add(other, weights[other]);
    }
    graph.end_row();
    weights.clear();
  }
  return graph;
}

SparseMatrix aggregate_graph(const SparseMatrix& graph, const std::vector<Label>& labels, int communities) {
  SparseMatrix aggregate;
  WeightsByLabel weights(communities);
  const std::vector<Index> order = order_by_label(labels, communities);
  auto node = order.begin();
  for (Label community = 0; community < communities; ++community) {
    for (; node != order.end() && labels[*node] == community; ++node) {
      for (Index e = graph.starts[*node]; e < graph.starts[*node + 1]; ++e)
        weights.add(labels[graph.columns[e]], graph.values[e]);
    }
    for (const Label other : weights.labels()) aggregate.add(other, weights[other]);
    aggregate.end_row();
    weights.clear();
  }
  return aggregate;
}

Partition leiden(const SparseMatrix& graph, double resolution, Random random) {
  std::vector<Label> nodes = singletons(graph.rows());  // Each object's node at the present level.
  std::vector<Label> communities = nodes;
  SparseMatrix aggregate;
  for (const SparseMatrix* present = &graph;; present = &aggregate) {
    check_cancelled();
    LeidenLevel level(*present, resolution, random);
    level.move_nodes(communities);
    renumber(communities);
    std::vector<Label> parts = level.refine(communities);
    const int count = renumber(parts);
    if (count == present->rows()) break;
    std::vector<Label> inherited(count);
    for (std::size_t node = 0; node < parts.size(); ++node) inherited[parts[node]] = communities[node];
    communities = std::move(inherited);
    for (Label& node : nodes) node = parts[node];
    aggregate = aggregate_graph(*present, parts, count);
  }
  for (Label& node : nodes) node = communities[node];
  // Moves at the upper levels may leave single objects better placed elsewhere.
  LeidenLevel(graph, resolution, random).move_nodes(nodes);
  return Partition(std::move(nodes));
}

}  // namespace coterie
