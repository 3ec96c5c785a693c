#include "coterie/simulate/copula.h"

#include <cmath>

#include "coterie/base/parallel.h"
#include "coterie/numeric/symmetric.h"
#include "coterie/numeric/vectors.h"

namespace coterie {
namespace {

Matrix<float> normal_matrix(Index rows, Index columns, Random& random) {
  Matrix<float> normals(rows, columns);
  for (float& x : normals.values()) x = static_cast<float>(random.normal());
  return normals;
}

Matrix<float> score_correlations(Matrix<float> features) {
  const Matrix<float> scores = normal_scores(std::move(features));
  return row_products(scores, scores);
}

/// R such that R R' is the symmetric matrix without its negative eigenvalues.
Matrix<float> root_of(const Matrix<float>& symmetric) {
  const Index size = symmetric.rows();
  const Eigenpairs pairs =
      symmetric_eigenpairs({size, size, std::vector<double>(symmetric.values().begin(), symmetric.values().end())});
  Matrix<float> root(size, size);
  for (Index i = 0; i < size; ++i) {
    for (Index j = 0; j < size; ++j) {
      root(i, j) = static_cast<float>(pairs.vectors(i, j) * std::sqrt(std::max(0.0, pairs.values[j])));
    }
  }
  return root;
}

Matrix<float> correlation_root(Matrix<float> correlations) {
  for (Index j = 0; j < correlations.rows(); ++j) correlations(j, j) = 1;
  Matrix<float> root = root_of(correlations);
  for (Index j = 0; j < root.rows(); ++j) normalise(root.row(j));
  return root;
}

}  // namespace

Copula::Copula(Matrix<float> features, const Random& random) {
  for (Index j = 0; j < features.rows(); ++j) margins_.emplace_back(features.row(j));
  observed_ = winsorised(std::move(features));
  // Ranks, ties and missing values all weaken the correlations of scores. Those behind the references are raised until
  // the references' own scores correlate as the data's do.
  constexpr Index kRounds = 6;
  const Matrix<float> wanted = score_correlations(observed_);
  Matrix<float> correlations = wanted;
  root_ = correlation_root(correlations);
  for (Index round = 0; round < kRounds; ++round) {
    const Matrix<float> reached = score_correlations(draw(random.branch("pilot", round)));
    add_multiple(correlations.values(), 1, wanted.values());
    add_multiple(correlations.values(), -1, reached.values());
    root_ = correlation_root(correlations);
  }
}

Matrix<float> Copula::winsorised(Matrix<float> table) const {
  for (Index j = 0; j < table.rows(); ++j) {
    for (float& x : table.row(j)) x = margins_[j].winsorised(x);
  }
  return table;
}

Matrix<float> Copula::draw(Random random) const {
  Matrix<float> white(observed_.rows(), observed_.columns());
  draw_normal_scores(white.values(), random);
  for (Index j = 0; j < white.rows(); ++j) centre(white.row(j));
  orthonormalise(white);
  Matrix<float> table = product(root_, white);
  const float length = std::sqrt(static_cast<float>(table.columns() - 1));
  for (Index j = 0; j < table.rows(); ++j) {
    for (Index i = 0; i < table.columns(); ++i) {
      table(j, i) = std::isnan(observed_(j, i)) ? observed_(j, i) : margins_[j].at_score(table(j, i) * length);
    }
  }
  return table;
}

Matrix<float> normal_scores(Matrix<float> features) {
  parallel_for(features.rows(), [&](Index j) { to_normal_scores(features.row(j)); });
  return features;
}

void centre_objects(Matrix<float>& features) {
  std::vector<float> means(features.columns());
  for (Index j = 0; j < features.rows(); ++j)
    add_multiple(means, 1 / static_cast<float>(features.rows()), features.row(j));
  for (Index j = 0; j < features.rows(); ++j) add_multiple(features.row(j), -1, means);
}

Matrix<float> leading_components(const Matrix<float>& features, Index count, Random random) {
  // Subspace iteration. It need not converge: any start in the span of the features is as Gaussian as they are.
  constexpr int kRounds = 5;
  Matrix<float> components = product(normal_matrix(count, features.rows(), random), features);
  std::vector<float> eigenvalues;
  for (int round = 0; round < kRounds; ++round) {
    components = product(row_products(components, features), features);
    eigenvalues = orthonormalise(components);
  }
  for (Index c = 0; c < count; ++c) normalise(components.row(c), std::sqrt(eigenvalues[c]));
  return components;
}

GaussianReference::GaussianReference(const Matrix<float>& features) : features_(features), root_(features) {
  const float factor = 1 / std::sqrt(static_cast<float>(features.columns() - 1));
  for (Index j = 0; j < features.rows(); ++j) {
    centre(root_.row(j));
    Index known = 0;
    while (known + 1 < features.columns() && std::isnan(features(j, known))) ++known;
    means_.push_back(features(j, known) - root_(j, known));
    for (float& x : root_.row(j)) x *= factor;
  }
  if (features.rows() < features.columns()) root_ = root_of(row_products(root_, root_));
}

Matrix<float> GaussianReference::draw(Random random) const {
  Matrix<float> table = product(root_, normal_matrix(root_.columns(), features_.columns(), random));
  for (Index j = 0; j < table.rows(); ++j) {
    for (Index i = 0; i < table.columns(); ++i) {
      table(j, i) += std::isnan(features_(j, i)) ? features_(j, i) : means_[j];
    }
  }
  return table;
}

}  // namespace coterie
