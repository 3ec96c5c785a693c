#include "coterie/methods/auto/pupils.h"

#include <algorithm>
#include <cmath>

#include "coterie/cluster/tied_gaussian.h"
#include "coterie/data/weights.h"
#include "coterie/ensemble/bases/cuts.h"
#include "coterie/ensemble/bases/landmarks.h"
#include "coterie/transform/selection.h"

namespace coterie {
namespace {

/// The share of the wanted labels that the given ones miss. kNoLabel wants nothing.
double share_missed(const std::vector<Label>& wanted, const std::vector<Label>& given) {
  double missed = 0;
  for (std::size_t i = 0; i < wanted.size(); ++i) missed += wanted[i] != kNoLabel && wanted[i] != given[i] ? 1 : 0;
  return missed / std::max(1.0, static_cast<double>(std::ssize(wanted) - std::ranges::count(wanted, kNoLabel)));
}

FeatureFit landmarks_for(const std::vector<Label>& guess, const Tiles& rows, Random& random) {
  std::vector<Index> labelled = iota(rows.objects());
  std::erase_if(labelled, [&](Index i) { return guess[i] == kNoLabel; });
  FeatureFit fit{.labels = picked(guess, labelled)};
  fit.parameters = landmark_parameters(rows.rows(labelled), fit.labels);
  thin_landmarks(fit, rows.select(labelled), random);
  if (fit.labels.size() < guess.size()) fit.labels = label_by_landmarks(rows, fit.parameters);
  return fit;
}

}  // namespace

Pupils::Pupils(const Lessons& lessons, const TrialSample& sample)
    : lessons_(lessons), sample_(sample), beyond_doubt_(picked(lessons.beyond_doubt, sample.origins().rows)) {
  // So many known rows of a class weigh as much as all its other rows.
  constexpr double kKnownRows = 8;
  const Index rows = sample.rows().size();
  std::vector<double> factors(rows, 1);
  for (const Index row : lessons.told)
    factors[sample.origins().places[row]] = std::max(1.0, static_cast<double>(rows) / (kKnownRows * lessons.k));
  for (Index i = 0; i < rows; ++i) weights_.push_back(factors[i] * weight_of(sample.rows().table.weights, i));
}

FeatureFit Pupils::discriminant(const std::vector<Label>& guess, const Tiles& rows, Random& random) const {
  constexpr float kNever = -1e30F;
  std::vector<Index> drawn = rows_by_weight(weights_, 2 * rows.objects(), random);
  std::erase_if(drawn, [&](Index i) { return guess[i] == kNoLabel; });
  const std::vector<Label> labels = picked(guess, drawn);
  LinearMixture mixture = fit_tied_gaussians(rows.select(drawn), labels, lessons_.k,
                                             {.max_iterations = 1, .ridge = log_uniform(0.03, 0.5, random)});
  // The guess's class sizes would only entrench it, so the classes get equal priors.
  std::vector<float> sizes(lessons_.k);
  for (const Label label : labels) ++sizes[label];
  for (Label c = 0; c < lessons_.k; ++c)
    mixture.intercepts[c] = sizes[c] > 0 ? mixture.intercepts[c] - std::log(sizes[c]) : kNever;
  return {{mixture.weights, {lessons_.k, 1, mixture.intercepts}}, likeliest_components(rows, mixture)};
}

Pupils::Pupil Pupils::teach(Index number, const Tiles& rows, Random random) const {
  const Labeling& lesson = lessons_.guesses[number];
  std::vector<Label> guess;
  for (const Index row : sample_.origins().rows) guess.push_back(lesson.given_label(row));
  // Pupils with an even number keep to their guesses, so no majority overturns what is beyond doubt.
  FeatureFit linear = discriminant(guess, rows, random);
  const double missed = share_missed(beyond_doubt_, linear.labels);
  if (number % 2 == 1 ? missed <= 0.05 : missed <= 0.002 && share_missed(guess, linear.labels) <= 0.03)
    return {"tied-gaussian", std::move(linear)};
  return {"landmark-ward", landmarks_for(guess, rows, random)};
}

}  // namespace coterie
