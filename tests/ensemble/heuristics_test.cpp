#include "coterie/ensemble/heuristics.h"

#include <cmath>

#include "coterie/ensemble/projection_size.h"
#include "support/samples.h"

namespace coterie {
namespace {

Objects objects_of(const Table& table) { return {table, Encoding::fit(table, Scale::standard)}; }

/// The mean of something over many plans for 90 objects in five features.
template <class Value>
double mean_over_plans(const std::vector<std::string>& names, Value value) {
  const Objects objects = objects_of(test::clear_blobs());
  Random random(1);
  double sum = 0;
  for (int draw = 0; draw < 4000; ++draw) {
    sum += value(draw_plan({.selected = heuristics_named(names)}, objects, random));
  }
  return sum / 4000;
}

TEST(Heuristics, EachDrawsWhatThePaperSays) {
  using Plan = const MemberPlan&;
  EXPECT_EQ(mean_over_plans({"none"}, [](Plan p) { return p.k == 20 && p.rows.empty() && p.variables.empty(); }), 1);
  EXPECT_NEAR(mean_over_plans({"random-k"}, [](Plan p) { return p.k; }), 12, 0.4);
  EXPECT_NEAR(mean_over_plans({"subsample"}, [](Plan p) { return p.rows.size(); }), (20 + 90) / 2.0, 1.3);
  EXPECT_EQ(mean_over_plans({"weak"}, [](Plan p) { return p.max_rounds; }), 2);
  EXPECT_NEAR(mean_over_plans({"weak", "hybrid"}, [](Plan p) { return p.max_rounds == 2; }), 0.5, 0.03);
  // A fair coin for each feature, given that not all five come up tails.
  for (const Index feature : {0, 4}) {
    const auto kept = [&](Plan p) { return std::count(p.variables.begin(), p.variables.end(), feature); };
    EXPECT_NEAR(mean_over_plans({"features"}, kept), 16.0 / 31, 0.03);
  }
}

TEST(Heuristics, NoiseRedrawsItsShareOfTheLabels) {
  Random random(2);
  const Labeling noisy = finish_member({.k = 10, .noise_share = 0.05}, {}, std::vector<Label>(40'000), random);
  EXPECT_NEAR(noisy.cluster_sizes()[0] / 40'000.0, 1 - (0.05 * 0.9), 0.004);
}

TEST(Heuristics, AMemberRelabelsItsObjectsAlikeInEveryCombination) {
  Table table = test::clear_blobs(100);
  std::vector<double> gappy(100);
  for (Index i = 0; i < 100; ++i) gappy[i] = i % 7 == 0 ? NAN : table.columns[0].values[i];
  table.columns[0].values = gappy;
  const Objects objects = objects_of(table);
  for (unsigned bits = 0; bits < 128; ++bits) {
    Random random(bits);
    const MemberPlan plan = draw_plan({.selected = bits, .projection_size = 2, .noise_share = 0}, objects, random);
    const Labeling fitted = fit_on_features(base_clusterer("kmeans"), plan, objects, random);
    EXPECT_EQ(fitted.labelled(), 100);
    EXPECT_EQ(Labeling(label_by_features(*fitted.member(), objects)).labels(), fitted.labels()) << bits;
  }
}

TEST(Heuristics, UnsampledObjectsMayStayUnlabelled) {
  const Objects objects = objects_of(test::clear_blobs());
  Random random(3);
  const Heuristics heuristics{.selected = heuristics_named({"subsample"}), .item_share = 0.5, .label_unsampled = false};
  EXPECT_EQ(
      fit_on_features(base_clusterer("kmeans"), draw_plan(heuristics, objects, random), objects, random).labelled(),
      45);
}

TEST(Heuristics, KaisersRuleCountsIndependentBlocksOfFeatures) {
  Random random(4);
  Matrix<double> values(200, 7, 1);
  for (Index i = 0; i < 200; ++i) {
    for (Index j = 0; j < 6; ++j) {
      values(i, j) = j % 2 == 0 ? random.normal() : values(i, j - 1) + (0.1 * random.normal());
    }
  }
  EXPECT_EQ(kaiser_dimensions(objects_of(Table::numeric(values))), 3);
  EXPECT_EQ(kaiser_dimensions(objects_of(Table::numeric({3, 1, {1, 2, 4}}))), 1);
}

}  // namespace
}  // namespace coterie
