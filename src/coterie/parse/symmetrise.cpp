#include "coterie/parse/symmetrise.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"

namespace coterie {

void symmetrise(Matrix<double>& values, const std::function<Message(Index)>& name) {
  constexpr double kRounding = 1e-6;
  double greatest = 0;
  for (const double value : values.values()) greatest = std::fmax(greatest, value);
  const double slack = kRounding * greatest;
  for (Index i = 0; i < values.rows(); ++i) {
    if (std::abs(values(i, i)) > slack) {
      throw InputError("invalid_dissimilarities",
                       message("the diagonal must be 0, but {} has {}; if these are similarities, convert them first",
                               name(i), values(i, i)));
    }
    values(i, i) = 0;
    for (Index j = 0; j < i; ++j) {
      const double lesser = std::fmin(values(i, j), values(j, i));
      const double greater = std::fmax(values(i, j), values(j, i));
      if (std::isnan(lesser))
        throw InputError("invalid_dissimilarities",
                         message("the dissimilarity of {} and {} is missing; fill it in, or leave one of them out",
                                 name(j), name(i)));
      if (lesser < -slack)
        throw InputError(
            "invalid_dissimilarities",
            message("the dissimilarity of {} and {} is negative: {}; if these are similarities, convert them first",
                    name(j), name(i), lesser));
      if (greater - lesser > slack) {
        throw InputError(
            "invalid_dissimilarities",
            message("it is not symmetric: {} and {} have both {} and {}; average the matrix with its transpose",
                    name(j), name(i), lesser, greater));
      }
      values(i, j) = values(j, i) = std::max(0.0, lesser + ((greater - lesser) / 2));
    }
  }
}

}  // namespace coterie
