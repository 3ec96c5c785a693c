#pragma once

#include <array>

namespace coterie {

/// The terms of the two scores of the preset `auto`, in the order of their weights. trial_score.cpp and k_score.cpp
/// define them.
inline constexpr auto kTrialTerms =
    std::to_array({"cut", "clean cut", "balance", "scatter", "compactness", "gaussian", "latent class, few variables",
                   "latent class, discrete", "nearest agreement", "shape agreement, few variables"});
inline constexpr auto kKTerms =
    std::to_array({"log k", "two", "border step, few variables", "stability", "shape agreement", "tied gaussian",
                   "latent class, discrete", "modularity, many rows and variables", "latent class, few variables",
                   "latent class, few rows and variables"});

using TrialTerms = std::array<double, kTrialTerms.size()>;
using KTerms = std::array<double, kKTerms.size()>;

/// Every parameter of the preset `auto` that is fitted to labelled tables. A score is the sum of its terms times their
/// weights, and what it scores counts in proportion to exp(score).
struct ScoreWeights {
  TrialTerms trial;
  KTerms k;
};

/// As experiments/fit_default.py has fitted them.
extern const ScoreWeights kFittedWeights;

}  // namespace coterie
