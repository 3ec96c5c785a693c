#include "coterie/consensus/functions/rows.h"

#include "coterie/cluster/linkage.h"
#include "coterie/consensus/consensus.h"
#include "support/samples.h"
#include "support/squares.h"

namespace coterie {
namespace {

Matrix<double> naive_row_distances(const Ensemble& ensemble) {
  const Matrix<double> shares = test::naive_coassociation(ensemble);
  return test::tabulate(shares.rows(), shares.rows(), [&](Index i, Index j) {
    double sum = 0;
    for (Index c = 0; c < shares.rows(); ++c) sum += std::pow(shares(i, c) - shares(j, c), 2);
    return std::sqrt(sum);
  });
}

TEST(RowsConsensus, IsTheLinkageOfTheRowsEvenWithRepeatsAndMissingLabels) {
  std::vector<Index> rows = iota(35);
  rows.insert(rows.end(), {3, 3, 3, 20, 9});
  for (const double missing : {0.0, 0.2}) {
    const Ensemble ensemble =
        test::sample_ensemble({.objects = 35, .members = 31, .missing = missing, .signal = 0.4}).select(rows);
    const Matrix<double> square = naive_row_distances(ensemble);
    EXPECT_TRUE(test::are_close(row_distances(ensemble), square));
    for (const auto& [name, linkage] :
         {std::pair("rows-single", Linkage::single), {"rows-average", Linkage::average}}) {
      Remarks remarks;
      const Consensus consensus = find_consensus(name, ensemble, {.k = 3}, remarks);
      const Dendrogram wanted = agglomerate(Dissimilarities::of(square), linkage);
      EXPECT_EQ(consensus.partitions[0], wanted.cut(3));
      for (Index m = 0; m < 39; ++m) EXPECT_NEAR(consensus.tree->merges[m].height, wanted.merges[m].height, 1e-9);
    }
  }
}

TEST(RowsConsensus, PamFindsTheGroupsThatTheMembersHintAt) {
  std::vector<Label> groups(60);
  for (Label i = 0; i < 60; ++i) groups[i] = i % 3;
  Remarks remarks;
  const Ensemble ensemble = test::sample_ensemble({.objects = 60, .members = 40, .signal = 0.6});
  EXPECT_EQ(find_consensus("rows-pam", ensemble, {.k = 3}, remarks).partitions[0], Partition(groups));
}

}  // namespace
}  // namespace coterie
