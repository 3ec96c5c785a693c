#include "coterie/consensus/chromosome.h"

#include "consensus/run.h"
#include "coterie/validate/anmi.h"

namespace coterie {
namespace {

TEST(Chromosome, KeepsItsFitnessEqualToAnmiAndItsClustersFilled) {
  const Ensemble ensemble = test::sample_ensemble({.objects = 12, .missing = 0.5});
  const AnmiTerms shared(ensemble);
  Chromosome chromosome(shared, 3, test::in_runs({6, 5, 1}).labels());
  Random random(0);
  for (int step = 0; step < 300; ++step) {
    chromosome.move(random.below(12), static_cast<Label>(random.below(3)));
    const Partition partition(chromosome.labels());
    ASSERT_EQ(partition.k(), 3);
    ASSERT_NEAR(chromosome.fitness(), anmi(ensemble, partition), 1e-10);
  }
}

TEST(GeneticConsensus, NearlyAlwaysFindsTheHighestAnmiOfAllBisections) {
  int found = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Ensemble ensemble = test::sample_ensemble({.objects = 10, .missing = 0.2, .seed = seed});
    double highest = 0;
    for (int bits = 1; bits < 512; ++bits) {
      std::vector<Label> labels(10);
      for (int i = 0; i < 10; ++i) labels[i] = (bits >> i) & 1;
      highest = std::max(highest, anmi(ensemble, Partition(labels)));
    }
    found += anmi(ensemble, test::run_consensus("genetic", ensemble, 2).partition) > highest - 1e-12;
  }
  EXPECT_GE(found, 11);
}

}  // namespace
}  // namespace coterie
