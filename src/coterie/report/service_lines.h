#pragma once

// What the summary and the report say of a refit, of drift and of a validation.

#include <string>

#include "coterie/model/predict.h"
#include "coterie/result/result.h"

namespace coterie {

/// How many objects kept their number, and which clusters are new, gone, split or merged.
[[nodiscard]] Message succession_in_words(const Succession& succession);

/// Each gives whole lines, or nothing.
[[nodiscard]] std::string succession_lines(const Result& result, const Wording& wording);
[[nodiscard]] std::string drift_lines(const Drift& drift, const Wording& wording);

[[nodiscard]] Message validation_in_words(const Validation& validation);

}  // namespace coterie
