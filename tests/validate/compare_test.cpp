#include "coterie/validate/compare.h"

#include <nlohmann/json.hpp>

#include "coterie/base/random.h"
#include "support/samples.h"
#include "support/shared.h"

namespace coterie {
namespace {

using Json = nlohmann::json;

Partition partition_of(const Json& labels) {
  std::vector<Label> numbers;
  for (const Json& label : labels) numbers.push_back(label.is_null() ? kNoLabel : label.get<Label>());
  return Partition(numbers);
}

void expect_indices(const Partition& a, const Partition& b, const Json& expected) {
  const std::vector<Score> scores = compare(a, b);
  EXPECT_EQ(scores.size(), expected.size());
  for (const auto& [name, value] : scores) EXPECT_NEAR(value, expected.at(name), 1e-9) << name;
}

TEST(Compare, MatchesRAndScikitLearn) {
  SKIP_WITHOUT_SHARED();
  const Json expected = Json::parse(test::shared_text("reference/consensus/expected.json"));
  for (const Json& pair : expected["pairs"]) {
    SCOPED_TRACE(pair["name"].get<std::string>());
    expect_indices(partition_of(pair["a"]), partition_of(pair["b"]), pair["indices"]);
  }
  std::vector<Label> a;
  std::vector<Label> b;
  for (Label cell = 0; cell < 9; ++cell) {
    const std::size_t count = expected["large_counts"]["contingency"][cell / 3][cell % 3];
    a.insert(a.end(), count, cell / 3);
    b.insert(b.end(), count, cell % 3);
  }
  expect_indices(Partition(a), Partition(b), expected["large_counts"]["indices"]);
}

TEST(Compare, CountsPairsAsTheDefinitionDoes) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Ensemble two = test::sample_ensemble({.objects = 30, .members = 2, .most_k = 15, .seed = seed});
    double both = 0;
    double either = 0;
    for (Index i = 0; i < 30; ++i) {
      for (Index j = 0; j < i; ++j) {
        both += two[0][i] == two[0][j] && two[1][i] == two[1][j] ? 1 : 0;
        either += two[0][i] == two[0][j] || two[1][i] == two[1][j] ? 1 : 0;
      }
    }
    const Partition a(two[0].labels());
    const Partition b(two[1].labels());
    EXPECT_DOUBLE_EQ(compare(a, b, "jaccard"), both / either);
    EXPECT_DOUBLE_EQ(compare(a, b, "rand"), 1 - ((either - both) / 435));
    EXPECT_GE(compare(a, b, "purity"), compare(a, b, "matched_accuracy"));
  }
}

TEST(Compare, AdjustedIndicesAverageZeroOnIndependentLabels) {
  double rand = 0;
  double ami = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Ensemble two = test::sample_ensemble({.objects = 40, .members = 2, .seed = seed});
    rand += compare(Partition(two[0].labels()), Partition(two[1].labels()), "adjusted_rand") / 400;
    ami += compare(Partition(two[0].labels()), Partition(two[1].labels()), "ami_arithmetic") / 400;
  }
  EXPECT_NEAR(rand, 0, 0.01);
  EXPECT_NEAR(ami, 0, 0.01);
}

TEST(Compare, ManySingletonsNeedNoSquareTable) {
  const std::vector<Index> numbers = iota(100'000);
  const Partition singletons(std::vector<Label>(numbers.begin(), numbers.end()));
  EXPECT_EQ(compare(singletons, singletons, "matched_accuracy"), 1);
  EXPECT_EQ(compare(singletons, singletons, "ami_max"), 1);
}

TEST(Compare, NeedsTwoObjectsLabelledInBoth) {
  EXPECT_THAT([] { (void)compare(Partition({0, -1, 1}), Partition({0, 0, -1})); }, test::refuses_with("two objects"));
  EXPECT_THAT([] { (void)compare(Partition({0, 1, 1}), Partition({0, 0})); }, test::refuses_with("3 objects"));
}

}  // namespace
}  // namespace coterie
