#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/base/citation.h"
#include "coterie/base/custom_clusterer.h"
#include "coterie/base/dissimilarities.h"
#include "coterie/ensemble/member.h"

namespace coterie {

/// What a member on features keeps of its fit, such as the centres of k-means.
using MemberParameters = std::vector<Matrix<float>>;

/// A clustering of features, for one k.
struct FeatureFit {
  MemberParameters parameters;
  std::vector<Label> labels;  ///< Of the data that it was fitted to.
};

struct FitOptions {
  int max_rounds = 0;

  /// Whether k-means starts from objects drawn uniformly, which gives more diverse members than k-means++.
  bool random_start = false;

  const CustomClusterer* custom = nullptr;  ///< What the base clusterer "custom" calls.
};

/// What a trial of the preset `auto` is given.
struct TrialData {
  std::shared_ptr<const Tiles> training;
  std::shared_ptr<const Tiles> all;  ///< The objects to label, in the same features.

  /// Whether the features are principal components, so that a clusterer may keep only the first few.
  bool are_components = false;

  int max_k = 0;
  int max_rounds = 0;
};

/// Gives a fit of at most k clusters, with the labels of `TrialData::all`, for any k up to the greatest that it was
/// made for. The fit for one k does not depend on which others were asked for. One thread at a time may call it.
using TrialFitter = std::function<FeatureFit(int k)>;

/// How the preset `auto` tries a clusterer on features.
struct TrialUse {
  /// Draws the clusterer's settings at random, and does the work that all k have in common. If it is null, the
  /// clusterer's `fit` is called for each k.
  TrialFitter (*prepare)(const TrialData& data, Random random) = nullptr;

  int turns = 1;  ///< Its number of trials, relative to the other clusterers'.

  /// It is too slow to earn its time for more clusters than these: when k is chosen, and when it is known.
  int max_k_to_choose = 40;
  int max_k = 1000;

  bool models_variables = false;  ///< Whether it needs the variables themselves, and not principal components.
};

/// The distances among some objects in two forms, each of which is worked out only if it is asked for.
struct DistanceSource {
  std::function<std::shared_ptr<const Matrix<double>>()> matrix;
  std::function<Dissimilarities()> rows;  ///< For a clusterer that reads each row once.
};

/// A clustering of distances, for one k.
struct DistanceFit {
  std::vector<Label> labels;

  /// The object that stands for each cluster. If there are none, any object stands for its own cluster.
  std::vector<Index> medoids;
};

/// Gives the clustering for any k up to the greatest that it was made for. Several threads may call it at once.
using DistanceFitter = std::function<DistanceFit(int k)>;

/// A clusterer that members can be fitted by. It works either on features, and has `fit`, `label` and `accepts`, or
/// on distances, and has `fit_distances`. Every method takes its clusterers from the one table of these.
struct BaseClusterer {
  std::string_view name;
  Description description;
  std::string_view suits;  ///< The kind of clusters that it finds, in plain words.

  /// A fit for each k of the range, of at most that many clusters. What the k have in common is worked out once.
  std::vector<FeatureFit> (*fit)(const Tiles& data, KRange k, const FitOptions& options, Random& random) = nullptr;

  std::vector<Label> (*label)(const Tiles& data, const MemberParameters& parameters) = nullptr;

  /// Whether `label` can use these parameters, read from a file, on so many features and stay below k.
  bool (*accepts)(const MemberParameters& parameters, Index features, int k) = nullptr;

  TrialUse trials;

  /// Does the work that all k up to `max_k` have in common. The result outlives `distances`.
  DistanceFitter (*fit_distances)(const DistanceSource& distances, int max_k) = nullptr;

  /// Whether it calls RunOptions::clusterer. It may then find more than k clusters, and leave objects unlabelled.
  bool is_custom = false;

  [[nodiscard]] bool uses_distances() const { return fit_distances != nullptr; }
};

/// A trial of a clusterer on features.
[[nodiscard]] TrialFitter prepare_trial(const BaseClusterer& base, const TrialData& data, Random random);

/// The `fit` of a clusterer that has only a `prepare`.
template <auto Prepare>
std::vector<FeatureFit> fit_as_trial(const Tiles& data, KRange range, const FitOptions& options, Random& random) {
  const std::shared_ptr<const Tiles> borrowed(std::shared_ptr<void>(), &data);
  const TrialFitter fit = Prepare({borrowed, borrowed, false, range.most, options.max_rounds}, Random(random.bits()));
  std::vector<FeatureFit> fits;
  for (int k = range.least; k <= range.most; ++k) fits.push_back(fit(k));
  return fits;
}

[[nodiscard]] std::span<const BaseClusterer> base_clusterers();

/// Throws InputError for an unknown name.
[[nodiscard]] const BaseClusterer& base_clusterer(std::string_view name);

[[nodiscard]] bool is_distance_base(std::string_view name);

/// The names of those that need no custom clusterer; and of those on distances.
[[nodiscard]] std::vector<std::string> base_names();
[[nodiscard]] std::vector<std::string> distance_base_names();

/// The labels that a fitted member on features gives. It works in blocks, so it needs no copy of the features.
[[nodiscard]] std::vector<Label> label_by_features(const Member& member, const Objects& objects);

}  // namespace coterie
