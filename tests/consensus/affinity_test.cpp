#include "coterie/consensus/affinity.h"

#include "support/machine.h"
#include "support/samples.h"
#include "support/squares.h"

namespace coterie {
namespace {

TEST(Affinity, ProductsByListsMatchTheDefinition) {
  constexpr Index kObjects = 150;
  constexpr Index kColumns = 77;
  const Ensemble distinct = test::sample_ensemble({.objects = kObjects, .members = 60, .most_k = 140, .missing = 0.1});
  std::vector<Labeling> twice(distinct.begin(), distinct.end());
  twice.insert(twice.end(), distinct.begin(), distinct.end());
  const Ensemble ensemble(twice);
  const Membership membership(ensemble);
  Random random(0);
  std::vector<double> by_object(kObjects);
  std::vector<double> by_cluster(membership.clusters());
  for (double& value : by_object) value = random.uniform();
  for (double& value : by_cluster) value = random.uniform();
  const Matrix<double> x = test::tabulate(kObjects, kColumns, [&](Index, Index) { return random.uniform(); });
  Matrix<double> sums = membership.transposed_times(
      test::tabulate(kObjects, kColumns, [&](Index i, Index c) { return by_object[i] * x(i, c); }));
  sums = test::tabulate(sums.rows(), kColumns, [&](Index a, Index c) { return by_cluster[a] * sums(a, c); });
  const Matrix<double> spread = membership.times(sums);

  test::on_every_instruction_set([&] {
    Affinity affinity(ensemble, membership, by_object, by_cluster);
    ASSERT_TRUE(affinity.goes_by_lists(kColumns));
    Panel<double> product(kObjects, kColumns);
    affinity.times(to_panel<double>(x), product);
    EXPECT_TRUE(test::are_close(
        test::tabulate(kObjects, kColumns, [&](Index i, Index c) { return product(i, c) / by_object[i]; }), spread));
    const Panel<double>& table = affinity.to_clusters(to_panel<double>(x));
    EXPECT_TRUE(
        test::are_close(test::tabulate(sums.rows(), kColumns, [&](Index a, Index c) { return table(a, c); }), sums));
  });
}

}  // namespace
}  // namespace coterie
