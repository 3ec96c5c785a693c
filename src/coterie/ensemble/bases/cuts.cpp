#include "coterie/ensemble/bases/cuts.h"

#include <algorithm>
#include <cmath>

#include "coterie/cluster/kmeans.h"
#include "coterie/cluster/labels.h"
#include "coterie/cluster/landmark_trees.h"
#include "coterie/cluster/spectral.h"

namespace coterie {
namespace {

SparseMatrix draw_links(const Tiles& data, const Landmarks& landmarks, Random& random) {
  // An object that is a landmark itself needs a longer reach, to link as many others.
  const double crowding = static_cast<double>(landmarks.points.rows()) / static_cast<double>(data.objects());
  const auto reach = static_cast<Index>(log_uniform(4, 10, random) + (3 * crowding * crowding));
  return landmark_links(data, landmarks,
                        {.reach = static_cast<int>(std::min(reach, std::max<Index>(3, landmarks.points.rows() / 4))),
                         .width = log_uniform(0.3, 1, random)});
}

}  // namespace

double log_uniform(double from, double to, Random& random) { return from * std::pow(to / from, random.uniform()); }

Cuts draw_spectral_cuts(const Tiles& data, const Landmarks& landmarks, int max_k, Random& random) {
  Matrix<double> embedding = spectral_embedding(draw_links(data, landmarks, random), max_k);
  return [random, embedding = std::move(embedding)](int k) {
    Random stream = random.branch("k", k);
    return cut_embedding(embedding, k, stream);
  };
}

Cuts draw_paris_cuts(const Tiles& data, const Landmarks& landmarks, int, Random& random) {
  return [tree = paris_tree(landmarks, draw_links(data, landmarks, random))](int k) { return cut_tree(tree, k); };
}

Cuts ward_start(const Tiles& data, int max_k, Random& random) {
  constexpr int kMinCentres = 30;
  constexpr int kCentresPerCluster = 3;
  constexpr int kRounds = 2;
  const int count = std::max(kMinCentres, kCentresPerCluster * max_k);
  const Partition fine(lloyd(data, kmeans_plus_plus(data, count, random, 1), kRounds).labels);
  return [fine, tree = ward_tree({cluster_means(data, fine.labels()), fine.cluster_sizes()})](int k) {
    return labels_of_groups(fine.labels(), cut_tree(tree, k));
  };
}

Cuts draw_start(const Tiles& data, int max_k, Random& random) {
  constexpr Index kEnoughLandmarks = 300;
  if (random.chance(0.45)) return ward_start(data, max_k, random);
  const Index count =
      std::min(landmark_count(data.objects(), max_k, random), std::max(kEnoughLandmarks, Index{2} * max_k));
  const Landmarks landmarks = draw_landmarks(data, count, random);
  const auto draw_cuts = random.chance(0.5) ? draw_spectral_cuts : draw_paris_cuts;
  return [nearest = nearest_centres(data, landmarks.points), cut = draw_cuts(data, landmarks, max_k, random)](int k) {
    return labels_of_groups(nearest, cut(k));
  };
}

}  // namespace coterie
