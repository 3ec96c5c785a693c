#pragma once

#include <string>
#include <string_view>

#include "coterie/result/result.h"

namespace coterie {

/// How far to trust an answer.
struct Trust {
  std::string_view rating;  ///< "solid", "fragile" or "unsupported".
  std::string reason;       ///< In plain words. It starts with the rating.
};

/// These figures, with whether they are high enough for a solid answer.
[[nodiscard]] Repeatability rated(double overall, std::vector<double> clusters);

/// An answer is unsupported if the test for structure found none. Otherwise it is solid if its repeatability is high,
/// and else fragile. The reason numbers the clusters from `first_number`.
[[nodiscard]] Trust trust_in(const Result& result, int first_number = 1);

/// The k that the rule ranked after the chosen one, with their scores: "4 (18%), 2 (7%)". Empty if there are none.
[[nodiscard]] std::string runners_up(const Result& result);

/// A candidate's score by the recipe's rule for k: under `auto`, its support as a percentage.
[[nodiscard]] std::string score_in_words(const Result& result, int k);

}  // namespace coterie
