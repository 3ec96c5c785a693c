// Leiden communities on the graph of shared nearest neighbours. The algorithm takes a resolution and no k. So the
// resolution is raised until there are at least k communities, and the best linked of them are then merged.

#include "coterie/cluster/leiden.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "coterie/cluster/kmeans.h"
#include "coterie/cluster/labels.h"
#include "coterie/cluster/landmark_trees.h"
#include "coterie/cluster/neighbours.h"
#include "coterie/ensemble/bases/cuts.h"
#include "coterie/ensemble/bases/landmarks.h"

namespace coterie {
namespace {

constexpr Citation kTraag2019{"Traag et al. 2019",
                              "Traag VA, Waltman L, van Eck NJ (2019). From Louvain to Leiden: guaranteeing "
                              "well-connected communities. Scientific Reports 9:5233."};

/// The communities of some points at resolutions that rise by a constant factor.
class LeidenSteps {
 public:
  LeidenSteps(Matrix<float> points, Random random) : points_(std::move(points)), random_(random) {
    const Tiles tiles(points_);
    const auto drawn = static_cast<Index>(log_uniform(8, 25, random_));
    graph_ =
        shared_neighbour_graph(approximate_neighbours(tiles, std::min(drawn, std::max<Index>(4, tiles.objects() / 5))));
    first_resolution_ = log_uniform(1, kFactor, random_);
  }

  [[nodiscard]] const Matrix<float>& points() const { return points_; }

  /// The points' labels in k clusters, or fewer if no resolution gives so many.
  [[nodiscard]] std::vector<Label> labels(int k) {
    constexpr double kUsualCommunities = 12;  // At a resolution of 1.
    constexpr int kLastStep = 8;
    auto number = static_cast<int>(std::floor(std::log(k / kUsualCommunities) / std::log(kFactor)));
    while (number < kLastStep && step(number).communities.k() < k) ++number;
    return labels_of_groups(step(number).communities.labels(), cut_tree(step(number).tree, k));
  }

 private:
  static constexpr double kFactor = 2.5;

  struct Step {
    Partition communities;
    Dendrogram tree;  ///< Merges the communities.
  };

  const Step& step(int number) {
    const auto [place, is_new] = steps_.try_emplace(number);
    auto& [communities, tree] = place->second;
    if (is_new) {
      communities = leiden(graph_, first_resolution_ * std::pow(kFactor, number), random_.branch("step", number));
      tree = paris_tree({cluster_means(Tiles(points_), communities.labels()), communities.cluster_sizes()},
                        aggregate_graph(graph_, communities.labels(), communities.k()));
    }
    return place->second;
  }

  Matrix<float> points_;
  Random random_;
  SparseMatrix graph_;
  double first_resolution_ = 1;
  std::map<int, Step> steps_;
};

TrialFitter prepare_leiden(const TrialData& data, Random random) {
  // The member keeps the points of its graph to label objects by, so on more objects the graph covers a sample.
  const Index max_points = std::max<Index>(5000, Index{20} * data.max_k);
  Matrix<float> points = data.training->rows(random.sample(data.training->objects(), max_points));
  const auto steps = std::make_shared<LeidenSteps>(std::move(points), random);
  return [steps, nearest = nearest_centres(*data.all, steps->points())](int k) {
    const std::vector<Label> labels = steps->labels(k);
    return FeatureFit{landmark_parameters(steps->points(), labels), labels_of_groups(nearest, labels)};
  };
}

}  // namespace

BaseClusterer leiden_base() {
  return {.name = "leiden",
          .description = {"Leiden clustering of nearest neighbours", {&kTraag2019}},
          .suits = "densely linked groups, also many or in many dimensions",
          .fit = fit_as_trial<prepare_leiden>,
          .label = label_by_landmarks,
          .accepts = accepts_landmarks,
          .trials = {.prepare = prepare_leiden, .turns = 2, .max_k_to_choose = 1000}};
}

}  // namespace coterie
