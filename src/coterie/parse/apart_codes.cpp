#include "coterie/parse/apart_codes.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "coterie/base/parallel.h"
#include "coterie/base/text.h"
#include "coterie/base/words.h"
#include "coterie/data/extent.h"
#include "coterie/parse/headings.h"

namespace coterie {
namespace {

constexpr std::size_t kMaxCodesAtAnEnd = 4;
constexpr std::size_t kMoreThanAScale = 11;

struct ValueCount {
  double value;
  Index count;
};

/// Nines (9, 99.9, -9999), nines that end in 6, 7 or 8 (98, 997), sevens or eights (77, 888), -666, and -1 to -9.
bool is_customary_code(double x) {
  constexpr double kLargestCode = 1e12;
  if (x == -666 || (x <= -1 && x >= -9 && x == std::round(x))) return true;
  if (!(std::abs(x) >= 7 && std::abs(x) < kLargestCode)) return false;
  const std::string text = code_text(std::abs(x));
  const auto is_all = [&](std::string_view letters) { return text.find_first_not_of(letters) == std::string::npos; };
  return is_all("9.") || is_all("8") || is_all("7") ||
         (text.size() > 1 && text.find_first_not_of('9') == text.size() - 1 && text.back() >= '6');
}

/// Prices such as 19, 49 and 99, among which the largest is no code.
bool mostly_end_in_nine(std::span<const ValueCount> values) {
  const auto ends_in_nine = [](const ValueCount& one) { return code_text(one.value).back() == '9'; };
  return 2 * std::ranges::count_if(values, ends_in_nine) >= std::ssize(values);
}

/// Whether a customary code stands out from the `others`, which run from its nearest to its farthest.
bool stands_out(const ValueCount& code, std::span<const ValueCount> others) {
  const ValueCount& nearest = others.front();
  const double distance = std::abs(code.value - nearest.value);
  const double range = std::abs(nearest.value - others.back().value);
  const double size = std::abs(code.value);
  if ((code.value > nearest.value) != (code.value > 0)) return false;
  if (code.value < 0 && nearest.value >= 0) {
    // The only negative value. But -1 may also be the first step of a scale, or the end of a tail.
    if (size >= 7) return code.count > 1 || distance > range;
    const bool is_spike = others.size() > kMoreThanAScale && code.count > 2 * nearest.count;
    return code.count >= 3 && (is_spike || (nearest.value > 0 && distance > 1 && distance >= range / 5));
  }
  if (mostly_end_in_nine(others)) return false;
  if (size < 10) return code.count >= 3 && distance > 1 && distance >= range / 2;
  if (code.count == 1) return size > 100 && distance > 3 * range;
  return distance > (code.count == 2 ? range / 2 : range / 5) && distance > 5;
}

/// Whether a code lies beyond a gap, however seldom it occurs. That is enough if other columns certainly use it.
bool is_set_off(const ValueCount& code, std::span<const ValueCount> others) {
  const double nearest = others.front().value;
  const double distance = std::abs(code.value - nearest);
  return (code.value > nearest) == (code.value > 0) && distance > 1 &&
         distance >= std::abs(nearest - others.back().value) / 5 && !mostly_end_in_nine(others);
}

/// Whether the values reach much further from their median on the side of the first than on the other.
bool has_long_tail(std::span<const ValueCount> values) {
  Index beyond = 0;
  for (const ValueCount& one : values) beyond += one.count;
  auto middle = values.begin();
  for (Index passed = middle->count; 2 * passed < beyond;) passed += (++middle)->count;
  return values.size() > kMoreThanAScale &&
         std::abs(values.front().value - middle->value) > 4 * std::abs(middle->value - values.back().value);
}

/// Whether a code that stands out can hardly be a real value of a column with this heading.
bool is_beyond_doubt(const ValueCount& code, std::span<const ValueCount> others, std::string_view heading) {
  const double nearest = others.front().value;
  const double farthest = others.back().value;
  const double distance = std::abs(code.value - nearest);
  const double range = std::abs(nearest - farthest);
  const double size = std::abs(code.value);
  if (code.value < 0 && nearest >= 0) return true;
  // A 9 after a scale that has no gaps. An 8 may be a number of cylinders.
  if (size < 10) return code.value == 9 && farthest <= 1 && nearest <= 5 && range + 1 == std::ssize(others);
  if (heading_has(heading, {"price", "cost", "amount", "spend", "fee", "sales", "revenue", "income"}) ||
      has_long_tail(others)) {
    return size > 10 * std::abs(nearest);
  }
  if (code.value == 99 && heading_has(heading, {"age"})) return true;
  // A score may well reach 99, and doses may double from 24 to 96.
  return size > 2 * std::abs(nearest) && distance > range / 2;
}

/// Whether the negative values are the lower half of a scale that has no 0, such as -2, -1, 1, 2.
bool is_half_of_a_scale(std::span<const ValueCount> low, std::span<const ValueCount> high) {
  const auto cells = [](std::span<const ValueCount> values) {
    Index count = 0;
    for (const ValueCount& one : values) count += one.count;
    return count;
  };
  return low.size() == high.size() && low.front().value == -high.back().value && 5 * cells(low) > cells(high);
}

/// The customary codes at the start of a column's distinct values: the longest run that stands out, or else the
/// longest that a gap sets off.
std::vector<ApartCode> leading_codes(std::span<const ValueCount> values, std::string_view heading) {
  std::size_t longest = 0;
  while (longest < kMaxCodesAtAnEnd && longest + 2 < values.size() && is_customary_code(values[longest].value)) {
    ++longest;
  }
  for (const bool must_stand_out : {true, false}) {
    for (std::size_t run = longest; run > 0; --run) {
      const ValueCount& last = values[run - 1];
      const auto others = values.subspan(run);
      if (!(must_stand_out ? stands_out(last, others) : is_set_off(last, others))) continue;
      if (is_half_of_a_scale(values.first(run), others)) return {};
      const Evidence evidence = !must_stand_out                          ? Evidence::set_off
                                : is_beyond_doubt(last, others, heading) ? Evidence::certain
                                                                         : Evidence::likely;
      std::vector<ApartCode> codes;
      for (const auto& [value, count] : values.first(run)) codes.push_back({value, count, evidence});
      return codes;
    }
  }
  return {};
}

/// Whether each column's least or greatest value is a customary code. The rows are taken in blocks, so that a table
/// stored by rows is read once.
std::vector<char> end_in_a_code(std::span<const Column* const> all) {
  const Index columns = std::ssize(all);
  const Index rows = all.empty() ? 0 : all.front()->size();
  const Index parts = std::clamp<Index>(rows / 4096, 1, 16);
  Matrix<Extent> extents(parts, columns);
  parallel_for(parts, [&](Index part) {
    constexpr Index kBlock = 512;
    const Index end = (part + 1) * rows / parts;
    for (Index first = part * rows / parts; first < end; first += kBlock) {
      for (Index j = 0; j < columns; ++j) {
        if (all[j]->type == ColumnType::numeric)
          extents(part, j).include(all[j]->values, first, std::min(end, first + kBlock));
      }
    }
  });
  std::vector<char> found(columns);
  for (Index j = 0; j < columns; ++j) {
    Extent whole{0, 0};
    for (Index part = 0; part < parts; ++part) whole.include(extents(part, j));
    found[j] = is_customary_code(whole.min) || is_customary_code(whole.max) ? 1 : 0;
  }
  return found;
}

std::vector<ApartCode> codes_in(const Column& column) {
  std::vector<double> sorted;
  for (Index i = 0; i < column.size(); ++i) {
    if (!column.is_missing(i)) sorted.push_back(column.values[i]);
  }
  std::ranges::sort(sorted);
  std::vector<ValueCount> values;
  for (const double x : sorted) {
    if (values.empty() || values.back().value != x) values.push_back({x, 0});
    ++values.back().count;
  }
  // Codes at one end would widen the range that those at the other are judged by, so the first end is tried again.
  std::vector<ApartCode> codes;
  for (int turn = 0; turn < 3; ++turn) {
    std::ranges::reverse(values);
    std::vector<ApartCode> found = leading_codes(values, column.name);
    if (turn == 0 && !found.empty() && found.front().evidence == Evidence::set_off) continue;
    codes.insert(codes.end(), found.begin(), found.end());
    values.erase(values.begin(), values.begin() + std::ssize(found));
  }
  return codes;
}

}  // namespace

std::string code_text(double x) { return x == std::round(x) ? format_text("{:.0f}", x) : format_text("{:.6g}", x); }

std::vector<std::vector<ApartCode>> find_apart_codes(std::span<const Column* const> columns) {
  std::vector<std::vector<ApartCode>> by_column(columns.size());
  const std::vector<char> suspects = end_in_a_code(columns);
  parallel_for(std::ssize(by_column), [&](Index j) {
    if (suspects[j] != 0) by_column[j] = codes_in(*columns[j]);
  });
  struct Use {
    std::size_t likely = 0;
    std::size_t certain = 0;
  };
  std::map<double, Use> uses;
  for (const std::vector<ApartCode>& codes : by_column) {
    for (const ApartCode& code : codes) {
      uses[code.value].likely += code.evidence >= Evidence::likely ? 1 : 0;
      uses[code.value].certain += code.evidence == Evidence::certain ? 1 : 0;
    }
  }
  // A table keeps to its codes, so columns vouch for each other. But among thousands of skewed columns, a few end on
  // such a number by chance.
  constexpr std::size_t kColumnsPerChanceCode = 200;
  for (std::vector<ApartCode>& codes : by_column) {
    for (ApartCode& code : codes) {
      const auto [likely, certain] = uses[code.value];
      if (code.value > 0 && likely * kColumnsPerChanceCode < columns.size()) {
        code.evidence = std::min(code.evidence, code.value < 999 ? Evidence::set_off : Evidence::likely);
      } else if (certain >= 2) {
        code.evidence = Evidence::certain;
      }
    }
    std::erase_if(codes, [](const ApartCode& code) { return code.evidence == Evidence::set_off; });
  }
  return by_column;
}

}  // namespace coterie
