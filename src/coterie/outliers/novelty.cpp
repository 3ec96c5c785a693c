#include "coterie/outliers/novelty.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/parallel.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/outliers/nearest_observed.h"

namespace coterie {
namespace {

constexpr Index kSample = 2000;
constexpr Index kLandmarks = 256;

/// A limit is this many times the 99th percentile of the training distances.
constexpr float kMargin = 1.5F;

/// A cluster with fewer measured objects takes the limit of all clusters together, if that is wider.
constexpr std::size_t kEnoughToMeasure = 20;

struct Nearest {
  std::vector<Label> landmarks;
  std::vector<float> distances;
};

Nearest nearest(const Tiles& data, const Matrix<float>& landmarks) {
  Nearest found{nearest_centres(data, landmarks), std::vector<float>(data.objects())};
  for (Index i = 0; i < data.objects(); ++i) {
    double squares = 0;
    for (Index f = 0; f < data.features(); ++f) {
      const double difference = data(i, f) - landmarks(found.landmarks[i], f);
      squares += difference * difference;
    }
    found.distances[i] = static_cast<float>(std::sqrt(squares));
  }
  return found;
}

float limit_for(std::vector<float> distances) {
  if (distances.empty()) return 0;
  const auto high = distances.begin() + (std::ssize(distances) * 99 / 100);
  std::nth_element(distances.begin(), high, distances.end());
  return kMargin * *high;
}

/// A sample in random order, after one object of each cluster.
std::vector<Index> covering_sample(const Partition& partition, Random& random) {
  std::vector<Index> rows(partition.k(), -1);
  for (Index i = 0, found = 0; found < partition.k(); ++i) {
    if (partition[i] == kNoLabel || rows[partition[i]] >= 0) continue;
    rows[partition[i]] = i;
    ++found;
  }
  std::vector<Index> others = random.sample(partition.size(), kSample);
  std::erase_if(others, [&](Index i) { return partition[i] == kNoLabel || rows[partition[i]] == i; });
  random.shuffle(others);
  rows.insert(rows.end(), others.begin(), others.end());
  return rows;
}

}  // namespace

Novelty Novelty::fit(const Objects& objects, const Partition& partition, Random random) {
  Novelty novelty;
  novelty.view.draw_donors(objects, random);
  const std::vector<Index> rows = covering_sample(partition, random);
  const Index count = std::max<Index>(partition.k(), std::min(kLandmarks, std::ssize(rows) / 2));
  novelty.landmarks = novelty.view.of_rows(objects, std::span(rows).first(count)).rows(iota(count));
  const Nearest measured = nearest(novelty.view.of_rows(objects, std::span(rows).subspan(count)), novelty.landmarks);
  std::vector<std::vector<float>> by_cluster(partition.k());
  for (std::size_t i = 0; i < measured.distances.size(); ++i) {
    by_cluster[partition[rows[measured.landmarks[i]]]].push_back(measured.distances[i]);
  }
  const float pooled = limit_for(measured.distances);
  std::vector<float> limits;
  limits.reserve(by_cluster.size());
  for (const std::vector<float>& distances : by_cluster) {
    limits.push_back(std::max(limit_for(distances), distances.size() < kEnoughToMeasure ? pooled : 0));
  }
  for (Index l = 0; l < count; ++l) novelty.limits.push_back(limits[partition[rows[l]]]);
  return novelty;
}

std::vector<bool> Novelty::flag(const Objects& objects) const {
  std::vector<char> novel(objects.size());
  parallel_blocks(objects.features.tiles(), 16, [&](Index begin, Index end) {
    const Nearest found = nearest(view.of_tiles(objects, begin, end), landmarks);
    for (std::size_t i = 0; i < found.distances.size(); ++i) {
      novel[(begin * Tiles::kWidth) + i] = found.distances[i] > limits[found.landmarks[i]] ? 1 : 0;
    }
  });
  const Neighbours observed =
      nearest_by_observed_features(objects.features.select(objects.incomplete), Tiles(landmarks), 1);
  for (Index i = 0; i < std::ssize(objects.incomplete); ++i) {
    novel[objects.incomplete[i]] = std::sqrt(observed.squared_distances(i, 0)) > limits[observed.points(i, 0)] ? 1 : 0;
  }
  return {novel.begin(), novel.end()};
}

}  // namespace coterie
