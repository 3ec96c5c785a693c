#include "coterie/data/indicators.h"

#include <algorithm>

namespace coterie {

Indicators::Indicators(const Tiles& data) : low(data.features()), high(data.features()) {
  std::vector<float> values(data.objects());
  std::vector<char> has_level(data.objects());  // Whether an object is high in a feature of the last variable.
  for (Index f = 0; f < data.features(); ++f) {
    for (Index i = 0; i < data.objects(); ++i) values[i] = data(i, f);
    const auto [least, greatest] = std::ranges::minmax(values);
    low[f] = least;
    high[f] = greatest;
    const bool is_flag = std::ranges::all_of(values, [&](float x) { return x == low[f] || x == high[f]; });
    const auto is_set = [&](Index i) { return values[i] > low[f]; };
    bool continues = is_flag && !variables.empty() && variables.back().is_categorical;
    for (Index i = 0; i < data.objects() && continues; ++i) continues = !is_set(i) || has_level[i] == 0;
    if (!continues) {
      variables.push_back({f, f, is_flag});
      std::ranges::fill(has_level, 0);
    }
    ++variables.back().last;
    for (Index i = 0; i < data.objects() && is_flag; ++i) has_level[i] |= is_set(i) ? 1 : 0;
  }
}

}  // namespace coterie
