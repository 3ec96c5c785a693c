#include "coterie/base/tiles.h"

#include <gtest/gtest.h>

#include <numeric>
#include <vector>

#include "coterie/base/random.h"

namespace coterie {
namespace {

TEST(Tiles, SelectsObjectsAndFeaturesInTheGivenOrderAndClearsTheSpareLanes) {
  Matrix<float> rows(200, 5);
  std::iota(rows.values().begin(), rows.values().end(), 1.0F);
  Random random(0);
  for (const Index count : {0, 1, 64, 130}) {
    for (const std::vector<Index>& asked : {std::vector<Index>{}, std::vector<Index>{4, 0, 2}}) {
      std::vector<Index> objects = random.sample(rows.rows(), count);
      random.shuffle(objects);
      const std::vector<Index> features = asked.empty() ? iota(rows.columns()) : asked;
      const Tiles chosen = Tiles(rows).select(objects, asked);
      ASSERT_EQ(chosen.objects(), count);
      ASSERT_EQ(chosen.features(), std::ssize(features));
      for (Index i = 0; i < chosen.lanes(); ++i) {
        for (Index f = 0; f < chosen.features(); ++f)
          ASSERT_EQ(chosen(i, f), i < count ? rows(objects[i], features[f]) : 0.0F);
      }
    }
  }
}

}  // namespace
}  // namespace coterie
