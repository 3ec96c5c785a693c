#pragma once

#include <span>
#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/ensemble/ensemble.h"
#include "coterie/numeric/lists.h"

namespace coterie {

/// The terms of the ANMI that depend on the ensemble alone, and so are shared by all chromosomes.
struct AnmiTerms {
  Lists clusters;                   ///< Of each object.
  std::vector<Index> owners;        ///< The member of each cluster.
  std::vector<double> x_log_x;      ///< For each count up to N.
  std::vector<double> weights;      ///< For each member n_l / sqrt(n_l times its entropy) / sum of n_l, or 0.
  std::vector<double> own_terms;    ///< For each member the sum of x ln x over its clusters' sizes.
  std::vector<double> whole_terms;  ///< For each member n_l ln n_l.

  explicit AnmiTerms(const Ensemble& ensemble);
};

/// A label below k for each object, with the counts that keep its ANMI up to date in O(L) a move.
class Chromosome {
 public:
  /// The shared terms must outlive it.
  Chromosome(const AnmiTerms& shared, int k, std::vector<Label> labels);

  [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }
  [[nodiscard]] int k() const { return static_cast<int>(sizes_.size()); }
  [[nodiscard]] double fitness() const;

  /// Does nothing if that would empty a cluster.
  void move(Index object, Label to);

  /// Makes single moves, each the best for its object, while any raises the fitness.
  void climb();

 private:
  /// The sums of x ln x over the cells of the table with one member, and over its margin on our side.
  struct Terms {
    double cells = 0;
    double margin = 0;
  };

  [[nodiscard]] double information(Index member, Terms terms) const;
  [[nodiscard]] Terms after(Terms terms, Index cluster, Label part, int step) const;
  void count(Index object, Label part, int step);

  const AnmiTerms* shared_;
  std::vector<Label> labels_;
  std::vector<Index> sizes_;
  Matrix<std::int32_t> cells_;    ///< K x k.
  Matrix<std::int32_t> margins_;  ///< L x k.
  std::vector<Terms> terms_;
};

}  // namespace coterie
