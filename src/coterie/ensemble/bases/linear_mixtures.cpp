// The two mixtures whose scores are linear. A member keeps the weights, and a column of the intercepts.

#include <algorithm>

#include "coterie/cluster/latent_class.h"
#include "coterie/cluster/tied_gaussian.h"
#include "coterie/ensemble/base_clusterer.h"
#include "coterie/ensemble/bases/cuts.h"

namespace coterie {
namespace {

constexpr Citation kGoodman1974{
    "Goodman 1974",
    "Goodman LA (1974). Exploratory latent structure analysis using both identifiable and unidentifiable models. "
    "Biometrika 61:215–231."};

FeatureFit as_fit(const LinearMixture& mixture, const Tiles& data) {
  return {{mixture.weights, {mixture.weights.rows(), 1, mixture.intercepts}}, likeliest_components(data, mixture)};
}

LinearMixture as_mixture(const MemberParameters& parameters) {
  return {parameters[0], {parameters[1].values().begin(), parameters[1].values().end()}};
}

bool is_mixture(const MemberParameters& parameters, int k) {
  return parameters.size() == 2 && !parameters[0].empty() && parameters[0].rows() <= k &&
         parameters[1].rows() == parameters[0].rows() && parameters[1].columns() == 1;
}

TrialFitter prepare_tied_gaussians(const TrialData& data, Random random) {
  const TiedGaussianOptions options{data.max_rounds, log_uniform(0.003, 0.3, random)};
  // The covariance needs some objects for each of its dimensions.
  const Index dimensions =
      data.are_components ? std::clamp<Index>(data.training->objects() / 6, 2, 40) : data.training->features();
  return [options, training = std::make_shared<Tiles>(first_features(*data.training, dimensions)),
          all = std::make_shared<Tiles>(first_features(*data.all, dimensions)),
          start = draw_start(*data.training, data.max_k, random)](int k) {
    const std::vector<Label> labels = start(k);
    return as_fit(fit_tied_gaussians(*training, labels, std::ranges::max(labels) + 1, options), *all);
  };
}

TrialFitter prepare_latent_classes(const TrialData& data, Random random) {
  return [max_rounds = data.max_rounds, training = std::make_shared<Tiles>(with_squares(*data.training)),
          all = std::make_shared<Tiles>(with_squares(*data.all)), indicators = Indicators(*data.training),
          start = ward_start(*data.training, data.max_k, random)](int k) {
    const std::vector<Label> labels = start(k);
    return as_fit(fit_latent_classes(*training, indicators, labels, std::ranges::max(labels) + 1, max_rounds), *all);
  };
}

}  // namespace

BaseClusterer tied_gaussian_base() {
  return {.name = "tied-gaussian",
          .description = {"Gaussian mixtures with one shared covariance"},
          .suits = "parallel elliptical groups",
          .fit = fit_as_trial<prepare_tied_gaussians>,
          .label =
              [](const Tiles& data, const MemberParameters& parameters) {
                return likeliest_components(first_features(data, parameters[0].columns()), as_mixture(parameters));
              },
          .accepts = [](const MemberParameters& parameters, Index features,
                        int k) { return is_mixture(parameters, k) && parameters[0].columns() <= features; },
          .trials = {.prepare = prepare_tied_gaussians, .max_k = 150}};
}

BaseClusterer latent_class_base() {
  return {.name = "latent-class",
          .description = {"latent class models", {&kGoodman1974}},
          .suits = "groups within which the features are independent",
          .fit = fit_as_trial<prepare_latent_classes>,
          .label =
              [](const Tiles& data, const MemberParameters& parameters) {
                return likeliest_components(with_squares(data), as_mixture(parameters));
              },
          .accepts = [](const MemberParameters& parameters, Index features,
                        int k) { return is_mixture(parameters, k) && parameters[0].columns() == 2 * features; },
          .trials = {.prepare = prepare_latent_classes, .max_k_to_choose = 12, .max_k = 60, .models_variables = true}};
}

}  // namespace coterie
