#include "coterie/parse/code_columns.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "coterie/base/message.h"
#include "coterie/base/random.h"
#include "coterie/base/words.h"
#include "coterie/data/column_types.h"
#include "coterie/numeric/median.h"
#include "coterie/parse/headings.h"

namespace coterie {
namespace {

constexpr Index kMinRowsToJudge = 20;

/// Whether a numeric column has values, and they all pass the test.
template <class Test>
bool all_values(const Column& column, Test test) {
  if (column.type != ColumnType::numeric) return false;
  bool any = false;
  for (Index row = 0; row < column.size(); ++row) {
    if (std::isnan(column.values[row])) continue;
    if (!test(column.values[row])) return false;
    any = true;
  }
  return any;
}

bool is_whole(double x) { return x >= 0 && x == std::floor(x); }

bool has_at_least(const Column& column, Index different) {
  std::unordered_set<double> seen;
  for (Index row = 0; row < column.values.size() && std::ssize(seen) < different; ++row) {
    if (!std::isnan(column.values[row])) seen.insert(column.values[row]);
  }
  return std::ssize(seen) == different;
}

/// Sorting is quicker than hashing for the millions of IDs that a table may have.
Index count_distinct(const Column& column) {
  std::vector<double> values;
  for (Index row = 0; row < column.values.size(); ++row) {
    if (!std::isnan(column.values[row])) values.push_back(column.values[row]);
  }
  if (!std::ranges::is_sorted(values)) std::ranges::sort(values);
  return std::unique(values.begin(), values.end()) - values.begin();
}

bool all_differ(const Column& column) {
  // A measurement nearly always repeats a value within its first rows.
  constexpr Index kFirstRows = 1000;
  if (column.size() < kMinRowsToJudge || !all_values(column, is_whole)) return false;
  const Column start = column.select(iota(std::min(column.size(), kFirstRows)));
  return count_distinct(start) == start.size() && count_distinct(column) == column.size();
}

/// "patient_id" does, but "store_id" names something that the objects share, and a "Sample Number" may start
/// again in each series.
bool names_objects(std::string_view heading) {
  if (heading_has(heading, {"sample number", "sample no"})) return false;
  return is_object_number_heading(heading) || is_one_of(lowercase(heading), {"id", "patient", "subject"});
}

bool holds_ids(const Column& column, bool is_first) {
  if (numbers_the_objects(column, is_first)) return true;
  if (column.type == ColumnType::categorical) {
    return is_object_number_heading(column.name) || lowercase(column.name) == "id";
  }
  const bool says_id = lowercase(column.name).ends_with("id") || heading_has(column.name, {"id"});
  if (!is_id_heading(column.name) && !may_be_id_heading(column.name)) return false;
  return all_values(column, is_whole) && (says_id || is_id_heading(column.name) || all_differ(column));
}

bool is_year_month_day(double x) {
  const double month = std::fmod(std::floor(x / 100), 100);
  const double day = std::fmod(x, 100);
  return is_whole(x) && x > 1900'00'00 && x < 2100'00'00 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

/// Dates written as 20200131 or, under a heading that says so, counted in days or in seconds or their parts.
bool holds_numbered_dates(const Column& column) {
  constexpr double kFiveDigits = 10'000;
  if (all_values(column, is_year_month_day) && has_at_least(column, 5)) return true;
  const bool says_date = heading_has(column.name, {"date", "datetime", "timestamp", "dob", "birthdate"}) &&
                         !heading_has(column.name, {"to date", "since", "per", "days"});
  return says_date && all_values(column, [](double x) { return x >= kFiveDigits; });
}

/// A spreadsheet's numbers for the days from 2000 to 2029. They may as well be salaries.
bool may_hold_days(const Column& column) {
  return column.size() >= kMinRowsToJudge &&
         all_values(column, [](double x) { return is_whole(x) && x >= 36'526 && x < 47'484; });
}

/// A weight of a body or a parcel is called the same as a survey's, which lie about 1 and stand among answers.
bool holds_survey_weights(const Column& column, std::span<const ColumnReading> readings) {
  const std::string& name = column.name;
  if (!all_values(column, [](double x) { return x >= 0; })) return false;
  if (heading_has(name, {"survey weight", "sampling weight", "design weight", "pweight", "dweight", "pspwght", "fnlwgt",
                         "finalwt", "wtssall", "perwt", "hhwt"})) {
    return true;
  }
  const bool is_plain = is_one_of(lowercase(name), {"weight", "weights", "wt", "wgt", "wght"});
  if (!is_plain && !heading_has(name, {"sample weight", "final weight", "case weight"})) return false;
  std::vector<double> values;
  double sum = 0;
  for (Index row = 0; row < column.size(); ++row) {
    if (!column.is_missing(row)) sum += values.emplace_back(column.values[row]);
  }
  if (std::ssize(values) < kMinRowsToJudge || all_values(column, is_whole)) return false;
  if (std::abs((sum / static_cast<double>(values.size())) - 1) < 0.01) return true;
  Index answers = 0;
  Index columns = 0;
  for (const ColumnReading& other : readings) {
    if (!other.column) continue;
    ++columns;
    answers += has_levels(other.column->type) || !has_at_least(*other.column, 12) ? 1 : 0;
  }
  return 2 * answers > columns && std::abs(median(values) - 1) <= 0.4;
}

/// What a column holds in place of measurements, and the code of the warning if it is clustered all the same.
struct Contents {
  std::string_view what;
  std::string_view code;
};

/// `is_padded` says that the table writes all its numbers with leading zeros.
std::optional<Contents> contents_of(const ColumnReading& reading, std::span<const ColumnReading> readings,
                                    bool is_padded) {
  const Column& column = *reading.column;
  const std::string& name = column.name;
  if (is_class_heading(name)) return Contents{.what = "known classes", .code = "column_of_classes"};
  if (column.notation.unit_seconds > 0 || column.notation.day_start) return std::nullopt;
  if (holds_ids(column, &reading == readings.data())) return Contents{.what = "IDs", .code = "column_of_codes"};
  if (holds_numbered_dates(column)) return Contents{.what = "dates", .code = "dates_as_numbers"};
  if (heading_has(name, {"zip", "zipcode", "zip5", "postcode", "post code", "postal", "postalcode", "plz", "fips"}) &&
      !heading_has(name, {"count", "population", "income", "size", "per", "median", "mean"}) &&
      all_values(column, is_whole) && !all_values(column, [](double x) { return x < 100; })) {
    return Contents{.what = "postal codes", .code = "column_of_codes"};
  }
  if (reading.has_leading_zeros && !is_padded &&
      !heading_has(name, {"year", "month", "week", "day", "hour", "hr", "minute", "second", "age"})) {
    return Contents{.what = "codes with leading zeros", .code = "leading_zeros"};
  }
  if (holds_survey_weights(column, readings)) return Contents{.what = "survey weights", .code = "weight_as_feature"};
  return std::nullopt;
}

void warn_of_possible_codes(const Column& column, bool is_first, Remarks& remarks) {
  if (may_hold_days(column)) {
    remarks.warn("dates_as_numbers", message("column {} is clustered as numbers; if they stand for dates, leave it out "
                                             "with {}",
                                             in_quotes(column.name), option("ignore", in_quotes(column.name))));
  } else if (is_first && all_differ(column)) {
    remarks.warn("column_of_codes",
                 message("column {} is clustered, but its whole numbers all differ; if it only names "
                         "the objects, make it their IDs with {}",
                         in_quotes(column.name), option("id", in_quotes(column.name))));
  }
}

}  // namespace

bool numbers_the_objects(const Column& column, bool is_first) {
  if (column.type != ColumnType::numeric) return false;
  if (is_object_number_heading(column.name)) return all_values(column, is_whole);
  if (column.size() < kMinRowsToJudge) return false;
  const double first = column.values[0];
  // Further right, only a count from 0 or 1 is taken for a counter. Consecutive years are a measurement anywhere.
  if (first != 0 && first != 1 && !(is_first && is_whole(first) && (first < 1500 || first > 2100))) return false;
  for (Index row = 1; row < column.size(); ++row) {
    if (column.values[row] != first + static_cast<double>(row)) return false;
  }
  return true;
}

void leave_out_code_columns(std::span<ColumnReading> readings, bool as_is, Remarks& remarks) {
  // Among so many columns, a name such as ZIP4 or Id is that of a gene or a word.
  constexpr Index kWide = 1000;
  Index left = std::ranges::count_if(readings, [](const ColumnReading& reading) { return reading.column.has_value(); });
  const Index padded = std::ranges::count_if(readings, &ColumnReading::has_leading_zeros);
  const bool is_padded = padded >= 2 && 2 * padded > left;
  for (ColumnReading& reading : readings.first(left > kWide ? 1 : readings.size())) {
    if (!reading.column || reading.is_declared || reading.is_chosen) continue;
    const Column& column = *reading.column;
    const std::optional<Contents> contents = contents_of(reading, readings, is_padded);
    if (!contents) {
      // Large counts all differ too, but then not only in the first column.
      const bool is_first = &reading == readings.data() && left > 1;
      warn_of_possible_codes(column, is_first && !(readings[1].column && all_differ(*readings[1].column)), remarks);
    } else if (as_is || left == 1) {
      const std::string code(contents->code);
      remarks.warn(code, message("column {} is clustered, but seems to hold {}; if so, leave it out with {}",
                                 in_quotes(column.name), contents->what, option("ignore", in_quotes(column.name))));
    } else {
      const bool are_weights = contents->code == "weight_as_feature";
      remarks.note(
          "no_measurement",
          message("column {} holds {}, and is not clustered; {}{} clusters it", in_quotes(column.name), contents->what,
                  are_weights ? message("{} weights the rows by it, and ", option("weights")) : Message(),
                  option("as_is")));
      warn_of_repeated_ids(column, remarks);
      reading.why_not = contents->what;
      reading.column.reset();
      --left;
    }
  }
}

void warn_of_repeated_ids(const TextColumn& ids, Remarks& remarks) {
  if (!names_objects(ids.name)) return;
  // Only their number matters, so hashes can stand for them.
  std::vector<double> hashes(ids.size());
  for (Index row = 0; row < ids.size(); ++row) {
    hashes[row] = ids[row].empty() ? NAN : static_cast<double>(std::hash<std::string_view>()(ids[row]));
  }
  warn_of_repeated_ids(Column{.name = ids.name, .values = std::move(hashes)}, remarks);
}

void warn_of_repeated_ids(const Column& ids, Remarks& remarks) {
  if (!names_objects(ids.name)) return;
  const Index objects = count_distinct(ids);
  if (objects < 2 || ids.size() < kMinRowsToJudge || 3 * objects > 2 * ids.size()) return;
  remarks.warn("repeated_ids",
               message("column {} has {} different values in {}, and each row is clustered on its own; to cluster "
                       "those {}, first give each one row, as coterie's aggregate does",
                       in_quotes(ids.name), objects, count_of(ids.size(), "row"), objects));
}

}  // namespace coterie
