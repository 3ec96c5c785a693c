#include "coterie/pipeline/prepare.h"

#include <algorithm>

#include "coterie/base/cost.h"
#include "coterie/base/message.h"
#include "coterie/base/random.h"
#include "coterie/base/words.h"
#include "coterie/config/resolve.h"
#include "coterie/config/transforms.h"
#include "coterie/data/row_names.h"
#include "coterie/data/table_checks.h"
#include "coterie/data/weights.h"
#include "coterie/diagnostics/likely_codes.h"
#include "coterie/methods/preset.h"
#include "coterie/pipeline/budget.h"
#include "coterie/pipeline/outliers.h"
#include "coterie/pipeline/steer.h"

namespace coterie {
namespace {

/// Empty if all rows have a value.
std::vector<Index> rows_with_a_value(const Table& prepared, const Table& given, Remarks& remarks) {
  Index first_blank = 0;
  while (first_blank < prepared.rows() && !is_blank(prepared, first_blank)) ++first_blank;
  if (first_blank == prepared.rows() || !prepared.dissimilarities.empty()) return {};
  std::vector<Index> rows = iota(prepared.rows());
  const Index blank = static_cast<Index>(std::erase_if(rows, [&](Index row) { return is_blank(prepared, row); }));
  remarks.warn("blank_rows", message("{} with no value at all got no cluster; the first is {}.", count_of(blank, "row"),
                                     rows_in_words(given, {&first_blank, 1})));
  return rows;
}

/// Scales the weights for the fit. Without any, a feature called "weight" or "count" may have been meant for them.
void settle_weights(Table& prepared, Remarks& remarks) {
  for (const Column& column : prepared.columns) {
    const bool is_called_so = is_one_of(lowercase(column.name), {"weight", "count"});
    if (!prepared.weights.empty() || column.type != ColumnType::numeric || !is_called_so) continue;
    remarks.note("weight_as_feature",
                 message("'{}' is clustered as a feature; if it says how much each row counts, give it to {}",
                         column.name, option("weights")));
  }
  check_weights(prepared);  // Only blank rows may have had any weight.
  prepared.weights = relative_weights(std::move(prepared.weights));
}

}  // namespace

void check_shape(const Table& table) {
  if (table.features() == 0 && table.dissimilarities.empty())
    throw InputError("no_features", "the table has no feature to cluster on");
  check_table(table);
  if (table.rows() < 2)
    throw InputError("too_few_rows", message("clustering needs at least 2 rows, and the table has {}", table.rows()));
}

Remarks remarks_before_a_run(const Table& table, const Recipe& request) {
  Remarks remarks = table.remarks;
  if (table.sparse || takes_as_is(request)) return remarks;  // A sparse table's components would take too long.
  try {
    const Problem problem = prepare(table, request);
    for (const Diagnostic& diagnostic : problem.remarks.diagnostics) {
      if (is_one_of(diagnostic.code, {"taken_as_counts", "low_blanks", "stray_rows"})) remarks.record(diagnostic);
    }
  } catch (const InputError& error) {
    remarks.note("cannot_cluster",
                 message("As it stands, this table cannot be clustered: {}.", error.diagnostic().message));
  }
  return remarks;
}

Problem prepare(const Table& table, Recipe request, const RunOptions& options) {
  check_values(request, options);
  check_shape(table);
  if (!takes_as_is(request)) reject_stray_weights(table);
  Remarks remarks = table.remarks;
  complete_transforms(request, table, remarks);
  const auto chain = std::make_shared<Chain>(chain_of(request));
  Table prepared = chain->fit(table, remarks);
  if (prepared.columns.empty() && prepared.dissimilarities.empty())
    throw InputError("no_features", "every feature of the table is empty");
  prepared.weights = table.weights;
  prepared.known = table.known;
  std::vector<Index> rows = rows_with_a_value(prepared, table, remarks);
  if (!rows.empty()) prepared = prepared.select(rows);
  settle_weights(prepared, remarks);
  prepared.chances = request.item_chances.value_or(std::vector<double>());

  Plan plan = resolve(request, prepared, options, remarks);
  check_knowledge(table, table.rows(), request, plan);
  Encoding encoding = plan.method->encoding(plan, prepared);
  require_memory(table_bytes(table) + static_cast<double>(prepared.rows() * encoding.features() * Index{sizeof(float)}),
                 message("{} of {}", count_of(prepared.rows(), "row"), count_of(encoding.features(), "feature")),
                 "use fewer rows or features");
  Problem problem{std::move(plan), chain, std::move(rows), Objects(std::move(prepared), std::move(encoding)),
                  std::move(remarks)};
  check_cost(table, problem);
  warn_of_likely_codes(table, problem.remarks);
  if (problem.plan.outliers) {
    set_outliers_aside(problem, request, options, table.rows());
  } else {
    set_strays_aside(problem, request, options, table);
  }
  return problem;
}

}  // namespace coterie
