#include "coterie/transform/centring.h"

#include "coterie/base/parallel.h"
#include "coterie/numeric/median.h"
#include "coterie/transform/map_numbers.h"
#include "coterie/transform/selection.h"

namespace coterie {

void Centring::fit(const Table& features, Remarks&) {
  medians.resize(features.columns.size());
  parallel_for(std::ssize(medians), [&](Index j) {
    if (!holds_numbers(features.columns[j])) return;
    if (std::vector<double> values = observed_numbers(features.columns[j]); !values.empty())
      medians[j] = median(values);
  });
}

void Centring::apply(Table& features) const {
  for (Index j = 0; j < std::ssize(medians); ++j) {
    if (holds_numbers(features.columns[j])) map_numbers(features, j, [&](double x) { return x - medians[j]; });
  }
}

std::vector<Index> Centring::narrow(const std::vector<Index>& outputs) {
  medians = picked(medians, outputs);
  return outputs;
}

}  // namespace coterie
