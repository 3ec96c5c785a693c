#include "coterie/diagnostics/confounders.h"

#include <gmock/gmock.h>

#include <cmath>

#include "coterie/base/random.h"
#include "coterie/base/text.h"

namespace coterie {
namespace {

using testing::HasSubstr;

constexpr Index kSamples = 60;

/// Counts of 100 genes in three subtypes, of which each raises ten genes. Odd samples are `depth` times deeper.
Table gene_counts(int seed, double depth) {
  Random random(seed);
  Matrix<double> counts(kSamples, 100);
  for (Index j = 0; j < counts.columns(); ++j) {
    const double base = std::exp(4 + random.normal());
    for (Index i = 0; i < kSamples; ++i) {
      counts(i, j) =
          std::round(base * (j / 10 == i % 3 ? 6 : 1) * (i % 2 == 1 ? depth : 1) * std::exp(0.3 * random.normal()));
    }
  }
  return Table::numeric(std::move(counts));
}

Partition samples_modulo(int k) {
  std::vector<Label> labels(kSamples);
  for (Label i = 0; i < kSamples; ++i) labels[i] = i % k;
  return Partition(std::move(labels));
}

TEST(Confounders, NamesTheTotalsOnlyIfTheyAreWhatSeparatesTheClusters) {
  const auto warns = [](const Table& table, int k) {
    Remarks remarks;
    warn_of_row_totals(table, samples_modulo(k), remarks);
    return remarks.has("clusters_follow_totals");
  };
  for (int seed = 0; seed < 20; ++seed) {
    EXPECT_TRUE(warns(gene_counts(seed, 4), 2));
    EXPECT_TRUE(warns(gene_counts(seed, 4), 6));
    EXPECT_FALSE(warns(gene_counts(seed, 4), 3));
    EXPECT_FALSE(warns(gene_counts(seed, 1), 3));  // The subtypes' totals differ, but so do their profiles.
  }
}

TEST(Confounders, NamesAnAnnotationThatNearlyEqualsTheClusters) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    std::vector<std::string> sex;
    std::vector<double> purity;
    std::vector<double> age;
    std::vector<double> batch;
    for (Index i = 0; i < kSamples; ++i) {
      sex.emplace_back((i % 2 == 0) != (i == seed) ? "F" : "M");
      purity.push_back(static_cast<double>(i % 2) + random.uniform());
      age.push_back(static_cast<double>(i % 2) + random.normal());
      batch.push_back(static_cast<double>(i % 6));
    }
    const std::vector<Column> annotations{Column::categorical("sex", sex),
                                          {.name = "purity", .values = purity},
                                          {.name = "age", .values = age},
                                          {.name = "batch", .values = batch}};
    Remarks remarks;
    warn_of_matching_annotations(annotations, samples_modulo(2), remarks);
    EXPECT_THAT(remarks.warnings, testing::ElementsAre(HasSubstr("groups of the annotation 'sex'"),
                                                       HasSubstr("ranges of the annotation 'purity'")));
    Remarks on_subtypes;
    warn_of_matching_annotations(annotations, samples_modulo(3), on_subtypes);
    EXPECT_THAT(on_subtypes.warnings, testing::IsEmpty());
  }
}

}  // namespace
}  // namespace coterie
