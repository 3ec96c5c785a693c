#include "coterie/data/aggregate.h"

#include <memory>
#include <utility>

#include "commands.h"
#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/parse.h"
#include "coterie/base/prose.h"
#include "coterie/base/words.h"
#include "coterie/io/csv_writer.h"
#include "coterie/io/outputs.h"
#include "coterie/io/read_table.h"
#include "input.h"
#include "tell.h"

namespace coterie::cli {
namespace {

struct AggregateArguments {
  std::string path;
  std::string output;
  io::ReadOptions reading;
  AggregateOptions options;
  bool quiet = false;
};

/// "age=0:18:65:100,income=0:1e4:1e6"
void parse_breaks(const std::string& value, AggregateOptions& options) {
  for (const std::string& part : split(value)) {
    const std::size_t equals = part.rfind('=');
    if (equals == std::string::npos) {
      throw InputError("invalid_value",
                       message("--breaks needs a column and its breaks, as in age=0:18:65:100, not '{}'", part));
    }
    std::vector<double>& breaks = options.breaks[part.substr(0, equals)];
    for (const std::string& number : split(part.substr(equals + 1), ':')) {
      breaks.push_back(parse_number("breaks", number));
    }
  }
}

void parse_quantiles(const std::string& value, AggregateOptions& options) {
  const std::vector<std::string> ends = split(value, ':');
  if (ends.size() != 2)
    throw InputError("invalid_value", message("--quantiles needs two numbers, as in 0.05:0.95, not '{}'", value));
  options.quantiles = {parse_number("quantiles", ends[0]), parse_number("quantiles", ends[1])};
}

void run_aggregate(const AggregateArguments& arguments) {
  if (arguments.reading.by.empty())
    throw InputError("usage", "aggregate needs --by, the columns whose values name the groups");
  io::Outputs outputs(arguments.reading.files({arguments.path}), {arguments.output});
  std::vector<Column> keys;
  const Table rows = io::read_table(arguments.path, arguments.reading, keys);
  const Table objects = aggregate(rows, keys, arguments.options);
  io::write_table(outputs.open(arguments.output), objects);
  outputs.commit();
  std::vector<std::string> key_names;
  for (const Column& key : keys) key_names.push_back(in_quotes(key.name));
  tell(format_text("{} became {}, one for each {} of {}.\n", count_of(rows.rows(), "row"),
                   count_of(objects.rows(), "object"), keys.size() == 1 ? "value" : "combination", listed(key_names)),
       objects.remarks, arguments.quiet);
}

}  // namespace

Command aggregate_command() {
  const auto arguments = std::make_shared<AggregateArguments>();
  AggregateOptions& options = arguments->options;
  Command command{"aggregate",
                  "Turn groups of rows into objects of intervals, sets and histograms",
                  "  coterie aggregate visits.csv --by patient | coterie cluster -\n"
                  "  coterie aggregate days.csv --by town,year --quantiles 0.1:0.9 -o years.csv\n"
                  "  coterie aggregate people.csv --by town --breaks age=0:18:65:110 --sets -o towns.csv\n",
                  {{"FILE", "", "The table; - is standard input", into(arguments->path)},
                   {"--by", "COLS", "The columns whose values name the groups", into(arguments->reading.by), "Options",
                    Takes::list},
                   {"--quantiles", "A:B",
                    "The quantiles that bound an interval, as in 0.05:0.95. By default it runs between the extremes",
                    [&](const std::string& value) { parse_quantiles(value, options); }},
                   {"--count", "", "Add a column 'count' with the rows in each group", into(options.count)},
                   {"--bins", "N", "Numbers become histograms of N bins, not intervals. The bins are equally wide",
                    [&](const std::string& value) { options.bins = parse_count("bins", value, 1); }, "Histograms"},
                   {"--breaks", "COL=A:B:C,..", "These columns become histograms on these breaks",
                    [&](const std::string& value) { parse_breaks(value, options); }, "Histograms", Takes::list},
                   {"--sets", "", "Categories become sets, not frequencies", into(options.sets)},
                   {"-o,--output", "FILE", "Write the table here, not to standard output", into(arguments->output)},
                   {"-q,--quiet", "", "Print only warnings on standard error", into(arguments->quiet)}},
                  [arguments] { run_aggregate(*arguments); }};
  command.add(feature_options(arguments->reading));
  command.add({as_is_option(arguments->reading)});
  return command;
}

}  // namespace coterie::cli
