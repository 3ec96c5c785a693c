#pragma once

#include <span>
#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/base/partition.h"
#include "coterie/base/tiles.h"

namespace coterie {

/// The assignment step of Lloyd's algorithm, in which objects meet only the centres that might be their nearest. It
/// gives exactly the labels and sums of `kernels::reassign`.
///
/// The objects are copied into a group for each cluster. With a the group's centre and s the score |c|²/2 - x·c, a
/// centre c cannot win an object for which s(c) > s(a). The least s(c) - s(a) of each group is measured once. That
/// difference is linear in x, so when the centres have moved by Δ, it has changed by its change at the group's first
/// centre, give or take the group's radius times |Δc| + |Δa|.
class Shortlists {
 public:
  /// Every object has a label. The data must outlive this.
  Shortlists(const Tiles& data, std::span<const Label> labels, const Matrix<float>& centres,
             std::span<const float> half_norms);

  /// Returns how many objects moved.
  Index reassign(const Matrix<float>& centres, std::span<const float> half_norms, std::span<Label> labels,
                 Matrix<double>& sums, std::span<Index> sizes);

  /// The share of all pairs of an object and a centre that the last round compared.
  [[nodiscard]] double share_compared() const { return share_compared_; }

 private:
  struct Group {
    Label cluster = 0;
    std::vector<Index> rows;
    Tiles objects;
    double radius = 0;
    std::vector<double> margins;  ///< For each centre, the least s(c) - s(a), less its value at the first centre.
    std::vector<Label> shortlist;
    std::vector<Label> nearest;  ///< Each object's position in the shortlist.
  };

  void measure(Group& group, std::span<const float> half_norms) const;
  [[nodiscard]] std::vector<Label> shortlist_of(const Group& group, const Matrix<float>& centres,
                                                const std::vector<double>& drifts) const;

  const Tiles& data_;
  Matrix<float> first_centres_;
  std::vector<Group> groups_;
  double rounding_ = 0;  ///< More than rounding can add to a difference of scores.
  double share_compared_ = 1;
};

}  // namespace coterie
