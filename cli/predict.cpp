#include "coterie/model/predict.h"

#include <algorithm>
#include <memory>
#include <ostream>

#include "answer.h"
#include "cohort.h"
#include "commands.h"
#include "coterie/base/parallel.h"
#include "coterie/config/transforms.h"
#include "coterie/model/cluster_names.h"
#include "coterie/report/prediction_report.h"
#include "coterie/report/summary.h"
#include "coterie/store/model_file.h"
#include "coterie/store/small_json.h"
#include "input.h"
#include "options.h"
#include "progress_bar.h"
#include "tables.h"
#include "tell.h"

namespace coterie::cli {
namespace {

struct PredictArguments {
  std::string model;
  std::string path;
  io::ReadOptions reading;
  CohortArguments cohort;
  PredictOptions predicting;
  std::string output;
  std::string json;
  std::string page;
  std::string figures;
  bool append = false;
  bool quiet = false;
  RunOptions machine;
};

void write_prediction(std::ostream& out, const Prediction& prediction, const std::vector<std::string>& names,
                      const RowStart& start) {
  io::CsvWriter header(out);
  std::vector<std::string> added{"cluster", "confidence", "novel"};
  if (!prediction.outlier_scores.empty()) added.emplace_back("outlier_score");
  if (!names.empty()) added.emplace_back("cluster_name");
  start.header(header, added);
  write_rows(out, std::ssize(prediction.labels), start.cells() + std::ssize(added), [&](io::CsvWriter& csv, Index i) {
    write_label(start.row(csv, i), prediction.labels[i]).number(prediction.confidence[i], 4);
    csv.integer(prediction.novel[i] ? 1 : 0);
    if (!prediction.outlier_scores.empty()) csv.number(prediction.outlier_scores[i], 4);
    write_name(csv, prediction.labels[i], names);
  });
}

void run_predict(PredictArguments& arguments) {
  if (arguments.path.empty() && arguments.cohort.views.empty())
    throw InputError("usage", "a FILE to label is needed; - reads standard input");
  const bool wants_csv = !arguments.output.empty() || (arguments.json != "-" && arguments.page != "-");
  std::vector<std::string> inputs = arguments.cohort.files();
  inputs.insert(inputs.end(), {arguments.model, arguments.path});
  io::Outputs outputs(arguments.reading.files(inputs),
                      {wants_csv && arguments.output.empty() ? "-" : arguments.output, arguments.json, arguments.page},
                      {arguments.figures});
  ProgressBar bar(arguments.machine, arguments.quiet);
  const RunScope scope(bar.options());
  const std::shared_ptr<const Model> model = read_as(arguments.model, load_model);
  read_like(*model, arguments.reading);
  std::vector<TextColumn> cells;
  arguments.reading.partial = arguments.predicting.partial;
  const Cohort cohort = arguments.cohort.read(arguments.path, arguments.reading, covariate_names(recipe_of(*model)),
                                              arguments.append ? &cells : nullptr);
  const Table& table = cohort.table;
  Prediction prediction = predict(*model, table, arguments.predicting, bar.options());
  arguments.cohort.check_against(*model, prediction.remarks);
  prediction.survival = cohort.survival(prediction.labels, clusters_of(*model), prediction.remarks);
  bar.erase();

  if (!arguments.json.empty()) outputs.open(arguments.json) << prediction_json(*model, prediction, table.ids);
  if (!arguments.page.empty() || !arguments.figures.empty())
    write_page_and_figures(prediction_report(*model, prediction), arguments.page, arguments.figures, outputs);
  if (wants_csv) {
    write_prediction(outputs.open(arguments.output), prediction, cluster_names_of(*model),
                     {table, arguments.append ? &cells : nullptr});
  }
  tell(summary(*model, prediction, table), prediction.remarks, arguments.quiet);
  outputs.commit();
}

}  // namespace

Command predict_command() {
  const auto arguments = std::make_shared<PredictArguments>();
  Command command{
      "predict",
      "Label new objects with a model that 'cluster --model' saved",
      "  coterie cluster patients.csv --model patients.model\n"
      "  coterie predict patients.model new-patients.csv\n",
      {{"MODEL", "", "The model file", into(arguments->model)},
       {"[FILE]", "", "The new objects, with the training table's columns. - is standard input", into(arguments->path)},
       {"-o,--output", "FILE",
        "Write the clusters here, not to standard output. The columns are id, cluster, confidence and novel",
        into(arguments->output)},
       {"--json", "FILE", "Write the same as JSON; - is standard output", into(arguments->json)},
       {"--report", "FILE", "Write an HTML page with the clusters' sizes. It also shows any survival curves",
        into(arguments->page)},
       {"--figures", "DIR", "Write that page's figures as SVG", into(arguments->figures)},
       {"--append", "", "Write the input's columns beside the clusters", into(arguments->append)},
       {"-q,--quiet", "", "Print no summary or progress, only warnings", into(arguments->quiet)}},
      [arguments] { run_predict(*arguments); }};
  std::vector<Option> reading = input_options(arguments->reading);
  // The model decides which columns are features, and their types.
  std::erase_if(reading, [](const Option& option) {
    return std::ranges::count(std::vector<std::string>{"--columns", "--ignore", "--types", "--schema", "--annotate",
                                                       "--dissimilarities"},
                              option.name) > 0;
  });
  command.add(reading);
  command.add(arguments->cohort.options());
  command.add(
      {{"--partial", "", "Accept a table that lacks some of the model's features, and treat those as missing values",
        into(arguments->predicting.partial), "Cohorts"},
       {"--restandardize", "", "Scale the table by its own means and standard deviations, as another platform needs",
        into(arguments->predicting.restandardize), "Cohorts"}});
  command.add(machine_options(arguments->machine));
  return command;
}

}  // namespace coterie::cli
