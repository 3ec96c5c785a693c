#include "input.h"

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/io/source.h"
#include "coterie/model/model.h"
#include "coterie/store/model_file.h"

namespace coterie::cli {
namespace {

constexpr const char* kReading = "Reading";

char parse_decimal(const std::string& value) {
  if (value == "." || value == "point" || value == "dot") return '.';
  if (value == "," || value == "comma") return ',';
  throw InputError("invalid_value", message("--decimal needs '.' or ',', not '{}'", value));
}

char parse_delimiter(const std::string& value) {
  if (value == "tab" || value == "\\t") return '\t';
  if (value == "space") return ' ';
  if (value.size() == 1 && value != "\"" && value != "\n" && value != "\r") return value[0];
  throw InputError("invalid_value", message("--delimiter needs one character, 'tab' or 'space', not '{}'", value));
}

/// For a list of columns, in which a word may be @FILE.
auto into_columns(io::ReadOptions& options, std::string& list) {
  return [&options, &list](const std::string& value) { io::load_name_lists(list = value, options); };
}

auto into_header(io::ReadOptions& options, bool present) {
  return [&options, present](const std::string&) {
    if (options.header == !present) throw InputError("usage", "--header and --no-header contradict each other");
    options.header = present;
  };
}

}  // namespace

std::vector<Option> labeling_options(io::ReadOptions& options) {
  return {
      {"--truth", "COL",
       "Known classes, to score the clusters against. A column is given by its name, or its number from 1",
       into(options.truth)},
      {"--id", "COL", "The column of IDs, or 'none' (default: recognised)", into(options.id)},
      {"--columns", "COLS", "Use only these columns, as in age,3-7,gene_*. @FILE reads their names from a file",
       into_columns(options, options.columns), "Options", Takes::list},
      {"--ignore", "COLS", "Leave these columns out", into_columns(options, options.ignore), "Options", Takes::list},
      {"--annotate", "COLS",
       "Columns that are not clustered, but are shown in the report and tested against the clusters",
       into_columns(options, options.annotate), kReading, Takes::list},
      {"--metadata", "FILE", "A second table, joined by ID, for --truth, --known and --annotate. It may be repeated",
       into(options.metadata), kReading, Takes::repeated},
      {"--transpose", "", "The objects are in the columns, as samples are in expression data", into(options.transpose),
       kReading},
      {"--header", "", "The first row names the columns", into_header(options, true), kReading},
      {"--no-header", "", "The first row is data", into_header(options, false), kReading},
      {"--skip-lines", "N", "The table starts after this many lines (default: after any title)",
       [&](const std::string& value) { options.skip_lines = parse_count("skip_lines", value); }, kReading},
      {"--fill-rows", "", "Accept rows with too few cells, and take their last ones as missing",
       into(options.fill_rows), kReading},
      {"--delimiter", "CHAR", "What separates cells: a character, 'tab' or 'space' (default: recognised)",
       [&](const std::string& value) { options.delimiter = parse_delimiter(value); }, kReading},
      {"--sheet", "NAME", "A workbook's sheet, by name or number (default: the largest table)", into(options.sheet),
       kReading},
      {"--encoding", "NAME", "The text's encoding, such as windows-1252 or utf-16 (default: utf-8)",
       into(options.encoding), kReading},
      {"--missing", "A,B",
       "Further cells that mean missing, besides empty, NA, n/a, NaN, null and ?; 'q*=-1' is for some columns only",
       [&](const std::string& value) { options.missing = split(value); }, kReading, Takes::list},
  };
}

std::vector<Option> feature_options(io::ReadOptions& options) {
  std::vector<Option> all = labeling_options(options);
  all.push_back({"--decimal", "MARK", "The decimal mark, '.' or ',' (default: recognised)",
                 [&](const std::string& value) { options.decimal = parse_decimal(value); }, kReading});
  all.push_back({"--types", "COL=TYPE,..",
                 "Read columns as numeric, categorical, ordinal, interval, set, weighted-set or histogram, as in "
                 "'zip=categorical,stage=ordinal:I<II<III'",
                 into(options.types), kReading, Takes::list});
  all.push_back({"--schema", "FILE", "Types, taxonomies and rules for the columns", into(options.schema), kReading});
  return all;
}

std::vector<Option> input_options(io::ReadOptions& options) {
  std::vector<Option> all = feature_options(options);
  all.push_back({"--weights", "COL", "How much each row counts, such as a survey's weights", into(options.weights)});
  all.push_back({"--dissimilarities", "FILE...", "Ready-made square matrices, in place of features",
                 into(options.dissimilarities), kReading, Takes::several});
  return all;
}

std::vector<Option> steering_options(io::ReadOptions& options) {
  return {{"--known", "COL", "A column with the class of some rows, and blank for the others. The clusters follow it",
           into(options.known), kReading},
          {"--pairs", "FILE", "Rows that belong together or apart: on each line two IDs, and 'same' or 'different'",
           into(options.pairs), kReading}};
}

Option as_is_option(io::ReadOptions& options) {
  return {"--as-is", "", "Take the table as it stands, whatever its names and values suggest", into(options.as_is),
          kReading};
}

Table read_input(const std::string& path, const io::ReadOptions& options, std::vector<TextColumn>* cells) {
  Table table = cells != nullptr ? io::read_table(path, options, *cells) : io::read_table(path, options);
  table.missing_codes = options.missing;
  return table;
}

std::string save_with_reading(const Model& model, const io::ReadOptions& options) {
  Model saved = model;
  if (!options.id.empty()) saved.reading.push_back({"id", options.id});
  if (options.transpose) saved.reading.push_back({"transpose", ""});
  return save_model(saved);
}

void read_like(const Model& model, io::ReadOptions& options) {
  options.like = columns_of(model);
  options.like_covariates = recipe_of(model).adjust.value_or(std::vector<std::string>());
  if (options.missing.empty()) options.missing = missing_codes_of(model);
  for (const auto& [name, value] : model.reading) {
    if (name == "id") options.like_id = value;
    if (name == "transpose") options.like_transposed = true;
  }
}

}  // namespace coterie::cli
