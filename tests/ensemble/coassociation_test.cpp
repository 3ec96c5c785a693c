#include "coterie/ensemble/coassociation.h"

#include "coterie/ensemble/distinct.h"
#include "coterie/ensemble/membership.h"
#include "support/machine.h"
#include "support/samples.h"
#include "support/shared.h"

namespace coterie {
namespace {

using test::sample_ensemble;
using testing::ElementsAre;

const test::EnsembleShape kShapes[] = {
    {.objects = 1, .members = 1},
    {.objects = 37, .members = 65, .missing = 0.4},
    {.objects = 20, .members = 600, .signal = 0.9},                  // Counts beyond a byte.
    {.objects = 513, .members = 3},                                  // Beyond a bitmap.
    {.objects = 3, .members = 65535, .signal = 1},                   // Every bit of a count.
    {.objects = 200, .members = 17, .most_k = 70, .missing = 0.2},   // Members with one bitmap a cluster, and with two.
    {.objects = 330, .members = 3, .most_k = 3000, .missing = 0.1},  // Labels beyond a byte.
};

TEST(Labeling, ClosesUpUnusedNumbersAndRemembersThem) {
  const Labeling member(std::vector<Label>{7, -1, 2, 7});
  EXPECT_THAT(member.labels(), ElementsAre(1, kNoLabel, 0, 1));
  EXPECT_THAT(member.given_labels(), ElementsAre(2, 7));
  EXPECT_THAT(member.select(std::vector<Index>{3, -1}).given_labels(), ElementsAre(7));
  EXPECT_THAT([] { (void)Ensemble({Partition({0, 1}), Partition({0})}); }, test::refuses_with("member 2 labels 1"));
}

TEST(Coassociation, MatchesTheDefinition) {
  for (const test::EnsembleShape& shape : kShapes) {
    const Ensemble ensemble = sample_ensemble(shape);
    const Matrix<double> expected = test::naive_coassociation(ensemble);
    test::on_every_instruction_set([&] {
      const Coassociation pairs(ensemble);
      EXPECT_TRUE(pairs.dense() == expected) << shape.objects;
      const Matrix<double> apart = pairs.disagreements().tabulate();
      for (Index j = 0; j < shape.objects; ++j) ASSERT_NEAR(apart(0, j), ensemble.size() * (1 - expected(0, j)), 1e-9);
    });
  }
}

TEST(Coassociation, TheStartOfARowIsAsInTheWholeRow) {
  const Coassociation pairs(sample_ensemble({.objects = 1100, .missing = 0.2}));
  Coassociation::Counts whole;
  Coassociation::Counts start;
  pairs.count(700, whole);
  for (const Index others : {0, 1, 512, 513}) {
    pairs.count(700, others, start);
    ASSERT_GE(start.seen.size(), others);
    EXPECT_TRUE(std::equal(start.together.begin(), start.together.begin() + others, whole.together.begin()));
    EXPECT_TRUE(std::equal(start.seen.begin(), start.seen.begin() + others, whole.seen.begin()));
  }
}

TEST(Coassociation, MatchesConsensusClusterPlus) {
  SKIP_WITHOUT_SHARED();
  for (const std::string name : {"tiefree", "ties", "missing"}) {
    const Matrix<double> shares = Coassociation(test::shared_ensemble(name)).dense();
    const auto expected = test::shared_cells("reference/consensus/" + name + "/coassociation.csv");
    ASSERT_EQ(shares.rows(), expected.size());
    for (Index i = 0; i < shares.rows(); ++i) {
      for (Index j = 0; j < shares.rows(); ++j) ASSERT_NEAR(shares(i, j), std::stod(expected[i][j]), 1e-9);
    }
  }
}

Matrix<double> as_doubles(const Matrix<float>& values) {
  return {values.rows(), values.columns(), std::vector<double>(values.values().begin(), values.values().end())};
}

TEST(Membership, ProductsMatchTheDefinition) {
  std::vector<test::EnsembleShape> shapes(std::begin(kShapes), std::end(kShapes));
  shapes.push_back({.objects = 4200, .members = 2});  // Beyond a run.
  for (const test::EnsembleShape& shape : shapes) {
    const Ensemble ensemble = sample_ensemble(shape);
    const Membership h(ensemble);
    const Index columns = 1 + (shape.objects % 23);
    const Matrix<double> by_cluster = as_doubles(test::small_integers(h.clusters(), columns, 1));
    const Matrix<double> by_object = as_doubles(test::small_integers(shape.objects, columns, 2));
    Matrix<double> gathered(shape.objects, columns);
    Matrix<double> scattered(h.clusters(), columns);
    for (Index l = 0; l < ensemble.size(); ++l) {
      const std::vector<Label> labels = ensemble[l].labels();
      for (Index i = 0; i < shape.objects; ++i) {
        for (Index c = 0; c < columns && labels[i] != kNoLabel; ++c) {
          gathered(i, c) += by_cluster(h.first_cluster(l) + labels[i], c);
          scattered(h.first_cluster(l) + labels[i], c) += by_object(i, c);
        }
      }
    }
    test::on_every_instruction_set([&] {
      EXPECT_TRUE(h.times(by_cluster) == gathered);
      EXPECT_TRUE(h.transposed_times(by_object) == scattered);
      Panel<float> rows(shape.objects, columns);
      Panel<float> sums(h.clusters(), columns);
      h.gather(to_panel<float>(by_cluster), 0, shape.objects, rows);
      h.scatter(to_panel<float>(by_object), 0, shape.objects, sums);
      for (Index i = 0; i < shape.objects; ++i) ASSERT_EQ(rows(i, columns - 1), gathered(i, columns - 1));
      for (Index a = 0; a < h.clusters(); ++a) ASSERT_EQ(sums(a, columns - 1), scattered(a, columns - 1));
    });
  }
}

TEST(Distinct, GroupsIdenticalRowsWithTheirGaps) {
  const DistinctRows rows = distinct_rows(Ensemble({Partition({0, 0, 1, 0, 0}), Partition({0, -1, 0, 0, -1})}));
  EXPECT_THAT(rows.groups, ElementsAre(0, 1, 2, 0, 1));
  EXPECT_THAT(rows.sizes, ElementsAre(2, 2, 1));
}

TEST(Distinct, RepresentativesKeepATinyCluster) {
  std::vector<Label> labels(5000);
  labels[4321] = 1;
  EXPECT_THAT(representatives(Ensemble({Partition(labels)}), 50, Random(0)), testing::Contains(4321));
}

TEST(Membership, SparseOverlapsAndTheirProductsAreTheDenseOnes) {
  // The last has so many cells that they are sorted and not counted.
  for (const int k : {3, 60, 1500}) {
    const Ensemble ensemble = test::sample_ensemble({.objects = 2 * k + 70, .members = 4, .most_k = k, .missing = 0.1});
    Random random(k);
    std::vector<Label> labels(ensemble.objects());
    for (Label& label : labels) label = static_cast<Label>(random.between(-1, k - 1));
    const Partition partition(labels);
    const Membership membership(ensemble);
    const Matrix<double> dense = membership.overlaps(partition);
    const SparseMatrix sparse = membership.sparse_overlaps(partition);
    Matrix<double> filled(sparse.rows(), partition.k());
    for (Index a = 0; a < sparse.rows(); ++a) {
      for (Index entry = sparse.starts[a]; entry < sparse.starts[a + 1]; ++entry)
        filled(a, sparse.columns[entry]) = sparse.values[entry];
    }
    EXPECT_TRUE(filled == dense);
    Matrix<double> product(ensemble.objects(), partition.k());
    membership.for_each_product(
        sparse, partition.k(), [&](Index i, std::span<double> row) { std::ranges::copy(row, product.row(i).begin()); });
    EXPECT_TRUE(product == membership.times(dense));
  }
}

}  // namespace
}  // namespace coterie
