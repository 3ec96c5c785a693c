#include "coterie/cluster/leiden.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "coterie/base/parallel.h"
#include "coterie/cluster/labels.h"
#include "coterie/numeric/lists.h"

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
    std::vector<int> queued(order_.size(), 1);
    std::vector<Index> outer_edges(order_.size() + 1);
    // No node waits twice, so a ring with one spare place holds the queue.
    queue.push_back(0);
    const auto after = [&](std::size_t place) { return place + 1 == queue.size() ? 0 : place + 1; };
    for (std::size_t next = 0, end = order_.size(); next != end;) {
      const Label node = queue[std::exchange(next, after(next))];
      queued[node] = 0;
      const Label own = communities[node];
      // Most edges stay within the node's community, and their sum is kept in a register.
      double inner = 0;
      Index leaving = 0;
      for (Index e = graph_.starts[node]; e < graph_.starts[node + 1]; ++e) {
        const bool stays = communities[graph_.columns[e]] == own;
        inner += graph_.values[e] * static_cast<double>(stays && graph_.columns[e] != node);
        outer_edges[leaving] = e;
        leaving += stays ? 0 : 1;
      }
      if (leaving == 0) continue;
      weights_.add(own, inner);
      for (const Index e : std::span(outer_edges).first(leaving))
        weights_.add(communities[graph_.columns[e]], graph_.values[e]);
      totals[own] -= degrees_[node];
      const Label best = communities[node] = best_community(node, own, totals, [](Label) { return true; });
      totals[best] += degrees_[node];
      weights_.clear();
      if (best == own) continue;
      for_each_edge(node, [&](Label other, double) {
        const int joins = (1 - queued[other]) & static_cast<int>(communities[other] != best);
        queued[other] |= joins;
        queue[end] = other;
        end += joins;
        if (end == queue.size()) end = 0;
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
      double sum = 0;
      for_each_edge(node, [&](Label other, double weight) {
        sum += weight * static_cast<double>(communities[other] == communities[node]);
      });
      outward[node] = sum;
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
  std::vector<char> is_neighbour(n);
  for (Index i = 0; i < n; ++i) {
    for (const Label other : nearest.row(i)) is_neighbour[other] = 1;
    for (Index a = 0; a < nearest.columns(); ++a) {
      int shared = 0;
      for (const Label other : nearest.row(nearest(i, a))) shared += is_neighbour[other];
      jaccard(i, a) = static_cast<float>(std::max(shared, 1) / ((2 * size) - shared));
    }
    for (const Label other : nearest.row(i)) is_neighbour[other] = 0;
  }
  const Lists incoming = Lists::by_group(nearest.values(), n);
  const auto width = static_cast<std::int32_t>(nearest.columns());
  SparseMatrix graph;
  graph.columns.reserve(2 * n * width);
  graph.values.reserve(2 * n * width);
  WeightsByLabel weights(n);
  for (Index i = 0; i < n; ++i) {
    for (Index a = 0; a < nearest.columns(); ++a) weights.add(nearest(i, a), jaccard(i, a));
    for (const std::int32_t entry : incoming[i]) weights.add(entry / width, jaccard.values()[entry]);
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
