#include "coterie/simulate/sheared_cloud.h"

#include <algorithm>
#include <cmath>

#include "coterie/numeric/vectors.h"
#include "coterie/simulate/margin.h"

namespace coterie {
namespace {

/// Orthonormal rows that span the centred features, turned to be as far from Gaussian as they can be.
Matrix<float> independent_components(Matrix<float> white) {
  constexpr int kRounds = 25;
  orthonormalise(white);
  const auto objects = static_cast<float>(white.columns());
  Matrix<float> components = white;
  for (int round = 0; round < kRounds; ++round) {
    // The step w <- E[z (w'z)³] - 3w, for rows of unit length in place of unit variance.
    for (float& x : components.values()) x *= (objects * x * x) - 3;
    Matrix<float> rotation = row_products(components, white);
    orthonormalise(rotation);
    components = product(rotation, white);
  }
  return components;
}

}  // namespace

ShearedCloud::ShearedCloud(const Matrix<float>& features) : means_(features) {
  Matrix<float> centred = features;
  for (Index j = 0; j < centred.rows(); ++j) centre(centred.row(j));
  add_multiple(means_.values(), -1, centred.values());
  components_ = independent_components(centred);
  mixing_ = row_products(centred, components_);
  for (Index c = 0; c < components_.rows(); ++c) {
    std::vector<float> sorted(components_.row(c).begin(), components_.row(c).end());
    std::ranges::sort(sorted);
    unimodal_.push_back(unimodal_order_statistics(sorted));
  }
}

Matrix<float> ShearedCloud::draw(Random random) const {
  Matrix<float> components(components_.rows(), components_.columns());
  for (Index c = 0; c < components.rows(); ++c) {
    const std::vector<double>& order = unimodal_[c];
    for (float& x : components.row(c)) {
      const Index below = random.below(std::ssize(order) - 1);
      x = static_cast<float>(random.uniform(order[below], order[below + 1]));
    }
    centre(components.row(c));
  }
  orthonormalise(components);
  Matrix<float> table = product(mixing_, components);
  add_multiple(table.values(), 1, means_.values());
  return table;
}

}  // namespace coterie
