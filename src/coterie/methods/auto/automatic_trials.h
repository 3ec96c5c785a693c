#pragma once

#include <string>
#include <vector>

#include "coterie/cluster/gaussian.h"
#include "coterie/ensemble/member.h"
#include "coterie/methods/auto/automatic_survey.h"

namespace coterie {

/// One way of clustering a survey's sample: a clusterer, a view and settings drawn at random. It is fitted for
/// several k at once, since they share most of the work.
struct Trial {
  struct Fit {
    Matrix<float> own;             ///< Centres, or Gaussians.
    std::vector<Label> landmarks;  ///< Or else the label of each landmark.
    std::vector<Label> labels;     ///< Of the sample.
  };

  std::string base;
  View view;
  Matrix<float> landmarks;
  GaussianOptions gaussians;
  int max_rounds = 0;
  int least_k = 0;
  std::vector<Fit> fits;  ///< For `least_k` and up.

  [[nodiscard]] bool serves(int k) const { return k - least_k < std::ssize(fits); }
  [[nodiscard]] const std::vector<Label>& labels(int k) const { return fits[k - least_k].labels; }

  /// The fit for k, in the form that labels any objects.
  [[nodiscard]] Member member(int k) const;
};

/// Whether `run_trial` knows this clusterer.
[[nodiscard]] bool is_trial_base(const std::string& base);

/// Trials take the bases and the scalings in turn, by their number. It has no fits if it failed.
[[nodiscard]] Trial run_trial(const Survey& survey, const std::vector<std::string>& bases, Index number, KRange k,
                              int max_rounds, Random random);

/// Fits centres or Gaussians again, from where they are, to a fresh and larger sample of the objects.
void refine(Member& member, const Trial& trial, const Objects& objects, Random& random);

}  // namespace coterie
