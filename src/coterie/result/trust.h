#pragma once

#include <string>
#include <string_view>

#include "coterie/result/result.h"

namespace coterie {

/// How far to trust an answer.
struct Trust {
  std::string_view rating;  ///< "solid", "fragile" or "unsupported".
  std::string reason;       ///< A sentence in plain words, which starts with the rating.
};

/// An answer is unsupported if the test for structure found none. It is fragile if a warning's code starts with
/// "unstable", or if many objects are doubtful. Otherwise it is solid.
[[nodiscard]] Trust trust_in(const Result& result);

/// The k that the rule ranked after the chosen one, with their scores: "4 (18%), 2 (7%)". Empty if there are none.
[[nodiscard]] std::string runners_up(const Result& result);

/// A candidate's score by the recipe's rule for k: its support as a percentage if the rule gives one.
[[nodiscard]] std::string score_in_words(const Result& result, int k);

}  // namespace coterie
