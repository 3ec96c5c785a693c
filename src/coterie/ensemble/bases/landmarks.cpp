#include "coterie/ensemble/bases/landmarks.h"

#include <algorithm>

#include "coterie/base/works.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/cluster/landmark_trees.h"
#include "coterie/cluster/spectral.h"

namespace coterie {
namespace {

/// The landmarks' labels for any k up to the greatest.
using LandmarkCuts = std::function<std::vector<Label>(int k)>;

LandmarkCuts spectral_cuts(const Tiles& data, const Landmarks& landmarks, int max_k, Random& random) {
  return [&random, embedding = spectral_embedding(landmark_links(data, landmarks), max_k)](int k) {
    return cut_embedding(embedding, k, random);
  };
}

LandmarkCuts genie_cuts(const Tiles&, const Landmarks& landmarks, int, Random&) {
  return [tree = genie_tree(landmarks)](int k) { return cut_tree(tree, k); };
}

LandmarkCuts paris_cuts(const Tiles& data, const Landmarks& landmarks, int, Random&) {
  return [tree = paris_tree(landmarks, landmark_links(data, landmarks))](int k) { return cut_tree(tree, k); };
}

template <auto MakeCuts>
std::vector<FeatureFit> fit_on_landmarks(const Tiles& data, KRange range, const FitOptions&, Random& random) {
  const Landmarks landmarks = draw_landmarks(data, landmark_count(data.objects(), range.most, random), random);
  const LandmarkCuts cut = MakeCuts(data, landmarks, range.most, random);
  const std::vector<Label> nearest = nearest_centres(data, landmarks.points);
  std::vector<FeatureFit> fits;
  for (int k = range.least; k <= range.most; ++k) {
    const std::vector<Label> landmark_labels = cut(k);
    fits.push_back({landmark_parameters(landmarks.points, landmark_labels), nearest});
    for (Label& label : fits.back().labels) label = landmark_labels[label];
  }
  return fits;
}

}  // namespace

MemberParameters landmark_parameters(const Matrix<float>& landmarks, std::span<const Label> labels) {
  return {landmarks, {landmarks.rows(), 1, std::vector<float>(labels.begin(), labels.end())}};
}

std::vector<Label> label_by_landmarks(const Tiles& data, const MemberParameters& parameters) {
  std::vector<Label> labels = nearest_centres(data, parameters[0]);
  for (Label& label : labels) label = static_cast<Label>(parameters[1](label, 0));
  return labels;
}

bool accepts_landmarks(const MemberParameters& parameters, Index features, int k) {
  if (parameters.size() != 2 || parameters[0].empty() || parameters[0].columns() != features) return false;
  const std::span<const float> labels = parameters[1].values();
  return parameters[1].rows() == parameters[0].rows() && parameters[1].columns() == 1 &&
         std::all_of(labels.begin(), labels.end(), [&](double label) { return label >= 0 && label < k; });
}

BaseClusterer spectral_base() {
  return {.name = "spectral",
          .description = {"landmark spectral clustering", {&works::kHuang2020}},
          .suits = "connected shapes",
          .fit = fit_on_landmarks<spectral_cuts>,
          .label = label_by_landmarks,
          .accepts = accepts_landmarks};
}

BaseClusterer genie_base() {
  return {.name = "genie",
          .description = {"Genie linkage", {&works::kGagolewski2016}},
          .suits = "shapes with sparse regions between them",
          .fit = fit_on_landmarks<genie_cuts>,
          .label = label_by_landmarks,
          .accepts = accepts_landmarks};
}

BaseClusterer paris_base() {
  return {.name = "paris",
          .description = {"Paris linkage", {&works::kBonald2018}},
          .suits = "densely linked groups",
          .fit = fit_on_landmarks<paris_cuts>,
          .label = label_by_landmarks,
          .accepts = accepts_landmarks};
}

}  // namespace coterie
