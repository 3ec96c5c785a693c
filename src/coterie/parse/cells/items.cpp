#include "coterie/parse/cells/items.h"

#include "coterie/base/words.h"
#include "coterie/parse/cells/numbers.h"

namespace coterie {
namespace {

/// Python writes a list of names as ['a', 'b'].
bool is_enclosed(std::string_view cell) {
  return (cell.starts_with('{') && cell.ends_with('}')) || (cell.starts_with("['") && cell.ends_with("']"));
}

/// Splits outside quotes. Where the separator is also that of an interval, it splits outside brackets too.
std::vector<std::string_view> split_at(std::string_view list, char separator) {
  std::vector<std::string_view> items;
  std::size_t begin = 0;
  bool in_quotes = false;
  bool in_brackets = false;
  for (std::size_t at = 0; at <= list.size(); ++at) {
    if (at == list.size() || (list[at] == separator && !in_quotes && !in_brackets)) {
      items.push_back(trim(list.substr(begin, at - begin)));
      begin = at + 1;
    } else if (list[at] == '"') {
      in_quotes = !in_quotes;
    } else if (separator != '|' && !in_quotes && contains("[(])", list.substr(at, 1))) {
      in_brackets = list[at] == '[' || list[at] == '(';
    }
  }
  return items;
}

std::optional<WeightedItem> weigh(std::string_view label, std::string_view weight, char decimal) {
  auto amount = read_quantity(trim(weight), decimal);
  if (!amount) amount = read_quantity(trim(weight), decimal == '.' ? ',' : '.');
  if (!amount || trim(label).empty() || !is_one_of(amount->unit, {"", "%"})) return std::nullopt;
  return WeightedItem{trim(label), amount->unit.empty() ? amount->value : amount->value / 100};
}

}  // namespace

bool is_list(std::string_view cell) { return is_enclosed(cell) || contains(cell, "|"); }

std::vector<std::string_view> split_list(std::string_view cell) {
  const bool enclosed = is_enclosed(cell);
  if (enclosed) cell = cell.substr(1, cell.size() - 2);
  std::vector<std::string_view> items = split_at(cell, '|');
  if (enclosed && items.size() == 1) items = split_at(cell, ';');
  if (enclosed && items.size() == 1) items = split_at(cell, ',');
  std::erase(items, "");
  return items;
}

std::vector<std::string_view> split_list(std::string_view cell, char separator) {
  std::vector<std::string_view> items = split_at(cell, separator);
  std::erase(items, "");
  return items;
}

std::string unquoted(std::string_view item) {
  if (item.size() < 2 || item.front() != item.back() || (item[0] != '"' && item[0] != '\'')) return std::string(item);
  std::string name;
  for (std::size_t at = 1; at + 1 < item.size(); ++at) {
    name += item[at];
    if (item.substr(at, 2) == "\"\"") ++at;
  }
  return name;
}

std::optional<WeightedItem> read_weighted_item(std::string_view item, char decimal) {
  constexpr auto kNowhere = std::string_view::npos;
  std::optional<WeightedItem> found;
  if (const std::size_t colon = item.rfind(':'); colon != kNowhere) {
    found = weigh(item.substr(0, colon), item.substr(colon + 1), decimal);
  }
  if (const std::size_t percent = item.find('%'); !found && percent != kNowhere) {
    found = weigh(item.substr(percent + 1), item.substr(0, percent + 1), decimal);
  }
  if (const std::size_t open = item.rfind('('); !found && open != kNowhere && item.ends_with(')')) {
    found = weigh(item.substr(0, open), item.substr(open + 1, item.size() - open - 2), decimal);
  }
  return found;
}

}  // namespace coterie
