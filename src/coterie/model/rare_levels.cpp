#include "coterie/model/rare_levels.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/text.h"
#include "coterie/cluster/microaggregation.h"
#include "coterie/data/column_types.h"

namespace coterie {

RareLevels::RareLevels(const Column& training) {
  if (!has_levels(training.type)) return;
  std::vector<Index> counts(training.levels.size());
  for (Index i = 0; i < training.values.size(); ++i) {
    if (!training.is_missing(i)) ++counts[static_cast<Index>(training.values[i])];
  }
  for (const std::vector<Share>& set : training.sets) {
    for (const Share& share : set) ++counts[share.level];
  }
  // A scale or a taxonomy is declared, so a level of it that no row has is nobody's. The unused levels of a plain
  // category may be the IDs of the rows that were filtered out.
  const bool is_declared = training.type == ColumnType::ordinal || !training.taxonomy.parents.empty();
  for (const Index count : counts) is_rare_.push_back(count < kMinWholeCluster && (count > 0 || !is_declared));
}

bool RareLevels::any() const { return std::find(is_rare_.begin(), is_rare_.end(), true) != is_rare_.end(); }

Column RareLevels::hidden_in(Column column) const {
  if (!any()) return column;
  for (Index level = 0; level < std::ssize(is_rare_); ++level) {
    if (!is_rare(level)) continue;
    column.levels[level] = format_text("(rare {})", level + 1);
    if (!column.notation.level_codes.empty()) column.notation.level_codes[level] = NAN;
  }
  std::vector<double> values(column.values.size());
  for (Index i = 0; i < std::ssize(values); ++i)
    values[i] = column.is_missing(i) || is_rare(static_cast<Index>(column.values[i])) ? NAN : column.values[i];
  column.values = std::move(values);
  for (std::vector<Share>& set : column.sets) {
    std::erase_if(set, [&](const Share& share) { return is_rare(share.level); });
    if (column.type != ColumnType::weighted_set) continue;
    double total = 0;
    for (const Share& share : set) total += share.weight;
    for (Share& share : set) share.weight /= total;
  }
  return column;
}

}  // namespace coterie
