#include "coterie/methods/auto/automatic_trials.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/cluster/kmeans.h"
#include "coterie/cluster/landmark_trees.h"
#include "coterie/cluster/spectral.h"
#include "coterie/ensemble/bases/landmarks.h"

namespace coterie {
namespace {

/// Labels for any k up to a greatest one.
using Cutter = std::function<std::vector<Label>(int k)>;

/// A number whose logarithm is uniform.
double log_uniform(double least, double most, Random& random) {
  return least * std::pow(most / least, random.uniform());
}

Index share_of(std::size_t count, double share) {
  return static_cast<Index>(std::ceil(share * static_cast<double>(count)));
}

/// Of very many variables, such as genes, those that spread most are likeliest to tell groups apart.
std::vector<Index> widest_variables(const Survey& survey, Index count, Random& random) {
  std::vector<std::pair<double, Index>> spreads;
  for (const Index j : survey.variables()) {
    spreads.emplace_back(-survey.sample().encoding.variables[j].deviation * std::exp(0.15 * random.normal()), j);
  }
  std::partial_sort(spreads.begin(), spreads.begin() + count, spreads.end());
  std::vector<Index> widest(count);
  std::transform(spreads.begin(), spreads.begin() + count, widest.begin(), [](auto spread) { return spread.second; });
  std::sort(widest.begin(), widest.end());
  return widest;
}

std::vector<Index> draw_variables(const Survey& survey, Scaling scaling, Random& random) {
  constexpr Index kMany = 200;
  constexpr Index kAmple = 2000;
  const bool without_categories = survey.has_soft_categories() && random.chance(0.6);
  const std::vector<Index>& all = without_categories ? survey.measures() : survey.variables();
  if (std::ssize(all) > kMany && scaling == Scaling::soft) {
    return widest_variables(survey, std::min(kAmple, share_of(all.size(), log_uniform(0.03, 0.5, random))), random);
  }
  const double share = all.size() > 3 && random.chance(0.5) ? random.uniform(0.5, 0.9) : 1;
  std::vector<Index> kept = random.sample(std::ssize(all), std::min(kAmple, share_of(all.size(), share)));
  for (Index& position : kept) position = all[position];
  return kept;
}

Index draw_dimensions(const Survey& survey, Random& random) {
  const Index most = survey.dimensions();
  if (most <= 2 || random.chance(0.5)) return Survey::kMostDimensions;
  return static_cast<Index>(log_uniform(2, static_cast<double>(most + 1), random));
}

SparseMatrix draw_links(const Tiles& data, const Landmarks& landmarks, Random& random) {
  // An object that is a landmark itself needs a longer reach, to link as many others.
  const double crowding = static_cast<double>(landmarks.points.rows()) / static_cast<double>(data.objects());
  const auto reach = static_cast<Index>(log_uniform(4, 10, random) + (3 * crowding * crowding));
  return landmark_links(data, landmarks,
                        {.reach = static_cast<int>(std::min(reach, std::max<Index>(3, landmarks.points.rows() / 4))),
                         .width = log_uniform(0.3, 1, random)});
}

Cutter by_spectrum(const Tiles& data, const Landmarks& landmarks, int most_k, Random& random) {
  return [&random, embedding = spectral_embedding(draw_links(data, landmarks, random), most_k)](int k) {
    return cut_embedding(embedding, k, random);
  };
}

Cutter by_paris(const Tiles& data, const Landmarks& landmarks, int, Random& random) {
  return [tree = paris_tree(landmarks, draw_links(data, landmarks, random))](int k) { return cut_tree(tree, k); };
}

Cutter by_genie(const Tiles&, const Landmarks& landmarks, int, Random& random) {
  return [tree = genie_tree(landmarks, random.uniform(0.1, 0.7))](int k) { return cut_tree(tree, k); };
}

std::vector<Label> through(std::vector<Label> nearest, const std::vector<Label>& landmark_labels) {
  for (Label& label : nearest) label = landmark_labels[label];
  return nearest;
}

template <auto Method>
void fit_landmarks(Trial& trial, const Tiles& data, int most_k, Random& random) {
  Landmarks landmarks = draw_landmarks(data, landmark_count(data.objects(), most_k, random), random);
  const std::vector<Label> nearest = nearest_centres(data, landmarks.points);
  const Cutter cut = Method(data, landmarks, most_k, random);
  for (int k = trial.least_k; k <= most_k; ++k) {
    Trial::Fit& fit = trial.fits.emplace_back(Trial::Fit{.landmarks = cut(k)});
    fit.labels = through(nearest, fit.landmarks);
  }
  trial.landmarks = std::move(landmarks.points);
}

Matrix<float> first_rows(const Matrix<float>& matrix, Index count) {
  count = std::min(count, matrix.rows());
  const std::span<const float> kept = matrix.values().first(count * matrix.columns());
  return {count, matrix.columns(), {kept.begin(), kept.end()}};
}

void fit_centres(Trial& trial, const Tiles& data, int most_k, Random& random) {
  const Matrix<float> seeds = kmeans_plus_plus(data, most_k, random);
  for (int k = trial.least_k; k <= most_k; ++k) {
    KmeansResult fit = lloyd(data, first_rows(seeds, k), trial.max_rounds);
    trial.fits.push_back({.own = std::move(fit.centres), .labels = std::move(fit.labels)});
  }
}

/// EM goes only a short way from its start, and k-means cuts long groups across: so half start from a graph.
Cutter draw_start(const Tiles& data, int most_k, Random& random) {
  constexpr Index kAmple = 300;
  constexpr int kStartRounds = 10;
  if (random.chance(0.4)) {
    return [&, seeds = kmeans_plus_plus(data, most_k, random)](int k) {
      return lloyd(data, first_rows(seeds, k), kStartRounds).labels;
    };
  }
  const Index count =
      std::min(landmark_count(data.objects(), most_k, random), std::max<Index>(kAmple, Index{2} * most_k));
  const Landmarks landmarks = draw_landmarks(data, count, random);
  return [nearest = nearest_centres(data, landmarks.points),
          cut = (random.chance(0.5) ? by_spectrum : by_paris)(data, landmarks, most_k, random)](int k) {
    return through(nearest, cut(k));
  };
}

Tiles first_features(const Tiles& data, Index count) {
  Tiles kept = Tiles::uninitialised(data.objects(), count);
  for (Index t = 0; t < data.tiles(); ++t) std::copy_n(data.tile(t), count * Tiles::kWidth, kept.tile(t));
  return kept;
}

/// A Gaussian needs some objects for each of its dimensions.
Index gaussian_dimensions(Index objects, int k) { return std::clamp<Index>(objects / (Index{3} * k), 2, 20); }

/// A mixture uses as many of the view's principal components as its k allows.
void fit_mixtures(Trial& trial, const Tiles& data, int most_k, Random& random) {
  const Cutter start = draw_start(data, most_k, random);
  trial.gaussians = {.max_rounds = trial.max_rounds,
                     .pooling = log_uniform(0.3, 10, random),
                     .roundness = log_uniform(0.002, 0.1, random)};
  for (int k = trial.least_k; k <= most_k; ++k) {
    const Tiles kept = first_features(data, std::min(data.features(), gaussian_dimensions(data.objects(), k)));
    Matrix<float> components = fit_gaussians(kept, start(k), k, trial.gaussians).components;
    std::vector<Label> labels = likeliest_components(kept, components);
    trial.fits.push_back({.own = std::move(components), .labels = std::move(labels)});
  }
}

struct TrialBase {
  std::string_view name;
  void (*fit)(Trial& trial, const Tiles& data, int most_k, Random& random);
};

constexpr auto kTrialBases = std::to_array<TrialBase>({{"kmeans", fit_centres},
                                                       {"gaussian", fit_mixtures},
                                                       {"spectral", fit_landmarks<by_spectrum>},
                                                       {"paris", fit_landmarks<by_paris>},
                                                       {"genie", fit_landmarks<by_genie>}});

bool is_finite(const Trial::Fit& fit) {
  return std::all_of(fit.own.values().begin(), fit.own.values().end(), [](float x) { return std::isfinite(x); });
}

}  // namespace

Member Trial::member(int k) const {
  const Fit& fit = fits[k - least_k];
  Member member{.base = base, .k = k, .view = view};
  member.parameters = landmarks.empty() ? std::vector{fit.own} : landmark_parameters(landmarks, fit.landmarks);
  if (base == "gaussian")
    member.view.projection = first_rows(view.projection, gaussian_dimensions(std::ssize(fit.labels), k));
  return member;
}

bool is_trial_base(const std::string& base) { return find_named(kTrialBases, base) != nullptr; }

Trial run_trial(const Survey& survey, const std::vector<std::string>& bases, Index number, KRange k, int max_rounds,
                Random random) {
  constexpr std::array kScalings{Scaling::soft, Scaling::range, Scaling::soft, Scaling::standard};
  const Objects& sample = survey.sample();
  Trial trial{.base = bases[number % bases.size()], .max_rounds = max_rounds, .least_k = k.least};
  const Scaling scaling = survey.allowed(kScalings.at(number / bases.size() % kScalings.size()));
  const std::vector<Index> variables = draw_variables(survey, scaling, random);
  trial.view = survey.view(variables, scaling, draw_dimensions(survey, random), random);
  if (const Index features = std::ssize(trial.view.features); trial.base == "gaussian" &&
                                                              trial.view.projection.empty() &&
                                                              features > gaussian_dimensions(sample.size(), k.most)) {
    reduce_dimensions(trial.view, sample, features, random);
  }
  named(kTrialBases, trial.base, "base").fit(trial, trial.view.of_all(sample), k.most, random);
  if (!std::all_of(trial.fits.begin(), trial.fits.end(), is_finite)) trial.fits.clear();
  return trial;
}

void refine(Member& member, const Trial& trial, const Objects& objects, Random& random) {
  constexpr Index kAmple = 20'000;
  if (!trial.landmarks.empty()) return;
  const Tiles data = member.view.of_rows(objects, random.sample(objects.size(), kAmple));
  Matrix<float>& own = member.parameters[0];
  own = member.base == "kmeans"
            ? lloyd(data, own, trial.max_rounds).centres
            : fit_gaussians(data, likeliest_components(data, own), member.k, trial.gaussians).components;
}

}  // namespace coterie
