#include "coterie/ensemble/feature_bases.h"

#include <algorithm>
#include <array>

#include "coterie/base/custom_clusterer.h"
#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/cluster/gaussian.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/cluster/landmark_trees.h"
#include "coterie/cluster/spectral.h"
#include "coterie/ensemble/custom_base.h"
#include "coterie/kernels/gaussians.h"

namespace coterie {
namespace {

using Parameters = FeatureBase::Parameters;

constexpr FeatureBase kKmeans{
    .name = "kmeans",
    .fit =
        [](const Tiles& data, int k, int max_rounds, Random& random) {
          KmeansResult result = lloyd(data, random_centres(data, k, random), max_rounds);
          FeatureBase::Fit fit{.labels = std::move(result.labels)};
          fit.parameters.push_back(std::move(result.centres));
          return fit;
        },
    .label = [](const Tiles& data, const Parameters& centres) { return nearest_centres(data, centres[0]); },
    .accepts =
        [](const Parameters& centres, Index features, int k) {
          return centres.size() == 1 && centres[0].columns() == features && !centres[0].empty() &&
                 centres[0].rows() <= k;
        },
};

constexpr FeatureBase kGaussian{
    .name = "gaussian",
    .fit =
        [](const Tiles& data, int k, int max_rounds, Random& random) {
          const KmeansResult start = lloyd(data, kmeans_plus_plus(data, k, random), max_rounds);
          FeatureBase::Fit fit{
              .parameters = {fit_gaussians(data, start.labels, k, {.max_rounds = max_rounds}).components}};
          fit.labels = likeliest_components(data, fit.parameters[0]);
          return fit;
        },
    .label = [](const Tiles& data, const Parameters& components) { return likeliest_components(data, components[0]); },
    .accepts = [](const Parameters& components, Index features,
                  int k) { return kKmeans.accepts(components, kernels::component_size(features), k); },
};

std::vector<Label> label_by_landmarks(const Tiles& data, const Parameters& parameters) {
  std::vector<Label> labels = nearest_centres(data, parameters[0]);
  for (Label& label : labels) label = static_cast<Label>(parameters[1](label, 0));
  return labels;
}

bool accepts_landmarks(const Parameters& parameters, Index features, int k) {
  if (parameters.size() != 2 || parameters[0].empty() || parameters[0].columns() != features) return false;
  const std::span<const float> labels = parameters[1].values();
  return parameters[1].rows() == parameters[0].rows() && parameters[1].columns() == 1 &&
         std::all_of(labels.begin(), labels.end(), [&](double label) { return label >= 0 && label < k; });
}

using LandmarkClusterer = std::vector<Label>(const Tiles& data, const Landmarks& landmarks, int k, Random& random);

template <LandmarkClusterer Cluster>
constexpr FeatureBase on_landmarks(std::string_view name) {
  const auto fit = [](const Tiles& data, int k, int, Random& random) {
    const Landmarks landmarks = draw_landmarks(data, landmark_count(data.objects(), k, random), random);
    Parameters parameters = landmark_parameters(landmarks.points, Cluster(data, landmarks, k, random));
    std::vector<Label> labels = label_by_landmarks(data, parameters);
    return FeatureBase::Fit{std::move(parameters), std::move(labels)};
  };
  return {name, fit, label_by_landmarks, accepts_landmarks};
}

std::vector<Label> by_spectrum(const Tiles& data, const Landmarks& landmarks, int k, Random& random) {
  return cut_embedding(spectral_embedding(landmark_links(data, landmarks), k), k, random);
}

std::vector<Label> by_genie(const Tiles&, const Landmarks& landmarks, int k, Random&) {
  return cut_tree(genie_tree(landmarks), k);
}

std::vector<Label> by_paris(const Tiles& data, const Landmarks& landmarks, int k, Random&) {
  return cut_tree(paris_tree(landmarks, landmark_links(data, landmarks)), k);
}

constexpr std::array kFeatureBases{kKmeans,
                                   kGaussian,
                                   on_landmarks<by_spectrum>("spectral"),
                                   on_landmarks<by_genie>("genie"),
                                   on_landmarks<by_paris>("paris"),
                                   FeatureBase{"custom", fit_custom, label_by_landmarks, accepts_landmarks}};
static_assert(kFeatureBases.back().name == "custom");

}  // namespace

std::span<const FeatureBase> feature_bases() {
  return all_feature_bases().first(kFeatureBases.size() - (custom_clusterer() == nullptr ? 1 : 0));
}

std::span<const FeatureBase> all_feature_bases() { return kFeatureBases; }

Parameters landmark_parameters(const Matrix<float>& landmarks, std::span<const Label> labels) {
  return {landmarks, {landmarks.rows(), 1, std::vector<float>(labels.begin(), labels.end())}};
}

std::vector<Label> label_by_features(const Member& member, const Objects& objects) {
  constexpr Index kBlockValues = 1 << 16;
  const FeatureBase& base = named(kFeatureBases, member.base, "base clusterer");
  if (member.view.is_plain(objects)) return base.label(objects.features, member.parameters);
  std::vector<Label> labels(objects.size());
  const Index block = 1 + (kBlockValues / (Tiles::kWidth * objects.features.features()));
  parallel_blocks(objects.features.tiles(), block, [&](Index begin, Index end) {
    const std::vector<Label> part = base.label(member.view.of_tiles(objects, begin, end), member.parameters);
    std::copy(part.begin(), part.end(), labels.begin() + (begin * Tiles::kWidth));
  });
  return labels;
}

}  // namespace coterie
