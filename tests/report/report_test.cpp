#include "coterie/report/report.h"

#include "coterie/base/random.h"
#include "coterie/pipeline/cluster.h"
#include "support/samples.h"

namespace coterie {
namespace {

using testing::HasSubstr;

TEST(Report, NeedsNoTableAfterCombine) {
  const Report made = report(combine(test::sample_ensemble({.signal = 1}), {.k = 3}), {});
  EXPECT_THAT(made.html, HasSubstr("<h1>3 clusters among 40 objects</h1>"));
  ASSERT_EQ(made.figures.size(), 2);
  for (const Figure& figure : made.figures) EXPECT_THAT(made.html, HasSubstr(figure.svg));
}

TEST(Report, RefusesAnotherTableOrAnEmptyResult) {
  const Result result = combine(test::sample_ensemble({}), {.k = 3});
  EXPECT_THAT([&] { (void)report(result, test::clear_blobs(30)); },
              test::refuses_with("the table has 30 rows, but 40 were clustered"));
  EXPECT_THAT([] { (void)report(Result(), {}); }, test::refuses_with("nothing to report"));
}

TEST(Report, StaysSmallWithManyClustersAndLongText) {
  constexpr Index kRows = 20'000;
  Random random(0);
  Matrix<double> values(kRows, 3);
  for (double& value : values.values()) value = random.normal();
  Table table = Table::numeric(std::move(values));
  table.columns[0].name.assign(6'000'000, 'x');
  table.annotations.assign(14, table.columns[1]);
  std::vector<Label> labels(kRows);
  for (Label& label : labels) label = static_cast<Label>(random.below(300));
  const Partition partition(labels);
  Result result{.recipe = {.k = 300, .seed = 0},
                .partition = partition,
                .confidence = std::vector(kRows, 0.5),
                .ensemble = Ensemble(std::vector{partition}),
                .chosen_k = 300};
  for (int i = 0; i < 500; ++i) result.remarks.note("example", std::to_string(i) + std::string(20'000, 'n'));
  EXPECT_LT(report(result, table, std::string(6'000'000, 'c'), {.with_rows = true}).html.size(), 3'000'000);
}

}  // namespace
}  // namespace coterie
