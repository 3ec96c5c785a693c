#include "coterie/parse/cells/dates.h"

#include <array>
#include <string>

#include "coterie/base/words.h"

namespace coterie {
namespace {

bool is_month(const std::string& word) {
  constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                     "may",       "june",     "july",     "august",
                                                     "september", "october",  "november", "december"};
  return word.size() >= 3 &&
         std::any_of(kMonths.begin(), kMonths.end(), [&](std::string_view month) { return month.starts_with(word); });
}

/// The cell with "n" for one or two digits, "Y" for four, "M" for a month's name, "?" for any other number or word,
/// "T" for itself, and one "-" for each run of separators.
std::string shape_of(std::string_view cell) {
  std::string shape;
  for (auto next = cell.begin(); next != cell.end();) {
    const auto start = next++;
    if (is_digit(*start)) {
      next = std::find_if_not(start, cell.end(), is_digit);
      shape += next - start <= 2 ? 'n' : (next - start == 4 ? 'Y' : '?');
    } else if (is_letter(*start)) {
      next = std::find_if_not(start, cell.end(), is_letter);
      const std::string word = lowercase({start, next});
      shape += word == "t" ? 'T' : (is_month(word) ? 'M' : '?');
    } else if (!contains("-/. ,", {start, next})) {
      shape += *start;
    } else if (!shape.ends_with('-')) {
      shape += '-';
    }
  }
  return shape;
}

int two_digits(std::string_view digits) { return ((digits[0] - '0') * 10) + (digits[1] - '0'); }

bool is_year_and_month(std::string_view cell) {
  if (cell.size() != 7 || !is_one_of(cell.substr(0, 2), {"18", "19", "20"}) || !contains("-/", cell.substr(4, 1))) {
    return false;
  }
  if (!is_digit(cell[5])) return false;
  const int last = two_digits(cell.substr(5));
  return last <= 12 || last == two_digits(cell.substr(2)) + 1;
}

/// Both separators are the same one, unlike those of "1.5-2".
bool has_three_parts(std::string_view date) {
  date = date.substr(0, date.find_first_of(" T"));
  const std::size_t first = date.find_first_of("-/.");
  return first != std::string_view::npos && std::count(date.begin(), date.end(), date[first]) == 2 &&
         !contains(date, "..");
}

}  // namespace

bool is_date(std::string_view cell) {
  const std::string shape = shape_of(cell);
  if (shape == "Y-n") return is_year_and_month(cell);
  if (is_one_of(shape, {"n:n", "n:n:n", "n:n-?", "n:n:n-?"})) {
    const std::string_view minutes = cell.substr(cell.find(':') + 1);
    return minutes.size() >= 2 && is_digit(minutes[1]);
  }
  std::string_view time = shape;
  const bool numeric = !take_prefix(time, {"Y-n-n", "n-n-Y", "n-n-n"}).empty();
  if (!numeric && take_prefix(time, {"n-M-Y", "n-M-n", "M-n-Y", "Y-M-n", "nMY", "n-M", "M-Y", "M-n"}).empty()) {
    return false;
  }
  return (time.empty() || time.starts_with("-n:n") || time.starts_with("Tn:n")) && (!numeric || has_three_parts(cell));
}

bool is_day_and_month(std::string_view cell) {
  if (cell.size() != 5 || !contains("-/", cell.substr(2, 1)) || shape_of(cell) != "n-n") return false;
  const int first = two_digits(cell);
  const int second = two_digits(cell.substr(3));
  return std::min(first, second) >= 1 && std::min(first, second) <= 12 && std::max(first, second) <= 31;
}

}  // namespace coterie
