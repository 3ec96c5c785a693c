#include "coterie/parse/cells/times.h"

#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/base/words.h"
#include "coterie/parse/cells/numbers.h"
#include "coterie/parse/headings.h"

namespace coterie {
namespace {

constexpr double kHour = 3600;
constexpr double kDay = 24 * kHour;

struct WrittenTime {
  double seconds = 0;  ///< If two parts are hours and minutes.
  bool has_two_parts = false;
  bool has_days = false;
  bool has_half_of_day = false;  ///< "am" or "pm".
};

/// Removes "2 days " or "-1 day, ", as pandas and Python write them.
std::optional<double> take_days(std::string_view& rest) {
  const std::size_t end = rest.find(" day");
  if (end == std::string_view::npos) return std::nullopt;
  const std::optional<double> days = read_number(rest.substr(0, end));
  if (!days) return std::nullopt;
  rest.remove_prefix(end);
  take_prefix(rest, {" days", " day"});
  take_prefix(rest, {", ", " +", " "});
  return days;
}

std::optional<WrittenTime> read_time(std::string_view cell) {
  constexpr std::size_t kLongest = 40;
  if (cell.size() > kLongest) return std::nullopt;
  const std::string lower = lowercase(cell);
  std::string_view rest = lower;
  const std::optional<double> days = take_days(rest);
  WrittenTime time{.seconds = days.value_or(0) * kDay, .has_days = days.has_value()};
  if (days && rest.empty()) return time;
  const bool is_negative = !take_prefix(rest, {"-"}).empty();
  const bool is_afternoon = rest.ends_with("pm");
  time.has_half_of_day = is_afternoon || rest.ends_with("am");
  if (time.has_half_of_day) rest = trim(rest.substr(0, rest.size() - 2));
  if (rest.find_first_not_of("0123456789:.") != std::string_view::npos) return std::nullopt;
  const std::vector<std::string> parts = split(rest, ':');
  if (parts.size() < 2 || parts.size() > 3) return std::nullopt;
  time.has_two_parts = parts.size() == 2;
  double unit = kHour;
  for (const std::string& part : parts) {
    const bool is_first = &part == parts.data();
    const std::size_t digits = std::min(part.find('.'), part.size());
    double number = read_number(part).value_or(NAN);
    if (std::isnan(number) || (digits < part.size() && &part != &parts.back())) return std::nullopt;
    if (!is_first && (digits != 2 || number >= 60)) return std::nullopt;
    if (is_first && time.has_half_of_day) number = std::fmod(number, 12) + (is_afternoon ? 12 : 0);
    time.seconds += (is_negative ? -number : number) * unit;
    unit /= 60;
  }
  return time;
}

}  // namespace

std::optional<Notation> notation_of_times(const DistinctCells& cells) {
  Index times = 0;
  Index others = 0;
  Index days = 0;
  Index beyond_a_day = 0;
  bool has_half_of_day = false;
  bool has_colon = false;
  double latest = 0;
  for (const auto& cell : cells.cells) {
    const std::optional<WrittenTime> time = read_time(cell.text);
    (time ? times : others) += is_dash(cell.text) ? 0 : cell.count;
    if (10 * others > cells.present) return std::nullopt;
    if (!time) continue;
    days += time->has_days ? 1 : 0;
    beyond_a_day += time->seconds < 0 || time->seconds > kDay ? 1 : 0;
    has_half_of_day = has_half_of_day || time->has_half_of_day;
    has_colon = has_colon || contains(cell.text, ":");
    latest = std::max(latest, time->seconds);
  }
  const std::string& heading = cells.column.name;
  // "1:16" may be a dilution, and "3:16" a verse.
  if (times == 0 || !has_colon || heading_has(heading, {"ratio", "titer", "titre", "dilution", "score", "verse"})) {
    return std::nullopt;
  }
  const bool says_duration = heading_has(heading, {"duration", "elapsed", "length", "pace", "lap", "runtime", "spent"});
  const bool says_clock = heading_has(heading, {"start", "end", "at", "arrival", "departure", "clock", "of day"});
  const bool is_clock =
      has_half_of_day || (days + beyond_a_day == 0 && !says_duration && (says_clock || latest >= kDay / 2));
  return is_clock ? Notation{.day_start = 0} : Notation{.unit_seconds = 1};
}

Column read_times(const DistinctCells& cells, const Notation& notation) {
  std::vector<double> values;
  for (const auto& cell : cells.cells) {
    const std::optional<WrittenTime> time = read_time(cell.text);
    const std::optional<double> number = read_number(cell.text, cells.decimal_of(cell));
    if (!time && !number && !is_dash(cell.text)) {
      cells.reject(
          cell, "not_a_time",
          message("is not a time such as 13:05:00; correct it, or mark it as missing with {}", option("missing")));
    }
    if (!time) {
      values.push_back(number.value_or(NAN));
    } else if (notation.day_start) {
      values.push_back(time->seconds / kHour);
    } else {
      values.push_back(time->seconds / (time->has_two_parts && !time->has_days ? 60 : 1) / notation.unit_seconds);
    }
  }
  return {.name = cells.column.name,
          .values = cells.per_row<double>(values, NAN),
          .notation = {.unit_seconds = notation.unit_seconds,
                       .day_start = notation.day_start ? std::optional(0.0) : std::nullopt}};
}

std::string time_text(double seconds) {
  const double size = std::round(std::abs(seconds) * 1000) / 1000;
  const double rest = std::fmod(size, 60);
  return format_text("{}{:02.0f}:{:02.0f}:{:0{}.{}f}", seconds < 0 ? "-" : "", std::floor(size / kHour),
                     std::floor(std::fmod(size, kHour) / 60), rest, rest == std::floor(rest) ? 2 : 6,
                     rest == std::floor(rest) ? 0 : 3);
}

}  // namespace coterie
