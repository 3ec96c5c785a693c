#include "coterie/model/predict.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <ostream>

#include "answer.h"
#include "cohort.h"
#include "commands.h"
#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/config/transforms.h"
#include "coterie/io/row_batches.h"
#include "coterie/model/cluster_names.h"
#include "coterie/model/predictor.h"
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
                      const RowStart& start, bool with_header) {
  io::CsvWriter header(out);
  std::vector<std::string> added{"cluster", "confidence", "novel"};
  if (!prediction.outlier_scores.empty()) added.emplace_back("outlier_score");
  if (!names.empty()) added.emplace_back("cluster_name");
  if (with_header) start.header(header, added);
  write_rows(out, std::ssize(prediction.labels), start.cells() + std::ssize(added), [&](io::CsvWriter& csv, Index i) {
    write_label(start.row(csv, i), prediction.labels[i]).number(prediction.confidence[i], 4);
    csv.integer(prediction.novel[i] ? 1 : 0);
    if (!prediction.outlier_scores.empty()) csv.number(prediction.outlier_scores[i], 4);
    write_name(csv, prediction.labels[i], names);
  });
}

/// Writes each batch of rows as it is labelled.
using WriteRows = std::function<void(const Prediction& rows, const Table& table, const std::vector<TextColumn>& cells)>;

/// These options need all the rows at once.
bool needs_whole_table(const PredictArguments& arguments) {
  const io::ReadOptions& reading = arguments.reading;
  const CohortArguments& cohort = arguments.cohort;
  return arguments.predicting.restandardize || !cohort.views.empty() || !cohort.within.empty() ||
         !cohort.survival.empty() || !reading.truth.empty() || !reading.weights.empty() || !reading.metadata.empty();
}

Prediction predict_at_once(const Model& model, const PredictArguments& arguments, const RunOptions& options,
                           const WriteRows& write, Table& table) {
  std::vector<TextColumn> cells;
  const Cohort cohort = arguments.cohort.read(arguments.path, arguments.reading, covariate_names(recipe_of(model)),
                                              arguments.append ? &cells : nullptr);
  Prediction prediction = predict(model, cohort.table, arguments.predicting, options);
  prediction.survival = cohort.survival(prediction.labels, clusters_of(model), prediction.remarks);
  write(prediction, cohort.table, cells);
  table = cohort.table;
  return prediction;
}

template <class T>
void append(std::vector<T>& all, const std::vector<T>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

/// Keeps each row's answer, and its ID in `kept`, only for the JSON and only while they fit the memory budget.
Prediction predict_in_batches(const Model& model, const PredictArguments& arguments, bool writes_rows,
                              const WriteRows& write, Table& kept) {
  constexpr Index kMaxBatchBytes = 4 << 20;
  constexpr Index kBytesPerByteOfText = 64;
  constexpr Index kBytesPerRowOfJson = 500;
  Predictor predictor(model, arguments.predicting);
  Prediction all;
  bool keeps_rows = !arguments.json.empty();
  const auto label = [&](io::RowBatch& batch) {
    const Prediction rows = predictor.label(batch.table);
    write(rows, batch.table, batch.cells);
    const bool is_too_long = (std::ssize(all.labels) + batch.table.rows()) * kBytesPerRowOfJson > memory_budget();
    if (keeps_rows && is_too_long && (writes_rows || !all.labels.empty())) {
      if (!writes_rows) {
        throw InputError(
            "memory_budget",
            message(
                "JSON of so many rows would exceed {}; write the rows with -o, and the JSON then has only the totals",
                option("max_memory")));
      }
      keeps_rows = false;
      all = {};
      kept = {};
      all.remarks.note("json_without_rows",
                       message("The JSON has no entry for each row, as those would exceed {}.", option("max_memory")));
    }
    if (!keeps_rows) return;
    append(all.labels, rows.labels);
    append(all.confidence, rows.confidence);
    append(all.novel, rows.novel);
    append(all.outlier_scores, rows.outlier_scores);
    append(kept.ids, batch.table.ids);
  };
  io::read_batches(arguments.path, arguments.reading, std::min(kMaxBatchBytes, memory_budget() / kBytesPerByteOfText),
                   arguments.append, label);
  predictor.finish(all);
  return all;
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
  arguments.reading.partial = arguments.predicting.partial;
  arguments.predicting.validate = true;
  std::ostream* csv = nullptr;
  const auto write = [&](const Prediction& rows, const Table& batch, const std::vector<TextColumn>& cells) {
    if (!wants_csv) return;
    const bool is_first = csv == nullptr;
    if (is_first) csv = &outputs.open(arguments.output);
    bar.erase();
    write_prediction(*csv, rows, cluster_names_of(*model), {batch, arguments.append ? &cells : nullptr}, is_first);
    // Committing ends the run with the cause, so a reader that has left does not wait for the other rows.
    if (!*csv && arguments.json.empty() && arguments.page.empty() && arguments.figures.empty()) outputs.commit();
  };
  Table table;
  Prediction prediction = needs_whole_table(arguments) ? predict_at_once(*model, arguments, bar.options(), write, table)
                                                       : predict_in_batches(*model, arguments, wants_csv, write, table);
  arguments.cohort.check_against(*model, prediction.remarks);
  bar.erase();

  if (!arguments.json.empty()) outputs.open(arguments.json) << prediction_json(*model, prediction, table.ids);
  if (!arguments.page.empty() || !arguments.figures.empty())
    write_page_and_figures(prediction_report(*model, prediction), arguments.page, arguments.figures, outputs);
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
       {"--json", "FILE", "Write the same as JSON, with the drift and the validation; - is standard output",
        into(arguments->json)},
       {"--report", "FILE",
        "Write an HTML page with the clusters' sizes, the drift and the validation. It also shows any survival curves",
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
