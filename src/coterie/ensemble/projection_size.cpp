#include "coterie/ensemble/projection_size.h"

#include <algorithm>
#include <cmath>

#include "coterie/ensemble/lens.h"
#include "coterie/numeric/symmetric.h"

namespace coterie {
namespace {

/// The smaller side is decomposed, so it is the one to bound.
Index kaiser_rows(const Objects& objects) {
  return std::min<Index>(objects.size(), objects.features.features() > 1000 ? 1000 : 20'000);
}

}  // namespace

double kaiser_bytes(const Objects& objects) {
  const Index side = std::min(kaiser_rows(objects), objects.features.features());
  return static_cast<double>((12 * kaiser_rows(objects) * objects.features.features()) + (16 * side * side));
}

int kaiser_dimensions(const Objects& objects) {
  const Index features = objects.features.features();
  const std::vector<Index> rows = Random(0).sample(objects.size(), kaiser_rows(objects));
  const Tiles data = Lens{}.of_rows(objects, rows);
  Matrix<double> unit(features, data.objects());
  for (Index f = 0; f < features; ++f) {
    double mean = 0;
    for (Index i = 0; i < data.objects(); ++i) mean += unit(f, i) = data(i, f);
    mean /= static_cast<double>(data.objects());
    double squares = 0;
    for (double& x : unit.row(f)) {
      x -= mean;
      squares += x * x;
    }
    for (double& x : unit.row(f)) x = squares > 0 ? x / std::sqrt(squares) : 0;
  }
  // A lone feature has an eigenvalue of exactly 1, which rounding must not tip over.
  const std::vector<double> values = squared_singular_values(unit);
  return std::max(1,
                  static_cast<int>(std::count_if(values.begin(), values.end(), [](double v) { return v > 1 + 1e-9; })));
}

}  // namespace coterie
