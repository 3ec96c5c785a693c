#include "coterie/numeric/truncated_svd.h"

#include <gmock/gmock.h>

#include <cmath>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/kernels/sparse.h"
#include "coterie/numeric/symmetric.h"

namespace coterie {
namespace {

/// Noise, with four groups of rows that each favour their own columns.
SparseRows grouped_counts(Index rows, Index columns) {
  Random random(1);
  SparseRows matrix{.columns = columns};
  for (Index i = 0; i < rows; ++i) {
    const Index group = i % 10 < 4 ? 0 : i % 10 < 7 ? 1 : i % 10 < 9 ? 2 : 3;
    for (Index j = 0; j < columns; ++j) {
      if (random.chance(j % 4 == group ? 0.7 : 0.05)) matrix.add(j, static_cast<float>(random.between(1, 3)));
    }
    matrix.end_row();
  }
  return matrix;
}

Matrix<double> densified(const SparseRows& matrix) {
  Matrix<double> dense(matrix.rows(), matrix.columns);
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index e = matrix.starts[i]; e < matrix.starts[i + 1]; ++e) dense(i, matrix.indices[e]) = matrix.values[e];
  }
  return dense;
}

std::vector<double> column_means(const Matrix<double>& a) {
  std::vector<double> means(a.columns());
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < a.columns(); ++j) means[j] += a(i, j) / static_cast<double>(a.rows());
  }
  return means;
}

Matrix<double> naive_singular_vectors(const Matrix<double>& a, const std::vector<double>& means) {
  Matrix<double> gram(a.columns(), a.columns());
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < a.columns(); ++j) {
      for (Index l = 0; l < a.columns(); ++l) gram(j, l) += (a(i, j) - means[j]) * (a(i, l) - means[l]);
    }
  }
  return symmetric_eigenpairs(gram).vectors;
}

TEST(TruncatedSvd, MatchesADenseSolveTallOrWideAndCentredOrNot) {
  for (const auto& [rows, columns] : {std::pair<Index, Index>{150, 70}, {60, 90}, {40, 12}}) {
    for (const bool centred : {false, true}) {
      const SparseRows matrix = grouped_counts(rows, columns);
      const std::vector<double> means = centred ? column_means(densified(matrix)) : std::vector<double>(columns);
      const Matrix<double> expected = naive_singular_vectors(densified(matrix), means);
      const Matrix<float> found = right_singular_vectors(matrix, means, 3);
      ASSERT_EQ(found.columns(), 3);
      for (Index c = 0; c < 3; ++c) {
        double cosine = 0;
        for (Index j = 0; j < columns; ++j) cosine += found(j, c) * expected(j, c);
        EXPECT_NEAR(std::abs(cosine), 1, 1e-4)
            << rows << " by " << columns << ", centred " << centred << ", vector " << c;
      }
    }
  }
}

TEST(TruncatedSvd, IsTheSameOnAnyNumberOfThreadsAndAtAnyMagnitude) {
  SparseRows matrix = grouped_counts(1500, 40);
  const auto on = [&](int threads) {
    const RunScope scope({.threads = threads});
    return right_singular_vectors(matrix, std::vector<double>(40), 5);
  };
  const Matrix<float> first = on(1);
  EXPECT_TRUE(first == on(3));
  for (float& value : matrix.values) value *= 0x1p90F;
  EXPECT_TRUE(first == on(2));
}

TEST(TruncatedSvd, StopsAtTheRank) {
  SparseRows matrix{.columns = 100};
  for (Index i = 0; i < 120; ++i) {
    for (Index j = i % 2; j < 100; j += 2) matrix.add(j, 1);
    matrix.end_row();
  }
  EXPECT_EQ(right_singular_vectors(matrix, std::vector<double>(100), 10).columns(), 2);
  EXPECT_EQ(right_singular_vectors(matrix, std::vector<double>(100, 0.5), 10).columns(), 1);
  EXPECT_EQ(right_singular_vectors({.columns = 3, .starts = {0, 0, 0}}, std::vector<double>(3), 2).columns(), 1);
}

TEST(SparseKernels, MatchTheirDefinitionsAtWidthsThatLeaveATail) {
  const SparseRows a = grouped_counts(9, 7);
  const Matrix<double> dense = densified(a);
  const kernels::InstructionSet usual = kernels::instruction_set();
  for (const kernels::InstructionSet set : kernels::supported_instruction_sets()) {
    kernels::use_instruction_set(set);
    for (const Index width : {1, 17, 64, 100, 150}) {
      Panel<float> x(7, width);
      Panel<float> offset(1, width);
      Panel<float> y(6, width);
      Panel<float> z(7, width);
      for (Index c = 0; c < width; ++c) {
        offset(0, c) = static_cast<float>(c % 3);
        for (Index j = 0; j < 7; ++j) x(j, c) = static_cast<float>((j * c) % 5);
      }
      kernels::sparse_times(a, 2, 8, x, offset, y);
      kernels::add_sparse_transposed_times(a, 2, 8, y, z);
      for (Index c = 0; c < width; ++c) {
        std::vector<double> back(7);
        for (Index i = 2; i < 8; ++i) {
          double sum = -offset(0, c);
          for (Index j = 0; j < 7; ++j) sum += dense(i, j) * x(j, c);
          for (Index j = 0; j < 7; ++j) back[j] += dense(i, j) * sum;
          ASSERT_EQ(y(i - 2, c), sum);
        }
        for (Index j = 0; j < 7; ++j) ASSERT_EQ(z(j, c), back[j]);
      }
    }
  }
  kernels::use_instruction_set(usual);
}

}  // namespace
}  // namespace coterie
