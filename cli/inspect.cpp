#include <array>
#include <cmath>
#include <memory>
#include <ostream>
#include <set>

#include "commands.h"
#include "coterie/base/parallel.h"
#include "coterie/base/words.h"
#include "coterie/data/extent.h"
#include "coterie/io/formats/matrix_market.h"
#include "coterie/io/outputs.h"
#include "coterie/io/read_table.h"
#include "coterie/io/source.h"
#include "coterie/parse/apart_codes.h"
#include "coterie/pipeline/prepare.h"
#include "input.h"
#include "tell.h"

namespace coterie::cli {
namespace {

struct Inspection {
  std::string path;
  io::ReadOptions reading;
  std::string output;
  bool quiet = false;
};

/// Column, role, type, missing, values.
using Line = std::array<std::string, 5>;

std::string extent_of(const Column& column) {
  Extent extent;
  for (const Numbers* bounds : {&column.values, &column.upper}) extent.include(*bounds, 0, bounds->size());
  for (const std::vector<Bin>& bins : column.histograms) {
    if (bins.empty()) continue;
    extent.include(bins.front().lower);
    extent.include(bins.back().upper);
  }
  const auto [min, max] = extent;
  if (min > max) return {};
  return min == max ? format_text("always {:.10g}", min) : format_text("{:.10g} to {:.10g}", min, max);
}

/// How many values a numeric column has, if they are whole and so few that they may be codes; otherwise 0.
Index few_whole_values(const Column& column) {
  const Index few = std::min<Index>(10, column.size() / 3);
  std::set<double> values;
  for (Index row = 0; row < column.size(); ++row) {
    if (column.is_missing(row)) continue;
    values.insert(column.values[row]);
    if (column.values[row] != std::floor(column.values[row]) || std::ssize(values) > few) return 0;
  }
  return std::ssize(values);
}

std::string values_of(const Column& column) {
  if (column.type == ColumnType::ordinal) return join(column.levels, " < ");
  if (!column.levels.empty()) {
    return format_text("{}: {}{}", count_of(std::ssize(column.levels), "level"), first_few(column.levels),
                       column.taxonomy.parents.empty() ? "" : "; in a taxonomy");
  }
  const Index few = column.type == ColumnType::numeric ? few_whole_values(column) : 0;
  return extent_of(column) + (few > 1 ? format_text("; only {} values, so if they are codes, see --types", few) : "");
}

std::string notation_of(const Column& column) {
  const Notation& notation = column.notation;
  std::string words = notation.unit_seconds > 0 ? "; durations in seconds" : "";
  if (notation.day_start) words += format_text("; the time of day, in hours from {}", *notation.day_start);
  for (const double code : notation.missing_codes) words += format_text("; {} is missing", code_text(code));
  return words;
}

Line line_for(const Column& column, std::string role) {
  Index missing = -std::ssize(column.not_applicable);
  for (Index row = 0, rows = column.size(); row < rows; ++row) {
    missing += (column.type == ColumnType::numeric ? std::isnan(column.values[row]) : column.is_missing(row)) ? 1 : 0;
  }
  std::string values = values_of(column) + notation_of(column);
  if (!column.not_applicable.empty()) {
    values += format_text("; not applicable in {}", count_of(std::ssize(column.not_applicable), "row"));
  }
  return {column.name, std::move(role), std::string(name_of(column.type)), std::to_string(missing), std::move(values)};
}

std::vector<Line> lines_for(const io::Reading& reading) {
  const Table& table = reading.table;
  std::vector<Line> lines{{"column", "role", "type", "missing", "values"}};
  for (const auto& [name, role, reason] : reading.unused) {
    if (role == io::Role::id) {
      lines.push_back({name, "id", "text", "", table.id(0) + (reading.rows > 1 ? ", " + table.id(1) + ", ..." : "")});
    }
  }
  const Index first_feature = std::ssize(lines);
  lines.resize(first_feature + table.columns.size());
  parallel_for(std::ssize(table.columns),
               [&](Index j) { lines[first_feature + j] = line_for(table.columns[j], "feature"); });
  if (table.sparse) {
    lines.push_back({format_text("{} to {}", table.sparse->name(0), table.sparse->name(table.features() - 1)),
                     "feature", "sparse", "0", count_of(table.sparse->matrix.entries(), "stored value")});
  }
  if (table.truth) lines.push_back(line_for(*table.truth, "truth"));
  for (const Column& column : table.annotations) lines.push_back(line_for(column, "annotation"));
  for (const auto& [name, role, reason] : reading.unused) {
    if (role == io::Role::variable_names) lines.push_back({name, "names", "text", "", "of the variables"});
    if (role == io::Role::weights) lines.push_back({name, "weights", "numeric", "", "how much each row counts"});
    if (role == io::Role::left_out) lines.push_back({name, "left out", "", "", reason.text()});
    if (role == io::Role::annotation && std::ranges::count(table.annotations, name, &Column::name) == 0) {
      lines.push_back({name, "left out", "", "", "an annotation that is not shown"});
    }
  }
  for (Line& line : std::span(lines).subspan(1)) {
    if (const auto label = reading.labels.find(line[0]); label != reading.labels.end())
      line[4] += "; " + in_quotes(label->second);
  }
  return lines;
}

std::size_t characters_in(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xc0) != 0x80; });
}

void write_aligned(std::ostream& out, std::vector<Line> lines) {
  std::array<std::size_t, std::tuple_size_v<Line>> widths{};
  for (Line& line : lines) {
    for (std::size_t j = 0; j < line.size(); ++j) {
      // Control characters in a cell would break the line, or be interpreted by the terminal.
      std::ranges::replace_if(line[j], [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
      widths[j] = std::max(widths[j], characters_in(line[j]));
    }
  }
  for (const Line& line : lines) {
    for (std::size_t j = 0; j + 1 < line.size(); ++j) {
      out << line[j] << std::string(widths[j] + 2 - characters_in(line[j]), ' ');
    }
    out << line.back() << '\n';
  }
}

void run_inspect(const Inspection& job) {
  io::Outputs outputs(job.reading.files({job.path}), {job.output});
  io::Reading reading;
  const std::string file = io::table_file(job.path);
  io::with_file(file, [&](std::istream& in) { reading = io::examine(in, io::with_10x_names(file, job.reading)); });
  write_aligned(outputs.open(job.output), lines_for(reading));
  outputs.commit();
  tell(format_text("{}, {}.\n", count_of(reading.rows, "row"), count_of(reading.table.features(), "feature")),
       remarks_before_a_run(reading.table, {.as_is = job.reading.as_is}), job.quiet);
}

}  // namespace

Command inspect_command() {
  const auto job = std::make_shared<Inspection>();
  Command command{"inspect",
                  "Show how each column of a table is read",
                  "  coterie inspect patients.xlsx\n"
                  "  coterie inspect patients.csv --missing 99 --types 'stage=ordinal:I<II<III'\n",
                  {{"FILE", "", "A table in any format that coterie reads. - is standard input", into(job->path)},
                   {"-o,--output", "FILE", "Write the table here, not to standard output", into(job->output)},
                   {"-q,--quiet", "", "Print no summary", into(job->quiet)}},
                  [job] { run_inspect(*job); }};
  command.add(input_options(job->reading));
  command.add({as_is_option(job->reading)});
  std::erase_if(command.options, [](const Option& option) { return option.name == "--dissimilarities"; });
  return command;
}

}  // namespace coterie::cli
