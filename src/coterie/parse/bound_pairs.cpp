#include "coterie/parse/bound_pairs.h"

#include <array>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "coterie/base/message.h"
#include "coterie/base/words.h"

namespace coterie {
namespace {

struct BoundWords {
  std::string_view lower;
  std::string_view upper;
  bool may_come_first;
};

constexpr std::array<BoundWords, 4> kBoundWords{
    {{"minimum", "maximum", true}, {"min", "max", true}, {"lower", "upper", false}, {"low", "high", false}}};

/// The name without the word at `at`, and without the punctuation that set that word off.
std::string stem_of(std::string_view name, std::size_t at, std::size_t length) {
  constexpr std::string_view kPunctuation = " _.-([";
  std::string_view before = name.substr(0, at);
  std::string_view after = name.substr(at + length);
  if (before.ends_with('(') || before.ends_with('[')) take_prefix(after, {")", "]"});
  before = before.substr(0, before.find_last_not_of(kPunctuation) + 1);
  if (before.empty()) after.remove_prefix(std::min(after.find_first_not_of(" _.-"), after.size()));
  return before.empty() && after.empty() ? "range" : std::string(before).append(after);
}

}  // namespace

std::vector<BoundPair> find_bound_pairs(const std::vector<std::string>& names) {
  std::unordered_map<std::string, Index> unpaired;
  for (Index j = 0; j < std::ssize(names); ++j) unpaired.try_emplace(lowercase(names[j]), j);
  std::unordered_set<std::string> taken(names.begin(), names.end());
  std::vector<BoundPair> pairs;
  for (Index j = 0; j < std::ssize(names); ++j) {
    const std::string name = lowercase(names[j]);
    for (const auto& [lower, upper, may_come_first] : kBoundWords) {
      const std::size_t at = name.rfind(lower);
      if (at == std::string::npos || (at == 0 && !may_come_first && name != lower)) continue;
      const auto partner = unpaired.find(std::string(name).replace(at, lower.size(), upper));
      if (partner == unpaired.end() || !unpaired.contains(name)) continue;
      std::string stem = stem_of(names[j], at, lower.size());
      while (!taken.insert(stem).second) stem += "_range";
      pairs.push_back({std::move(stem), j, partner->second});
      unpaired.erase(partner);
      unpaired.erase(name);
      break;
    }
  }
  return pairs;
}

Column join_bounds(std::string name, const Column& lower, const Column& upper, const CellRules& rules) {
  std::vector<double> from(lower.size(), NAN);
  std::vector<double> to(lower.size(), NAN);
  for (Index row = 0; row < lower.size(); ++row) {
    if (lower.is_missing(row) || upper.is_missing(row)) continue;
    from[row] = lower.values[row];
    to[row] = upper.values[row];
    if (from[row] <= to[row]) continue;
    throw InputError("reversed_interval",
                     message("{}: the interval is reversed, as {} is above the {} in {}; correct it or, if these are "
                             "not bounds, rename one or use {}",
                             rules.address(lower.name, row), from[row], to[row], in_quotes(upper.name),
                             option("types", in_quotes(lower.name + "=numeric"))));
  }
  const auto heading = [](const Column& bound) {
    return bound.origin.headings.empty() ? bound.name : bound.origin.headings[0];
  };
  const auto is_plain = [](const Origin& origin) {
    return origin.marks.empty() && !origin.has_decimal_comma && !origin.is_opaque;
  };
  return {.name = std::move(name),
          .type = ColumnType::interval,
          .values = std::move(from),
          .upper = std::move(to),
          .origin = {.headings = {heading(lower), heading(upper)},
                     .is_opaque = !is_plain(lower.origin) || !is_plain(upper.origin)}};
}

void join_bound_pairs(std::span<ColumnReading> readings, std::span<const BoundPair> pairs, const CellRules& rules) {
  const auto is_numeric = [&](Index j) {
    return readings[j].column && readings[j].column->type == ColumnType::numeric;
  };
  for (const auto& [name, lower, upper] : pairs) {
    if (!is_numeric(lower) || !is_numeric(upper)) continue;
    Column interval = join_bounds(name, *readings[lower].column, *readings[upper].column, rules);
    readings[std::min(lower, upper)].column = std::move(interval);
    readings[std::max(lower, upper)].column.reset();
  }
}

}  // namespace coterie
