#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <string>

#include "coterie/base/error.h"
#include "coterie/base/matrix.h"
#include "coterie/data/table.h"
#include "coterie/ensemble/ensemble.h"
#include "coterie/result/result.h"

namespace coterie::test {

struct EnsembleShape {
  Index objects = 40;
  Index members = 12;
  int most_k = 6;
  double missing = 0;  ///< The chance that a label is missing. The first member misses none.
  double signal = 0;   ///< The chance that a label follows the object's group, which is its number modulo 3.
  std::uint64_t seed = 0;
};

[[nodiscard]] Ensemble sample_ensemble(const EnsembleShape& shape);

/// A label matrix of ../shared/reference/consensus, by the name of its folder.
[[nodiscard]] Ensemble shared_ensemble(const std::string& name);

/// Straight from the definition.
[[nodiscard]] Matrix<double> naive_coassociation(const Ensemble& ensemble);

/// Whole numbers from -8 to 8, on which float32 arithmetic is exact.
[[nodiscard]] Matrix<float> small_integers(Index rows, Index columns, std::uint64_t seed);

/// Three clusters in five features, far apart, with their truth.
[[nodiscard]] Table clear_blobs(Index rows = 90, std::uint64_t seed = 0);

/// The adjusted Rand index with the truth.
[[nodiscard]] double accuracy(const Result& result);

/// Matches a call that throws an InputError with these words.
[[nodiscard]] inline auto refuses_with(const std::string& words) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
}

}  // namespace coterie::test
