#include <nlohmann/json.hpp>

#include "coterie/base/parallel.h"
#include "coterie/cluster/linkage.h"
#include "coterie/consensus/consensus.h"
#include "coterie/ensemble/coassociation.h"
#include "support/samples.h"
#include "support/shared.h"

namespace coterie {
namespace {

using Json = nlohmann::json;

void expect_tree(const Dendrogram& tree, const Json& expected, double unit) {
  for (std::size_t m = 0; m < tree.merges.size() && expected["heights_tie_free"] == true; ++m) {
    EXPECT_NEAR(tree.merges[m].height * unit, expected["heights"][m], 1e-9);
  }
  for (const auto& cut : expected["cuts"].items()) {
    EXPECT_EQ(tree.cut(std::stoi(cut.key())), Partition(cut.value().get<std::vector<Label>>())) << cut.key();
  }
  if (!expected.contains("lifetime_k")) return;
  for (int k = 2; k < tree.objects(); ++k) EXPECT_LE(tree.lifetime(k), tree.lifetime(expected["lifetime_k"]));
}

TEST(LinkageConsensus, MatchesR) {
  SKIP_WITHOUT_SHARED();
  for (const std::string name : {"tiefree", "ties", "missing"}) {
    const Ensemble ensemble = test::shared_ensemble(name);
    const Json trees = Json::parse(test::shared_text("reference/consensus/" + name + "/details.json"))["linkage"];
    for (const std::string function : {"single", "complete", "average", "ward"}) {
      SCOPED_TRACE(testing::Message() << name << ' ' << function);
      Remarks remarks;
      expect_tree(*find_consensus(function, ensemble, {.k = 2}, remarks).tree,
                  trees[function == "ward" ? "ward.D" : function], 1);
    }
    expect_tree(agglomerate(Coassociation(ensemble).disagreements(), Linkage::ward), trees["ward.D2"],
                1.0 / ensemble.size());
  }
}

TEST(LinkageConsensus, NeverPartsIdenticalRows) {
  Remarks remarks;
  const Consensus consensus = find_consensus("average", test::sample_ensemble({.signal = 1}), {.k = {2, 5}}, remarks);
  EXPECT_EQ(consensus.tree->objects(), 40);
  EXPECT_EQ(consensus.partitions.back().k(), 3);
}

TEST(LinkageConsensus, UsesRepresentativesOverBudgetAndSaysSo) {
  const Ensemble ensemble = test::sample_ensemble({.objects = 900, .members = 40, .signal = 0.8});
  Remarks remarks;
  const Partition exact = find_consensus("average", ensemble, {.k = 3}, remarks).partitions[0];
  EXPECT_TRUE(remarks.notes.empty());
  const RunScope scope({.max_memory = 100'000});
  EXPECT_EQ(find_consensus("average", ensemble, {.k = 3}, remarks).partitions[0], exact);
  EXPECT_THAT(remarks.notes, testing::ElementsAre(testing::HasSubstr("representatives")));
  EXPECT_THAT([&] { (void)find_consensus("average", ensemble, {.k = 50}, remarks); },
              test::refuses_with("--max-memory"));
}

}  // namespace
}  // namespace coterie
