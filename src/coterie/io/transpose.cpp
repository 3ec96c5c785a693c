#include "coterie/io/transpose.h"

#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/parse.h"
#include "coterie/data/cells/numbers.h"
#include "coterie/data/cells/words.h"
#include "coterie/io/headings.h"
#include "coterie/io/limits.h"
#include "coterie/io/selection.h"

namespace coterie::io {
namespace {

ColumnSample sample_of(const Field& field) { return {field.cells, 0, {}}; }

std::string without_digits(std::string name) {
  std::erase_if(name, is_digit);
  return name;
}

bool is_annotation_heading(const std::string& heading) {
  const std::string lower = lowercase(heading);
  return is_variable_heading(heading) || lower.ends_with("gene_id") ||
         is_one_of(lower,
                   {"chr", "chrom", "chromosome", "start", "end", "stop", "strand", "length", "width", "position"});
}

/// Whether the first column holds the variables' names. Whole numbers that all differ count as names, unless their
/// heading belongs to the same series as the next one, as "s1" and "s2" do.
bool names_variables(const Source& source, Remarks& remarks) {
  const Field& first = source.fields.front();
  const ColumnSample sample = sample_of(first);
  if (first.holds_row_names || is_id_heading(first.name()) || is_variable_heading(first.name()) ||
      sample.words > sample.values) {
    return true;
  }
  if (!source.has_header || source.fields.size() < 2) return false;
  if (sample.fractions > 0 || 10 * sample.distinct < 9 * sample.values ||
      without_digits(first.name()) == without_digits(source.fields[1].name())) {
    remarks.note(
        "first_column_is_object",
        message("the first column, {}, holds values and no names, so it is an object", in_quotes(first.name())));
    return false;
  }
  remarks.warn("numbers_name_variables", message("the numbers in the first column, {}, are taken to name the "
                                                 "variables; if it is an object, put a column of names before it",
                                                 in_quotes(first.name())));
  return true;
}

/// Drops the columns that the words of --ignore name, and returns those words. A word that also names a
/// variable means the variable.
std::vector<std::string> drop_ignored(Source& source, const TextColumn& names, const std::string& ignore,
                                      Remarks& remarks) {
  if (ignore.empty()) return {};
  Source variables;
  for (const std::string& name : names.strings()) variables.fields.push_back({.cells = TextColumn(name)});
  const Selector of_variables(variables);
  const Selector of_objects(source);
  std::vector<std::string> words;
  std::vector<std::string> dropped;
  for (const std::string& word : split(ignore)) {
    const bool is_position = std::ranges::none_of(word, is_letter) && of_objects.by_name(word).empty();
    if (is_position || !of_variables.matching(word).empty()) continue;
    const std::vector<Index> found = of_objects.matching(word);
    if (!found.empty()) words.push_back(word);
    for (const Index j : found) dropped.push_back(source.fields[j].name());
  }
  std::erase_if(source.fields, [&](const Field& field) { return std::ranges::count(dropped, field.name()) > 0; });
  if (!dropped.empty())
    remarks.note("objects_ignored",
                 message("left out the file's columns in {}: {}", option("ignore"), first_few(dropped)));
  return words;
}

/// Passes over the leading columns of a table of numbers that hold words, or have a heading such as "strand".
std::span<const Field> skip_descriptions(std::span<const Field> objects, Remarks& remarks) {
  std::vector<std::string> skipped;
  while (objects.size() > 1 && sample_of(objects.back()).words < sample_of(objects.back()).numbers) {
    const ColumnSample sample = sample_of(objects[0]);
    if (sample.words <= 2 * sample.values && !is_annotation_heading(objects[0].name())) break;
    skipped.push_back(objects[0].name());
    objects = objects.subspan(1);
  }
  if (!skipped.empty())
    remarks.note("descriptions_left_out",
                 message("left out columns that describe the variables: {}", first_few(skipped)));
  return objects;
}

/// The mean size of a column's first numbers.
double magnitude_of(const Field& field) {
  const Index rows = std::min<Index>(field.size(), 200);
  double sum = 0;
  for (Index row = 0; row < rows; ++row) {
    sum += std::abs(read_number(field.cells[row]).value_or(read_number(field.cells[row], ',').value_or(0)));
  }
  return sum / static_cast<double>(rows);
}

void warn_of_odd_objects(std::span<const Field> objects, Remarks& remarks) {
  constexpr double kMaxRatioToMedian = 20;
  if (objects.empty()) return;
  std::vector<double> magnitudes;
  for (const Field& object : objects) magnitudes.push_back(magnitude_of(object));
  std::vector<double> sorted = magnitudes;
  std::ranges::sort(sorted);
  const double usual = sorted[sorted.size() / 2];
  std::vector<std::string> odd;
  for (std::size_t j = 0; j < objects.size(); ++j) {
    if (is_annotation_heading(objects[j].name()) || (usual > 0 && magnitudes[j] > kMaxRatioToMedian * usual))
      odd.push_back(objects[j].name());
  }
  if (odd.empty()) return;
  remarks.warn("doubtful_objects", message("taken for objects, though by name or scale they may describe the "
                                           "variables: {}; {} leaves out such columns of the file",
                                           first_few(odd), option("ignore")));
}

}  // namespace

Source transpose(std::span<const Field> objects, const TextColumn& names) {
  const Index variables = objects.empty() ? 0 : objects[0].size();
  check_shape(std::ssize(objects), variables);
  Source transposed{.fields = std::vector<Field>(variables + 1), .is_transposed = true};
  transposed.fields[0] = {.cells = TextColumn("row names"), .holds_row_names = true};
  for (const Field& object : objects) transposed.fields[0].cells.push_back(object.name());
  for (Index row = 0; row < std::min(variables, names.size()); ++row)
    transposed.fields[row + 1].cells.name = names[row];
  // A few variables at a time, so that both their ends and the objects' cells stay in the cache.
  constexpr Index kBlock = 32;
  parallel_blocks(variables, kBlock, [&](Index begin, Index end) {
    for (const Field& object : objects) {
      for (Index row = begin; row < end; ++row) transposed.fields[row + 1].cells.push_back(object.cells[row]);
    }
  });
  transposed.cell_rules.place = [ids = transposed.fields[0].cells](Index row) {
    return ids[row].empty() ? format_text("object {}", row + 1) : "object " + in_quotes(ids[row]);
  };
  return transposed;
}

Source transpose_table(Source source, const std::string& ignore, Remarks& remarks) {
  TextColumn names;
  if (names_variables(source, remarks)) {
    names = std::move(source.fields.front().cells);
    source.fields.erase(source.fields.begin());
  }
  std::vector<std::string> ignored = drop_ignored(source, names, ignore, remarks);
  const std::span<const Field> objects = skip_descriptions(source.fields, remarks);
  if (source.has_header) warn_of_odd_objects(objects, remarks);
  Source transposed = transpose(objects, names);
  if (!source.has_header) transposed.fields.erase(transposed.fields.begin());
  transposed.has_semicolons = source.has_semicolons;
  transposed.ignored_objects = std::move(ignored);
  return transposed;
}

}  // namespace coterie::io
