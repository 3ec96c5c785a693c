#include "coterie/diagnostics/likely_codes.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/words.h"

namespace coterie {
namespace {

constexpr std::size_t kMaxCodesAtAnEnd = 4;

struct ValueCount {
  double value;
  Index count;
};

/// To six digits, so that 99.9 is itself in an array of float32 too.
std::string code_text(double x) { return x == std::round(x) ? format_text("{:.0f}", x) : format_text("{:.6g}", x); }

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
    constexpr std::size_t kMoreThanAScale = 11;
    if (size >= 7) return code.count > 1 || distance > range;
    const bool is_spike = others.size() > kMoreThanAScale && code.count > 2 * nearest.count;
    return code.count >= 3 && (is_spike || (nearest.value > 0 && distance > 1 && distance >= range / 5));
  }
  if (mostly_end_in_nine(others)) return false;
  if (size < 10) return code.count >= 3 && distance > 1 && distance >= range / 2;
  if (code.count == 1) return size > 100 && distance > 3 * range;
  return distance > (code.count == 2 ? range / 2 : range / 5) && distance > 5;
}

/// The codes at the start of a column's distinct values: the longest run of them that stands out.
std::span<const ValueCount> leading_codes(std::span<const ValueCount> values) {
  std::size_t run = 0;
  while (run < kMaxCodesAtAnEnd && run + 2 < values.size() && is_customary_code(values[run].value)) ++run;
  while (run > 0 && !stands_out(values[run - 1], values.subspan(run))) --run;
  return values.first(run);
}

/// Whether each column's least or greatest value is a customary code. The rows are taken in blocks, so that a table
/// stored by rows is read once.
std::vector<char> end_in_a_code(const Table& table) {
  const Index columns = std::ssize(table.columns);
  const Index parts = std::clamp<Index>(table.rows() / 4096, 1, 16);
  Matrix<double> minimum(parts, columns);
  Matrix<double> maximum(parts, columns);
  parallel_for(parts, [&](Index part) {
    constexpr Index kBlock = 128;
    const Index end = (part + 1) * table.rows() / parts;
    for (Index first = part * table.rows() / parts; first < end; first += kBlock) {
      for (Index j = 0; j < columns; ++j) {
        if (table.columns[j].type != ColumnType::numeric) continue;
        double low = minimum(part, j);
        double high = maximum(part, j);
        for (Index i = first; i < std::min(end, first + kBlock); ++i) {
          low = std::min(low, table.columns[j].values[i]);
          high = std::max(high, table.columns[j].values[i]);
        }
        minimum(part, j) = low;
        maximum(part, j) = high;
      }
    }
  });
  std::vector<char> found(columns);
  for (Index j = 0; j < columns; ++j) {
    for (Index part = 1; part < parts; ++part) {
      minimum(0, j) = std::min(minimum(0, j), minimum(part, j));
      maximum(0, j) = std::max(maximum(0, j), maximum(part, j));
    }
    found[j] = is_customary_code(minimum(0, j)) || is_customary_code(maximum(0, j)) ? 1 : 0;
  }
  return found;
}

std::vector<ValueCount> codes_in(const Column& column) {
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
  std::vector<ValueCount> codes;
  for (int turn = 0; turn < 3; ++turn) {
    std::ranges::reverse(values);
    const std::span<const ValueCount> found = leading_codes(values);
    codes.insert(codes.end(), found.begin(), found.end());
    values.erase(values.begin(), values.begin() + std::ssize(found));
  }
  return codes;
}

}  // namespace

void warn_of_likely_codes(const Table& table, Remarks& remarks) {
  std::vector<std::vector<ValueCount>> by_column(table.columns.size());
  const std::vector<char> suspects = end_in_a_code(table);
  parallel_for(std::ssize(by_column), [&](Index j) {
    if (suspects[j] != 0) by_column[j] = codes_in(table.columns[j]);
  });
  struct Use {
    std::vector<std::string> columns;
    Index cells = 0;
  };
  std::map<double, Use> uses;
  for (std::size_t j = 0; j < by_column.size(); ++j) {
    for (const auto& [code, count] : by_column[j]) {
      uses[code].columns.push_back(format_text("'{}'", table.columns[j].name));
      uses[code].cells += count;
    }
  }
  // Among thousands of skewed columns, a few end on such a number by chance.
  constexpr std::size_t kColumnsPerChanceCode = 200;
  for (const auto& [code, use] : uses) {
    if (code > 0 && code < 999 && use.columns.size() * kColumnsPerChanceCode < table.columns.size()) continue;
    remarks.warn("likely_missing_code",
                 message("{} stands apart from the other values of {} ({}), and was clustered as a number. If it is a "
                         "code for a missing value, mark it as missing with {}.",
                         code_text(code), first_few(use.columns), count_of(use.cells, "cell"),
                         option("missing", code_text(code))));
  }
}

}  // namespace coterie
