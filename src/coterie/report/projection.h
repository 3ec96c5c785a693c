#pragma once

#include <array>
#include <string>
#include <vector>

#include "coterie/data/table.h"
#include "coterie/result/result.h"

namespace coterie {

/// The objects, or a sample of them, in the plane.
struct Projection {
  std::vector<Index> objects;
  Matrix<double> centres;  ///< Objects by the two axes. NaN for an object that cannot be placed.
  Matrix<double> reaches;  ///< For interval data: half the width and half the height of each rectangle.
  std::array<std::string, 2> axes;
  bool same_units = true;  ///< Whether a step along one axis equals a step along the other.
  bool is_graph = false;   ///< Whether only nearness has a meaning, and the axes have none.
  std::string method;      ///< For a caption.
};

/// A table of two numbers or intervals is shown as it is, and any other by its principal components, after the
/// recipe's preprocessing. If those blur the clusters, it is laid out by its graph of nearest neighbours. Without
/// features, it is the classical scaling of the dissimilarities, or else of the members' disagreement.
[[nodiscard]] Projection project(const Result& result, const Table& table);

}  // namespace coterie
