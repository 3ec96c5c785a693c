#include "coterie/pipeline/prepare.h"

#include <algorithm>

#include "coterie/base/cost.h"
#include "coterie/base/message.h"
#include "coterie/base/random.h"
#include "coterie/base/words.h"
#include "coterie/config/corrections.h"
#include "coterie/config/resolve.h"
#include "coterie/data/table_checks.h"
#include "coterie/data/weights.h"
#include "coterie/diagnostics/likely_codes.h"
#include "coterie/methods/preset.h"
#include "coterie/pipeline/budget.h"
#include "coterie/pipeline/outliers.h"
#include "coterie/pipeline/views.h"

namespace coterie {
namespace {

/// Empty if all rows have a value.
std::vector<Index> rows_with_a_value(const Table& prepared, const Table& given, Remarks& remarks) {
  Index first_blank = 0;
  while (first_blank < prepared.rows() && !is_blank(prepared, first_blank)) ++first_blank;
  if (first_blank == prepared.rows() || !prepared.dissimilarities.empty()) return {};
  std::vector<Index> rows = iota(prepared.rows());
  const Index blank = static_cast<Index>(std::erase_if(rows, [&](Index row) { return is_blank(prepared, row); }));
  remarks.warn("blank_rows", message("{} with no value at all got no cluster; the first is '{}'.",
                                     count_of(blank, "row"), given.id(first_blank)));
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

Preprocessing fit_with_corrections(const Table& table, Recipe& request, std::span<const CorrectionOptions> corrections,
                                   Remarks& remarks) {
  if (table.columns.empty()) {
    const OptionRef asked = request.view_steps ? option("view_steps")
                            : request.adjust   ? option("adjust")
                                               : option("normalize", required(request.normalize));
    throw InputError("needs_features", table.sparse ? message("{} needs a dense table; for sparse counts, use {}",
                                                              asked, option("normalize", "counts"))
                                                    : message("{} needs features", asked));
  }
  if (!request.components) return fit_corrected(table, corrections, remarks);
  if (request.view_steps)
    throw InputError("options_conflict", message("{} cannot go with several views", option("components")));
  set_default_scale(request, "none");
  const auto correction = std::make_shared<const Correction>(Correction::fit(table, corrections, remarks));
  Preprocessing steps =
      Preprocessing::of(Reduction::fit(correction->apply(table), reduction_options(request), remarks));
  steps.correction = correction;
  return steps;
}

}  // namespace

void check_shape(const Table& table) {
  if (table.features() == 0 && table.dissimilarities.empty())
    throw InputError("no_features", "the table has no feature to cluster on");
  check_table(table);
  if (table.rows() < 2)
    throw InputError("too_few_rows", message("clustering needs at least 2 rows, and the table has {}", table.rows()));
}

Preprocessing fit_preprocessing(const Table& table, Recipe& request, Remarks& remarks) {
  if (const std::vector<CorrectionOptions> corrections = correction_options(request); !corrections.empty())
    return fit_with_corrections(table, request, corrections, remarks);
  if (!table.sparse && !request.components && request.normalize.value_or("none") == "none") {
    if (!request.normalize) warn_of_raw_counts(table, iota(table.features()), remarks);
    return Preprocessing::fit(table, preprocess_options(request), remarks);
  }
  set_default(request.normalize, table.sparse ? "auto" : "none");
  set_default_scale(request, "none");
  Reduction reduction = Reduction::fit(table, reduction_options(request), remarks);
  request.normalize = normalization_names()[static_cast<int>(reduction.normalization)];
  set_default(request.components, usual_components(reduction.normalization));
  return Preprocessing::of(std::move(reduction));
}

Problem prepare(const Table& table, Recipe request, const RunOptions& options) {
  check_values(request, options);
  check_shape(table);
  Remarks remarks = table.remarks;
  Preprocessing preprocessing = fit_preprocessing(table, request, remarks);
  Table prepared = preprocessing.apply(table);
  if (prepared.columns.empty() && prepared.dissimilarities.empty())
    throw InputError("no_features", "every feature of the table is empty");
  prepared.weights = table.weights;
  std::vector<Index> rows = rows_with_a_value(prepared, table, remarks);
  if (!rows.empty()) prepared = prepared.select(rows);
  settle_weights(prepared, remarks);

  Plan plan = resolve(request, prepared, options, remarks);
  Encoding encoding = Encoding::fit(prepared, plan.scale);
  require_memory(table_bytes(table) + static_cast<double>(prepared.rows() * encoding.features() * Index{sizeof(float)}),
                 message("{} of {}", count_of(prepared.rows(), "row"), count_of(encoding.features(), "feature")),
                 "use fewer rows or features");
  Problem problem{std::move(plan), std::move(preprocessing), std::move(rows),
                  Objects(std::move(prepared), std::move(encoding)), std::move(remarks)};
  check_cost(table, problem);
  warn_of_likely_codes(table, problem.remarks);
  if (problem.plan.outliers) {
    set_outliers_aside(problem, request, options, table.rows());
  } else {
    warn_of_outliers(problem);
  }
  prepare_views(problem, request);
  return problem;
}

}  // namespace coterie
