#include "coterie/data/aggregate.h"

#include <memory>
#include <utility>

#include "commands.h"
#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/io/csv_writer.h"
#include "coterie/io/outputs.h"
#include "coterie/io/read_table.h"
#include "input.h"
#include "summary.h"

namespace coterie::cli {
namespace {

struct AggregateArguments {
  std::string path;
  std::string by;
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

/// The key is read in the truth's place, which keeps it out of the features and leaves its text as it is. The
/// user's truth joins the annotations, which are aggregated alike.
io::ReadOptions with_key(io::ReadOptions reading, const std::string& by) {
  if (!reading.truth.empty()) reading.annotate += (reading.annotate.empty() ? "" : ",") + reading.truth;
  reading.truth = by;
  reading.truth_option = "by";
  return reading;
}

void run_aggregate(const AggregateArguments& arguments) {
  if (arguments.by.empty()) throw InputError("usage", "aggregate needs --by, the column whose values name the groups");
  io::Outputs outputs(arguments.reading.files({arguments.path}), {arguments.output});
  Table rows = io::read_table(arguments.path, with_key(arguments.reading, arguments.by));
  const Column key = *std::exchange(rows.truth, std::nullopt);
  const Table objects = aggregate(rows, key, arguments.options);
  io::write_table(outputs.open(arguments.output), objects);
  outputs.commit();
  tell(format_text("{} became {}, one for each value of '{}'.\n", count_of(rows.rows(), "row"),
                   count_of(objects.rows(), "object"), key.name),
       objects.remarks, arguments.quiet);
}

}  // namespace

Command aggregate_command() {
  const auto arguments = std::make_shared<AggregateArguments>();
  AggregateOptions& options = arguments->options;
  Command command{
      "aggregate",
      "Turn groups of rows into objects described by intervals, sets and histograms",
      "  coterie aggregate visits.csv --by patient | coterie cluster -\n"
      "  coterie aggregate people.csv --by town --breaks age=0:18:65:110 --sets -o towns.csv\n",
      {{"FILE", "", "The table; - is standard input", into(arguments->path)},
       {"--by", "COL", "The column whose values name the groups", into(arguments->by)},
       {"--bins", "N", "Numbers become histograms of so many equal bins, not intervals",
        [&](const std::string& value) { options.bins = parse_count("bins", value, 1); }},
       {"--breaks", "COL=A:B:C,..", "These columns become histograms on these breaks",
        [&](const std::string& value) { parse_breaks(value, options); }, "Options", Takes::list},
       {"--sets", "", "Categories become the set of those seen, not their frequencies", into(options.sets)},
       {"-o,--output", "FILE", "Write the table here instead of to standard output", into(arguments->output)},
       {"-q,--quiet", "", "Print only warnings on standard error", into(arguments->quiet)}},
      [arguments] { run_aggregate(*arguments); }};
  command.add(feature_options(arguments->reading));
  return command;
}

}  // namespace coterie::cli
