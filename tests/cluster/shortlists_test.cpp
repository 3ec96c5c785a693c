#include "coterie/cluster/shortlists.h"

#include "coterie/cluster/kmeans.h"
#include "coterie/kernels/centres.h"
#include "support/machine.h"

namespace coterie {
namespace {

/// Round groups whose centres are about `spacing` standard deviations apart in each feature.
Tiles round_groups(Index objects, double spacing, Random& random) {
  Matrix<double> means(4, 5);
  for (double& mean : means.values()) mean = spacing * random.normal();
  Matrix<float> rows(objects, 5);
  for (Index i = 0; i < objects; ++i) {
    for (Index f = 0; f < 5; ++f) rows(i, f) = static_cast<float>(means(i % 4, f) + random.normal());
  }
  return Tiles(rows);
}

/// The state of Lloyd's algorithm, with every round in full.
struct PlainLloyd {
  Matrix<float> centres;
  std::vector<Label> labels;
  Matrix<double> sums{centres.rows(), centres.columns()};
  std::vector<Index> sizes = std::vector<Index>(centres.rows());
  std::vector<float> norms = std::vector<float>(centres.rows());

  PlainLloyd(const Tiles& data, Matrix<float> start) : centres(std::move(start)), labels(data.lanes(), kNoLabel) {
    for (Index c = 0; c < centres.rows(); ++c) {
      for (const float x : centres.row(c)) norms[c] += x * x;
      norms[c] /= 2;
    }
  }
  Index assign(const Tiles& data) {
    return kernels::reassign(data, centres, norms.data(), labels.data(), sums, sizes.data());
  }
  void update() { kernels::move_centres(sums, sizes.data(), centres, norms.data()); }
};

TEST(Shortlists, GiveExactlyTheRoundsOfThePlainStepWhileComparingLess) {
  test::on_every_instruction_set([] {
    for (const double spacing : {0.0, 2.0, 20.0}) {
      Random random(3);
      const Tiles data = round_groups(1001, spacing, random);
      PlainLloyd plain(data, random_centres(data, 12, random));
      for (int round = 0; round < 2; ++round) plain.assign(data), plain.update();
      PlainLloyd listed = plain;
      Shortlists shortlists(data, listed.labels, listed.centres, listed.norms);
      for (int round = 0; round < 15; ++round) {
        ASSERT_EQ(shortlists.reassign(listed.centres, listed.norms, listed.labels, listed.sums, listed.sizes),
                  plain.assign(data));
        ASSERT_TRUE(std::equal(plain.labels.begin(), plain.labels.begin() + data.objects(), listed.labels.begin()));
        ASSERT_EQ(listed.sums, plain.sums);
        plain.update();
        listed.update();
      }
      if (spacing == 20) {
        EXPECT_LT(shortlists.share_compared(), 0.6);
      }
    }
  });
}

TEST(Shortlists, ALongRunEndsWhereThePlainOneDoes) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    const Tiles data = round_groups(4000, 8, random);
    const Matrix<float> start = random_centres(data, 12, random);
    PlainLloyd plain(data, start);
    int rounds = 1;
    for (; rounds <= 100 && plain.assign(data) > 0; ++rounds) plain.update();
    const KmeansResult fit = lloyd(data, start, 100);
    EXPECT_EQ(fit.centres, plain.centres);
    EXPECT_EQ(fit.rounds, std::min(rounds, 100));
  }
}

}  // namespace
}  // namespace coterie
