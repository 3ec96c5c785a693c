#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/parse/cells/items.h"
#include "coterie/parse/cells/levels.h"
#include "coterie/parse/cells/numbers.h"
#include "coterie/parse/cells/symbolic.h"

namespace coterie {
namespace {

/// All the members of a cell with their weights, or none if one has no weight.
std::vector<WeightedItem> weighted_items(std::string_view cell, char decimal) {
  std::vector<WeightedItem> items;
  for (const std::string_view member : split_list(cell)) {
    const auto item = read_weighted_item(member, decimal);
    if (!item) return {};
    items.push_back(*item);
  }
  return items;
}

template <class Parts>
double total_weight(const Parts& parts) {
  double total = 0;
  for (const auto& part : parts) total += part.weight;
  return total;
}

/// Each weight may have been rounded to two decimals, or to a whole percentage.
bool sums_to_whole(const std::vector<WeightedItem>& items) {
  const double total = total_weight(items);
  const double slack = std::max(0.02, 0.005 * static_cast<double>(items.size())) + 1e-9;
  return std::abs(total - 1) <= slack || std::abs((total / 100) - 1) <= slack;
}

template <class Parts>
std::string_view rescale(Parts& parts) {
  const double total = total_weight(parts);
  if (std::ranges::any_of(parts, [](const auto& part) { return part.weight < 0; })) return "has a negative weight";
  if (!parts.empty() && !(total > 0 && std::isfinite(total))) return "has weights with no usable sum";
  if (std::abs(total - 1) < 1e-12) return {};  // So that what was written reads back to the last bit.
  for (auto& part : parts) part.weight /= total;
  return {};
}

std::optional<Bin> read_bin(const WeightedItem& item, char decimal) {
  auto range = read_range(item.label, decimal);
  if (!range) range = read_range(item.label, decimal == '.' ? ',' : '.');
  if (!range || std::isinf(range->lower) || std::isinf(range->upper)) return std::nullopt;
  return Bin{range->lower, range->upper, item.weight};
}

/// A lone member needs no weight.
std::vector<WeightedItem> checked_items(const DistinctCells& cells, const DistinctCells::Cell& cell,
                                        bool may_be_counts) {
  const std::vector<std::string_view> members = split_list(cell.text);
  if (members.empty() || is_dash(cell.text)) return {};
  std::vector<WeightedItem> items = weighted_items(cell.text, cells.rules.decimal);
  if (items.empty() && members.size() == 1) return {{members[0], 1}};
  if (items.empty()) cells.reject(cell, "invalid_weights", "needs a weight for each member, as in a:0.4|b:0.6");
  if (!may_be_counts && !sums_to_whole(items)) {
    cells.reject(cell, "invalid_weights",
                 message("has weights that sum to {:g}, not 1; if they are counts, give the column's type in {}",
                         total_weight(items), option("types")));
  }
  return items;
}

/// What parts the members in a column that has no braces or bars; otherwise 0.
char bare_separator(const DistinctCells& cells) {
  if (cells.count_if(is_list) > 0) return 0;
  return cells.count_if([](std::string_view cell) { return contains(cell, ";"); }) > 0 ? ';' : ',';
}

}  // namespace

std::string_view normalise(std::vector<Share>& shares) {
  if (const std::string_view complaint = rescale(shares); !complaint.empty()) return complaint;
  std::ranges::stable_sort(shares, {}, &Share::level);
  for (std::size_t i = 1; i < shares.size(); ++i) {
    if (shares[i].level == shares[i - 1].level) shares[i].weight += std::exchange(shares[i - 1].weight, 0);
  }
  std::erase_if(shares, [](const Share& share) { return share.weight == 0; });
  return {};
}

std::string_view normalise(std::vector<Bin>& bins) {
  std::ranges::stable_sort(bins, {}, [](const Bin& bin) { return std::pair(bin.lower, bin.upper); });
  for (std::size_t i = 0; i < bins.size(); ++i) {
    if (bins[i].lower > bins[i].upper) return "has a reversed bin; the lower bound comes first";
    if (i > 0 && bins[i].lower < bins[i - 1].upper) return "has bins that overlap";
  }
  return rescale(bins);
}

std::optional<ColumnType> list_type(const DistinctCells& cells) {
  bool any_list = false;
  bool any_weighted_list = false;
  bool all_weighted = true;
  bool all_bins = true;
  for (const auto& cell : cells.cells) {
    const bool listed = is_list(cell.text);
    const std::vector<WeightedItem> items = weighted_items(cell.text, cells.rules.decimal);
    any_list = any_list || listed;
    any_weighted_list = any_weighted_list || (listed && !items.empty() && (items.size() > 1 || sums_to_whole(items)));
    all_weighted = all_weighted && !items.empty() && std::abs(total_weight(items) - 1) < 1e-9;
    for (const WeightedItem& item : items) all_bins = all_bins && read_bin(item, cells.rules.decimal);
  }
  if (any_weighted_list || all_weighted) return all_bins ? ColumnType::histogram : ColumnType::weighted_set;
  return any_list ? std::optional(ColumnType::set) : std::nullopt;
}

bool holds_multiple_choices(const DistinctCells& cells) {
  const char separator = bare_separator(cells);
  if (separator == 0) return false;
  if (holds_ticked_codes(cells.column)) return true;
  struct Uses {
    Index alone = 0;
    Index first = 0;
    Index later = 0;
  };
  std::unordered_map<std::string_view, Uses> members;
  bool all_decimals = true;
  for (const auto& cell : cells.cells) {
    const std::vector<std::string_view> parts = split_list(cell.text, separator);
    all_decimals = all_decimals && (parts.size() < 2 || read_quantity(cell.text, ',') || read_quantity(cell.text));
    for (std::size_t i = 0; i < parts.size(); ++i) {
      Uses& uses = members[parts[i]];
      (parts.size() == 1 ? uses.alone : (i == 0 ? uses.first : uses.later)) += cell.count;
    }
  }
  Index listed = 0;
  Index listed_freely = 0;
  Index free_members = 0;
  for (const auto& [member, uses] : members) {
    listed += uses.first + uses.later;
    if ((uses.alone > 0 ? 1 : 0) + (uses.first > 0 ? 1 : 0) + (uses.later > 0 ? 1 : 0) < 2) continue;
    listed_freely += uses.first + uses.later;
    ++free_members;
  }
  // The first and the last box always keep their positions, so not every member is free. Commas are common within
  // answers, and need more evidence.
  return !all_decimals && free_members >= 2 &&
         (separator == ';' ? 3 * listed_freely >= listed : 2 * listed_freely > listed);
}

Column read_sets(const DistinctCells& cells, const std::vector<std::string>& known) {
  const char separator = bare_separator(cells);
  const Levels whole(known);
  Levels levels;
  std::vector<std::vector<Share>> sets;
  for (const auto& cell : cells.cells) {
    std::vector<Share>& set = sets.emplace_back();
    if (is_dash(cell.text)) continue;
    const bool is_bare = separator != 0 && whole.find(unquoted(cell.text)) < 0;
    for (const std::string_view member : is_bare ? split_list(cell.text, separator) : split_list(cell.text))
      set.push_back({levels.add(unquoted(member)), 1});
    std::ranges::sort(set, {}, &Share::level);
    set.erase(std::unique(set.begin(), set.end()), set.end());
  }
  return {
      .name = cells.column.name, .type = ColumnType::set, .sets = cells.per_row(sets, {}), .levels = levels.names()};
}

Column read_weighted(const DistinctCells& cells, ColumnType type, bool may_be_counts) {
  Levels levels;
  std::vector<std::vector<Share>> sets(cells.cells.size());
  std::vector<std::vector<Bin>> histograms(cells.cells.size());
  for (std::size_t i = 0; i < cells.cells.size(); ++i) {
    const auto& cell = cells.cells[i];
    for (const WeightedItem& item : checked_items(cells, cell, may_be_counts)) {
      if (type == ColumnType::weighted_set) {
        sets[i].push_back({levels.add(unquoted(item.label)), item.weight});
        continue;
      }
      const auto bin = read_bin(item, cells.rules.decimal);
      if (!bin) cells.reject(cell, "not_a_histogram", "is not a histogram such as 0..10:0.4|10..20:0.6");
      histograms[i].push_back(*bin);
    }
    const std::string_view complaint = type == ColumnType::histogram ? normalise(histograms[i]) : normalise(sets[i]);
    if (!complaint.empty()) cells.reject(cell, "invalid_weights", std::string(complaint));
  }
  Column column{.name = cells.column.name, .type = type, .levels = levels.names()};
  if (type == ColumnType::histogram) column.histograms = cells.per_row(histograms, {});
  if (type == ColumnType::weighted_set) column.sets = cells.per_row(sets, {});
  return column;
}

}  // namespace coterie
