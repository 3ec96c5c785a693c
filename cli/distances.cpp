#include <memory>

#include "cohort.h"
#include "commands.h"
#include "coterie/base/parallel.h"
#include "coterie/base/text.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/config/transforms.h"
#include "coterie/io/csv_writer.h"
#include "coterie/io/outputs.h"
#include "coterie/io/read_table.h"
#include "coterie/pipeline/distance_problem.h"
#include "input.h"
#include "options.h"
#include "tables.h"
#include "tell.h"

namespace coterie::cli {
namespace {

struct DistancesArguments {
  std::string path;
  std::string output;
  io::ReadOptions reading;
  RecipeArguments method;
  RunOptions machine;
  bool quiet = false;
};

/// Each row is measured as it is written, so the matrix is never held.
void write_square(std::ostream& out, const Dissimilarities& distances, const Table& table) {
  io::CsvWriter header(out);
  header.text("id");
  for (Index i = 0; i < distances.size; ++i) header.text(table.id(i));
  header.end_row();
  write_rows(out, distances.size, 1 + distances.size, [&](io::CsvWriter& csv, Index i) {
    std::vector<double> row(distances.size);
    distances.row(i, row);
    csv.text(table.id(i));
    for (const double distance : row) csv.number(distance);
  });
}

void run_distances(const DistancesArguments& arguments) {
  Recipe recipe = arguments.method.recipe();
  check_values(recipe);
  io::Outputs outputs(arguments.reading.files({arguments.path}), {arguments.output});
  const RunScope scope(arguments.machine);
  io::ReadOptions reading = arguments.reading;
  reading.as_is = takes_as_is(recipe);
  const Table table = CohortArguments().read(arguments.path, reading, covariate_names(recipe), nullptr).table;
  Remarks remarks = table.remarks;
  const Distances distances = prepare_distances(table, recipe, remarks);
  write_square(outputs.open(arguments.output), distances.by_rows(), table);
  outputs.commit();
  tell(format_text("The distances among {}, with {}\n", count_of(table.rows(), "object"),
                   shell_line(recipe_arguments(recipe))),
       remarks, arguments.quiet);
}

}  // namespace

Command distances_command() {
  const auto arguments = std::make_shared<DistancesArguments>();
  Command command{"distances",
                  "Print the distance between every two objects",
                  "  coterie distances patients.csv --distance gower -o gower.csv\n"
                  "  coterie distances oils.csv --distance ichino-yaguchi --gamma 0.25\n",
                  {{"FILE", "", "The table, with a row for each object. - is standard input", into(arguments->path)}},
                  [arguments] { run_distances(*arguments); }};
  std::vector<std::string> left_out;
  for (const RecipeField& field : recipe_fields()) {
    if (!field.in_distances) left_out.emplace_back(field.name);
  }
  for (Option option : arguments->method.options(false, left_out)) {
    if (option.name == "--distance" || option.name == "--scale") option.group = "Options";
    command.options.push_back(std::move(option));
  }
  command.add(feature_options(arguments->reading));
  command.add({{"-o,--output", "FILE", "Write the matrix here, not to standard output", into(arguments->output)},
               {"-q,--quiet", "", "Print only warnings on standard error", into(arguments->quiet)}});
  command.add(machine_options(arguments->machine));
  return command;
}

}  // namespace coterie::cli
