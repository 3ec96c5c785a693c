#include "coterie/io/likely_mistakes.h"

#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/io/headings.h"
#include "coterie/parse/code_columns.h"

namespace coterie::io {
namespace {

bool is_sample_name(std::string_view name) {
  const std::string lower = lowercase(name);
  std::string_view rest = lower;
  if (take_prefix(rest, {"gsm", "srr", "tcga", "sample", "patient", "subject", "tumour", "tumor"}).empty()) {
    return false;
  }
  take_prefix(rest, {"_", "-", " ", "."});
  return !rest.empty() && (is_digit(rest[0]) || lower.starts_with("tcga"));
}

bool is_gene_name(std::string_view name) {
  return name.starts_with("ENSG") || name.starts_with("ENSMUS") || name.starts_with("ILMN_") || name.ends_with("_at") ||
         lowercase(name).starts_with("gene");
}

/// The fractions of the variance that lie between the rows' means and between the columns' means, in the top left
/// corner of the table.
std::pair<double, double> variance_fractions(const Table& table) {
  constexpr Index kCorner = 300;
  const Index rows = std::min(table.rows(), kCorner);
  const Index columns = std::min(std::ssize(table.columns), kCorner);
  struct Sum {
    double total = 0;
    double count = 0;
  };
  std::vector<Sum> by_row(rows);
  std::vector<Sum> by_column(columns);
  Sum all;
  double squares = 0;
  double origin = NAN;  // So that a large offset costs no precision.
  for (Index j = 0; j < columns; ++j) {
    for (Index i = 0; i < rows; ++i) {
      if (std::isnan(origin)) origin = table.columns[j].values[i];
      const double value = table.columns[j].values[i] - origin;
      if (std::isnan(value)) continue;
      for (Sum* sum : {&by_row[i], &by_column[j], &all}) *sum = {sum->total + value, sum->count + 1};
      squares += value * value;
    }
  }
  const double centre = all.total * all.total / all.count;
  const auto share = [&](const std::vector<Sum>& sums) {
    double between = -centre;
    for (const Sum& sum : sums) between += sum.count > 0 ? sum.total * sum.total / sum.count : 0;
    return between / (squares - centre);
  };
  return {share(by_row), share(by_column)};
}

/// Whether the rows look more like variables than the columns do: by their names, or because the rows differ in
/// level while the columns are alike.
bool looks_transposed(const Reading& reading) {
  constexpr Index kManyColumns = 50;
  const Table& table = reading.table;
  const Index columns = std::ssize(table.columns);
  const auto is_numeric = [](const Column& column) { return column.type == ColumnType::numeric; };
  if (columns < 6 || table.rows() < 2 || !std::ranges::all_of(table.columns, is_numeric)) return false;
  for (const auto& [name, role, reason] : reading.unused) {
    if (role == Role::id && is_variable_heading(name)) return true;
  }
  if (2 * std::ranges::count_if(table.columns, is_sample_name, &Column::name) > columns) return true;
  if (2 * std::ranges::count_if(table.ids, is_gene_name) > table.rows()) return true;
  if (columns < kManyColumns && columns < 3 * table.rows()) return false;
  const auto [of_rows, of_columns] = variance_fractions(table);
  return of_rows > 0.5 && of_columns < (columns > 3 * table.rows() ? 0.4 : 0.1) * of_rows;
}

/// Whether a numeric column may hold dates: large numbers under a heading such as "date", or under any heading
/// nothing but a spreadsheet's numbers for the days from 2000 to 2029.
bool looks_like_dates(const Column& column) {
  constexpr double kYear2000 = 36'526;
  constexpr double kYear2030 = 47'484;
  constexpr Index kMinRows = 20;
  if (column.type != ColumnType::numeric) return false;
  Index days = 0;
  bool all_days = true;
  for (Index row = 0; row < column.size() && all_days; ++row) {
    const double value = column.values[row];
    if (std::isnan(value)) continue;
    all_days = value >= kYear2000 && value < kYear2030 && value == std::floor(value);
    ++days;
  }
  const std::string name = lowercase(column.name);
  const bool says_date =
      name == "date" || name.starts_with("date_") || name.ends_with("_date") || name.ends_with(" date");
  // A spreadsheet's day numbers have five digits, and 20200131 has more.
  return (says_date && !(column.values[0] < 10'000)) || (all_days && days >= kMinRows);
}

/// Whether the features make a symmetric matrix, or one triangle of it, with 0 on the diagonal and nothing below 0.
bool looks_like_dissimilarities(const Table& table) {
  const Index size = table.rows();
  if (size < 3 || std::ssize(table.columns) != size) return false;
  for (Index j = 0; j < size; ++j) {
    if (table.columns[j].type != ColumnType::numeric || std::abs(table.columns[j].values[j]) > 1e-6) return false;
    for (Index i = 0; i < j; ++i) {
      const double above = table.columns[j].values[i];
      const double below = table.columns[i].values[j];
      if (above < 0 || below < 0 || std::abs(above - below) > 1e-4 * above) return false;
    }
  }
  return true;
}

}  // namespace

void warn_of_likely_mistakes(Reading& reading, const Source& source, const ReadOptions& options) {
  Table& table = reading.table;
  if (table.columns.empty() || !options.like.empty()) return;
  const Column& first = table.columns.front();
  if (first.name == source.fields[0].name() && options.columns.empty() && options.id.empty() &&
      table.columns.size() > 1 && looks_like_codes(first)) {
    table.remarks.warn("column_of_codes",
                       message("column {} is clustered, but its whole numbers all differ; if it is a code, pass {}",
                               in_quotes(first.name), option("id", in_quotes(first.name))));
  }
  for (const Column& column : table.columns) {
    if (!options.columns.empty() || source.is_transposed || !looks_like_dates(column)) continue;
    table.remarks.warn("dates_as_numbers",
                       message("column {} is clustered as numbers; if they stand for dates, pass {}",
                               in_quotes(column.name), option("ignore", in_quotes(column.name))));
  }
  if (looks_like_dissimilarities(table)) {
    table.remarks.warn("looks_like_distances",
                       message("the table looks like a matrix of distances, but its columns are taken as features; to "
                               "use it as distances, put {} before its name",
                               option("dissimilarities")));
  } else if (!options.transpose && !source.is_transposed && looks_transposed(reading)) {
    table.remarks.warn(
        "looks_transposed",
        message("the table looks transposed: its rows are clustered, and if the objects are in the columns, pass {}",
                option("transpose")));
  }
}

}  // namespace coterie::io
