#include "coterie/validate/consensus_statistics.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "support/machine.h"
#include "support/samples.h"
#include "support/shared.h"

namespace coterie {
namespace {

using Json = nlohmann::json;

Json details(const std::string& name) {
  return Json::parse(test::shared_text("reference/consensus/" + name + "/details.json"));
}

void expect_value(double found, const Json& expected) {
  EXPECT_THAT(found, testing::NanSensitiveDoubleNear(expected.is_null() ? NAN : expected.get<double>(), 1e-9));
}

void expect_spread(const Ensemble& ensemble, const Json& expected) {
  const ConsensusSpread spread = consensus_spread(ensemble);
  expect_value(spread.area(), expected["area"]);
  expect_value(spread.pac(), expected["pac"]);
  expect_value(spread.entropy, expected["consensus_entropy"]);
}

void expect_means(const Ensemble& ensemble, const Json& expected) {
  const auto labels = expected["labels"].get<std::vector<Label>>();
  const Partition partition(labels);
  const Matrix<double> items = item_consensus(ensemble, partition);
  const std::vector<double> clusters = cluster_consensus(items, partition);
  // Each object `j` says what the reference calls its cluster.
  for (Index j = 0; j < partition.size(); ++j) {
    expect_value(clusters[partition[j]], expected["cluster_consensus"][labels[j] - 1]);
    for (Index i = 0; i < partition.size(); ++i) {
      expect_value(items(i, partition[j]), expected["item_consensus"][i][labels[j] - 1]);
    }
  }
}

TEST(Stability, EqualsConsensusClusterPlus) {
  SKIP_WITHOUT_SHARED();
  for (const std::string name : {"tiefree", "ties", "missing"}) {
    SCOPED_TRACE(name);
    const Json expected = details(name);
    const Ensemble ensemble = test::shared_ensemble(name);
    expect_spread(ensemble, expected["monti"]);
    for (const Json& partition : expected["partitions"]) expect_means(ensemble, partition);
  }
}

TEST(Stability, EqualsARealRunOfConsensusClusterPlus) {
  SKIP_WITHOUT_SHARED();
  const Ensemble all = test::shared_ensemble("missing");
  const Json sweep = details("missing")["monti_sweep"];
  ASSERT_EQ(sweep.size(), 4);
  for (const Json& k : sweep) {
    const Ensemble own(
        std::vector(all.begin() + k["first_member"].get<int>() - 1, all.begin() + k["last_member"].get<int>()));
    expect_spread(own, k);
    expect_means(own, k);
  }
}

TEST(Stability, TheCdfMatchesTheDefinition) {
  for (const double missing : {0.0, 0.3}) {
    const Ensemble ensemble = test::sample_ensemble({.objects = 270, .members = 10, .missing = missing, .signal = 0.7});
    const Matrix<double> shares = test::naive_coassociation(ensemble);
    std::vector<double> cdf(101);
    for (Index i = 0; i < 270; ++i) {
      for (Index j = 0; j < i; ++j) cdf[static_cast<int>(std::ceil((100 * shares(i, j)) - 1e-9))] += 2.0 / (270 * 269);
    }
    std::partial_sum(cdf.begin(), cdf.end(), cdf.begin());
    test::on_every_instruction_set(
        [&] { EXPECT_THAT(consensus_spread(ensemble).cdf, testing::Pointwise(testing::DoubleNear(1e-9), cdf)); });
  }
}

TEST(Stability, OneInTenIsClearAndNineInTenIsAmbiguous) {
  const auto pac = [](int together) {
    std::vector<Partition> members(together, Partition({0, 0}));
    members.resize(10, Partition({0, 1}));
    return consensus_spread(Ensemble(members)).pac();
  };
  EXPECT_THAT((std::vector{pac(0), pac(1), pac(2), pac(9), pac(10)}), testing::ElementsAre(0, 0, 1, 1, 0));
}

}  // namespace
}  // namespace coterie
