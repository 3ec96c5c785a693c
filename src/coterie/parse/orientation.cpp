#include "coterie/parse/orientation.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/words.h"
#include "coterie/parse/headings.h"

namespace coterie {
namespace {

/// Whether the name is one of the prefixes and then a number, in any case.
bool is_numbered(std::string_view name, std::initializer_list<std::string_view> prefixes) {
  const std::string lower = lowercase(name);
  std::string_view rest = lower;
  if (take_prefix(rest, prefixes).empty()) return false;
  take_prefix(rest, {"_", "-", " ", "."});
  return !rest.empty() && is_digit(rest[0]);
}

bool is_sample_accession(std::string_view name) { return is_numbered(name, {"gsm", "srr", "err", "tcga"}); }

bool is_sample_name(std::string_view name) {
  return is_numbered(name, {"sample", "patient", "subject", "tumour", "tumor"});
}

bool is_variable_name(std::string_view name) {
  return is_numbered(name, {"ensg", "enst", "ensmusg", "ensmust", "ilmn", "gene", "probe", "otu", "asv", "fbgn"}) ||
         (name.size() == 10 && is_numbered(name, {"cg"})) || name.ends_with("_at") || name.starts_with("hsa-") ||
         name.starts_with("k__") || name.starts_with("d__");
}

/// Symbols that nearly every table of human or mouse genes has some of.
bool is_common_gene(std::string_view name) {
  return name.size() <= 6 && is_one_of(lowercase(name), {"a1bg", "a2m",    "actb", "apoe",  "b2m",  "brca1", "cd44",
                                                         "cd74", "col1a1", "egfr", "erbb2", "esr1", "fn1",   "gapdh",
                                                         "krt8", "mki67",  "myc",  "pten",  "tp53", "xist"});
}

bool is_statistic_heading(std::string_view heading) {
  return heading_has(
      heading, {"pvalue", "p value", "pval", "padj", "fdr", "log2fold", "log2foldchange", "log fc", "logfc", "log2fc"});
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

bool values_look_transposed(const Table& table) {
  constexpr Index kManyColumns = 50;
  const Index columns = std::ssize(table.columns);
  if (columns < kManyColumns && columns < 3 * table.rows()) return false;
  const auto [of_rows, of_columns] = variance_fractions(table);
  return of_rows > 0.5 && of_columns < (columns > 3 * table.rows() ? 0.4 : 0.1) * of_rows;
}

}  // namespace

bool names_say_rows_are_variables(std::string_view corner, std::span<const std::string> rows,
                                  std::span<const std::string> columns) {
  constexpr Index kMinObjects = 4;
  constexpr std::size_t kGenome = 70'000;
  if (std::ssize(columns) < kMinObjects || std::ranges::any_of(columns, is_statistic_heading)) return false;
  const auto are_most = [](std::span<const std::string> names, auto test) {
    names = names.first(std::min<std::size_t>(names.size(), 1000));
    return 2 * std::ranges::count_if(names, test) > std::ssize(names);
  };
  if (are_most(rows, is_sample_accession) || are_most(rows, is_sample_name)) return false;
  return is_variable_heading(corner) || are_most(rows, is_variable_name) || are_most(columns, is_sample_accession) ||
         std::ranges::count_if(rows.first(std::min(rows.size(), kGenome)), is_common_gene) >= 3;
}

void warn_if_transposed(const Table& table, std::string_view corner, std::span<const std::string> rows,
                        Remarks& remarks) {
  const auto is_numeric = [](const Column& column) { return column.type == ColumnType::numeric; };
  if (table.columns.size() < 6 || table.rows() < 2 || !std::ranges::all_of(table.columns, is_numeric)) return;
  const std::vector<std::string> names = names_of(table.columns);
  if (!names_say_rows_are_variables(corner, rows, names) &&
      2 * std::ranges::count_if(names, is_sample_name) <= std::ssize(names) && !values_look_transposed(table)) {
    return;
  }
  remarks.warn("looks_transposed",
               message("the table looks transposed: its rows are clustered, and if the objects are in the columns, "
                       "use {}",
                       option("transpose")));
}

}  // namespace coterie
