#include "coterie/search/search.h"

#include <memory>

#include "commands.h"
#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/parse.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/model/cluster_names.h"
#include "input.h"
#include "job.h"
#include "progress_bar.h"

namespace coterie::cli {
namespace {

void run_search(const Job& job, const SearchOptions& options) {
  check_values(job.method.changes);
  io::Outputs outputs = job.reserve_outputs();
  ProgressBar bar(job.machine, job.destinations.quiet);
  const RunScope scope(bar.options());
  std::vector<TextColumn> cells;
  Job as_the_paper = job;  // A search varies that preset, which takes a table as it is.
  as_the_paper.method.changes.preset = "hadjitodorov";
  const Table table = as_the_paper.read_table(cells);
  SearchResult found = search(table, job.method.changes, options, bar.options());
  name_clusters(found.result, job.destinations.names);
  bar.erase();
  job.destinations.write(
      {found.result, table, job.command_for("cluster", found.result.recipe), &found, &cells, job.reading}, outputs);
}

std::vector<Option> search_options(SearchOptions& options) {
  const auto count = [](const std::string& key, const std::string& help, int& target) {
    return Option{message("{}", option(key)).text(), "N", help,
                  [key, &target](const std::string& value) { target = parse_count(key, value); }};
  };
  return {count("population", "The chromosomes that survive each generation (default 10)", options.population),
          count("generations", "The generations after the first (default 30)", options.generations),
          {"--mutation-rate", "X", "The chance that a child's bit flips (default 0.15)",
           [&](const std::string& value) { options.mutation_rate = parse_number("mutation_rate", value); }},
          count("runs", "The ensembles whose mean is one fitness (default 5)", options.runs),
          count("fresh_runs", "The new ensembles that score the winner again (default 30)", options.fresh_runs),
          {"--fitness", "INDEX", "An index of 'coterie compare' (default purity; without --truth, adjusted_rand)",
           [&](const std::string& value) { options.fitness = value; }}};
}

}  // namespace

Command search_command() {
  const auto job = std::make_shared<Job>();
  const auto options = std::make_shared<SearchOptions>();
  Command command{"search",
                  "Search for the best heuristics and ensemble size, then cluster",
                  "  coterie search flowers.csv --truth species --json search.json\n"
                  "  coterie cluster more-flowers.csv --recipe search.json\n"
                  "  coterie search flowers.csv --truth species --restarts 1      # as in the 2007 paper\n"
                  "  coterie search unlabelled.csv -k 3\n",
                  {{"FILE", "", "The table, with a row for each object. - is standard input", into(job->paths)}},
                  [job, options] { run_search(*job, *options); }};
  // The search sets the first three itself, and the others do not apply to its preset.
  command.add(job->method.options(false, {"preset", "members", "heuristics", "view_steps", "item_chances",
                                          "feature_chances", "relevance", "groups", "prototype_size"}));
  command.add(in_group("Search", search_options(*options)));
  command.add(job->noting(input_options(job->reading)));
  command.add(job->destinations.options(true));
  command.add(machine_options(job->machine));
  return command;
}

}  // namespace coterie::cli
