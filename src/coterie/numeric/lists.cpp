#include "coterie/numeric/lists.h"

#include <numeric>

namespace coterie {

Lists Lists::transposed(Index count) const {
  Lists holders{std::vector<Index>(count + 1), std::vector<std::int32_t>(items.size())};
  for (const std::int32_t item : items) ++holders.starts[item + 1];
  std::partial_sum(holders.starts.begin(), holders.starts.end(), holders.starts.begin());
  std::vector<Index> next = holders.starts;
  for (std::int32_t list = 0; list < size(); ++list) {
    for (const std::int32_t item : (*this)[list]) holders.items[next[item]++] = list;
  }
  return holders;
}

Lists Lists::by_group(std::span<const std::int32_t> groups, Index count) {
  Lists lists{std::vector<Index>(count + 1), {}};
  for (const std::int32_t group : groups) {
    if (group >= 0) ++lists.starts[group + 1];
  }
  std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
  lists.items.resize(lists.starts.back());
  std::vector<Index> next = lists.starts;
  for (std::int32_t position = 0; position < std::ssize(groups); ++position) {
    if (groups[position] >= 0) lists.items[next[groups[position]]++] = position;
  }
  return lists;
}

}  // namespace coterie
