#include "answer.h"

#include <ostream>

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/base/words.h"
#include "coterie/explain/sql_dialect.h"
#include "coterie/explain/typing_rule.h"
#include "coterie/report/report.h"
#include "coterie/report/summary.h"
#include "coterie/store/json.h"
#include "input.h"
#include "options.h"
#include "tables.h"
#include "tell.h"

namespace coterie::cli {
namespace {

std::vector<std::string> without_folders(std::vector<std::string> words, const io::Outputs& outputs) {
  for (std::string& word : words) word = outputs.without_folders(word);
  return words;
}

void write_report(const Answer& answer, const std::string& page, const std::string& figures,
                  const ReportOptions& wording, io::Outputs& outputs) {
  const std::string command = shell_line(wording.with_rows ? answer.command : without_folders(answer.command, outputs));
  const Report made = answer.search != nullptr ? report(*answer.search, answer.table, command, wording)
                                               : report(answer.result, answer.table, command, wording);
  write_page_and_figures(made, page, figures, outputs);
}

void warn_of_leftovers(const io::Outputs& outputs, const std::string& folder, const std::string& extension,
                       Remarks& remarks) {
  const std::vector<std::string> others = outputs.others_in(folder, extension);
  if (others.empty()) return;
  remarks.warn("leftover_files", message("{} also holds {} that this run did not write: {}", folder,
                                         count_of(std::ssize(others), "file"), first_few(others, 20)));
}

}  // namespace

void write_page_and_figures(const Report& made, const std::string& page, const std::string& figures,
                            io::Outputs& outputs) {
  if (!page.empty()) outputs.open(page) << made.html;
  if (figures.empty()) return;
  for (const auto& [name, svg] : made.figures) outputs.open(format_text("{}/{}.svg", figures, name)) << svg;
}

std::vector<Option> Destinations::options(bool from_table) {
  std::vector<Option> all{
      {"-o,--output", "FILE",
       "Write the clusters here, not to standard output. The columns are id, cluster and confidence", into(labels)},
      {"--report", "FILE", "Write an HTML page with the answer and its figures. It ends with a methods paragraph",
       into(page)},
      {"--json", "FILE", "Write the whole result as JSON; - is standard output", into(json)},
      {"--out-dir", "DIR", "Write every table of the result as CSV", into(folder), "Output"},
      {"--figures", "DIR", "Write every figure of the report as SVG", into(figures), "Output"},
      {"--title", "TEXT", "The report's title", into(title), "Output"},
      {"--with-rows", "", "Let the report and the figures show individuals: IDs, examples, doubtful objects and paths",
       into(with_rows), "Output"},
      {"--names", "A,B",
       "Names for the clusters, in the order of their numbers. The outputs show them, and the model keeps them",
       [this](const std::string& list) { names = split(list); }, "Output", Takes::list},
      {"-q,--quiet", "", "Print no summary or progress, only warnings", into(quiet), "Output"}};
  if (!from_table) return all;
  all.insert(
      all.end(),
      {{"--append", "", "Write the input's columns beside the clusters", into(append), "Output"},
       {"--model", "FILE", "Save the fitted model, for 'coterie predict'", into(model), "Output"},
       {"--rules", "FILE", "Write a small decision tree that gives the clusters, as an SQL CASE expression",
        into(rules), "Output"},
       {"--sql", "DIALECT", "The database that --rules quotes for: " + join(sql_dialects()), into(sql), "Output"},
       {"--save-members", "FILE", "Write the labels of every clustering in the ensemble, for 'coterie combine'",
        into(members), "Output"}});
  return all;
}

io::Outputs Destinations::reserve(const std::vector<std::string>& inputs) const {
  if ((with_rows || !title.empty()) && page.empty() && figures.empty())
    throw InputError("option_without_effect",
                     message("{} needs --report or --figures", option(with_rows ? "with_rows" : "title")));
  if (!sql.empty() && rules.empty()) throw InputError("option_without_effect", "--sql needs --rules");
  if (!sql.empty()) (void)sql_dialect(sql);
  const bool labels_take_stdout = labels.empty() && json != "-" && members != "-" && page != "-" && rules != "-";
  return {inputs, {labels_take_stdout ? "-" : labels, json, members, model, page, rules}, {folder, figures}};
}

void Destinations::write(const Answer& answer, io::Outputs& outputs) const {
  const Result& result = answer.result;
  const Table& table = answer.table;
  Remarks remarks = result.remarks;
  if (!json.empty()) {
    outputs.open(json) << (answer.search != nullptr ? to_json(*answer.search, table.ids) : to_json(result, table.ids));
  }
  if (!model.empty() && !result.model)
    throw InputError("no_model",
                     "there is no --model to save: that needs features, and a cluster of at least three rows");
  if (!model.empty()) outputs.open(model) << save_with_reading(*result.model, answer.reading);
  if (!members.empty()) write_members(outputs.open(members), result.ensemble, table);
  if (!page.empty() || !figures.empty()) write_report(answer, page, figures, {title, with_rows}, outputs);
  if (!folder.empty()) write_tables(folder, result, table, outputs, remarks);
  if (!labels.empty() || (json != "-" && members != "-" && page != "-" && rules != "-")) {
    write_clusters(outputs.open(labels), result, table, append ? answer.cells : nullptr);
  }

  std::string lines = answer.search != nullptr ? summary(*answer.search, table) : summary(result, table);
  if (!rules.empty()) {
    const TypingRule rule = typing_rule(result, table, {.sql = sql.empty() ? "standard" : sql});
    outputs.open(rules) << rule.sql;
    lines += format_text(
        "The typing rule has {} and agrees with the clusters on {:.1f}% of the objects it was not fitted to.\n",
        rule.leaves.size() == 1 ? "1 leaf" : format_text("{} leaves", rule.leaves.size()), 100 * rule.agreement);
  }
  if (answer.search != nullptr) lines += format_text("To repeat this clustering:\n  {}\n", shell_line(answer.command));

  warn_of_leftovers(outputs, folder, ".csv", remarks);
  warn_of_leftovers(outputs, figures, ".svg", remarks);
  tell(lines, remarks, quiet);
  outputs.commit();
}

}  // namespace coterie::cli
