// What is worked out from a result when the user asks for it. `fit` is an object of the R class `coterie`.

#include "coterie/result/parts.h"
#include "coterie/report/prediction_report.h"

#include "coterie/base/text.h"
#include "coterie/explain/survival.h"
#include "coterie/explain/typing_rule.h"
#include "coterie/model/cluster_names.h"
#include "coterie/pipeline/shown_features.h"
#include "coterie/report/ordered_consensus.h"
#include "coterie/report/palette.h"
#include "coterie/report/projection.h"
#include "coterie/report/report.h"
#include "coterie/store/model_file.h"
#include "coterie/store/result_file.h"
#include "values.h"

namespace coterie::r {
namespace {

Result stored_result(const cpp11::list& fit) { return load_result<Result>(bytes_from(fit["bytes"])); }

/// The result with its model, and the table that was clustered.
std::pair<Result, Table> whole_fit_from(const cpp11::list& fit) {
  Result result = stored_result(fit);
  if (const SEXP model = fit["model"]; model != R_NilValue) {
    result.model = load_model(bytes_from(cpp11::list(model)["bytes"]));
  }
  Table table = table_from(fit["data"], result.recipe);
  return {std::move(result), std::move(table)};
}

std::optional<int> optional_k(SEXP k) { return k == R_NilValue ? std::nullopt : std::optional(cpp11::as_cpp<int>(k)); }

cpp11::sexp consensus_among(const cpp11::list& fit, SEXP k, const cpp11::integers& rows, const cpp11::list& run) {
  const RunScope scope(run_options_of(run));
  const std::vector<Label> chosen = labels_from(rows);
  return matrix_of(
      consensus_matrix(stored_result(fit), optional_k(k), std::vector<Index>(chosen.begin(), chosen.end())));
}

cpp11::list consensus_in_order(const cpp11::list& fit, SEXP k, const cpp11::list& run) {
  const RunScope scope(run_options_of(run));
  const Candidate shown = candidate_of(stored_result(fit), optional_k(k));
  const OrderedConsensus ordered = order_consensus(shown.ensemble, shown.partition, shown.tree.get());
  return cpp11::writable::list({"shares"_nm = matrix_of(ordered.shares), "cluster"_nm = from_one(ordered.labels),
                                "objects"_nm = shown.partition.size()});
}

cpp11::list map_of_fit(const cpp11::list& fit, const cpp11::list& run) {
  const RunScope scope(run_options_of(run));
  const auto [result, table] = whole_fit_from(fit);
  const Projection map = project(result, table);
  return cpp11::writable::list({"objects"_nm = from_one(map.objects), "centres"_nm = matrix_of(map.centres),
                                "reaches"_nm = matrix_of(map.reaches), "axes"_nm = Names{map.axes[0], map.axes[1]},
                                "same_units"_nm = map.same_units});
}

cpp11::list markers_of_fit(const cpp11::list& fit, const cpp11::list& run) {
  const RunScope scope(run_options_of(run));
  const auto [result, table] = whole_fit_from(fit);
  const Markers markers = markers_of(table, result);
  return list_by(markers.clusters, [&](const std::vector<Marker>& own) {
    return cpp11::list(cpp11::writable::list({
        "feature"_nm = each(own, [&](const Marker& marker) { return markers.features[marker.column].name; }),
        "auc"_nm = each(own, &Marker::auc),
        "mean_difference"_nm = each(own, &Marker::difference),
        "used"_nm = each(own, [&](const Marker& marker) -> bool { return markers.used[marker.column]; }),
        "share"_nm = each(own, &Marker::share),
    }));
  });
}

cpp11::list rule_of_fit(const cpp11::list& fit, const std::string& sql, const cpp11::list& run) {
  using Leaf = TypingRule::Leaf;
  const RunScope scope(run_options_of(run));
  const auto [result, table] = whole_fit_from(fit);
  const TypingRule rule = typing_rule(result, table, {.sql = sql});
  const cpp11::writable::list leaves({
      "cluster"_nm = from_one(each(rule.leaves, &Leaf::cluster)),
      "conditions"_nm = each(rule.leaves, [](const Leaf& leaf) { return join(leaf.conditions, " and "); }),
      "share"_nm = each(rule.leaves, &Leaf::share),
      "precision"_nm = each(rule.leaves, &Leaf::precision),
  });
  return cpp11::writable::list({"leaves"_nm = leaves, "agreement"_nm = rule.agreement, "sql"_nm = rule.sql});
}

/// `follow_up` has the columns of the time and the event, or none.
std::shared_ptr<const Survival> survival_from(const cpp11::list& follow_up, std::span<const Label> labels, int k,
                                              Remarks& remarks) {
  if (follow_up.size() == 0) return nullptr;
  const FollowUp outcome = FollowUp::of(typed_column_from(follow_up[0]), typed_column_from(follow_up[1]), remarks);
  return std::make_shared<const Survival>(survival_by_cluster(outcome, labels, k, remarks));
}

cpp11::list report_list(const Report& made, const Remarks& remarks) {
  return cpp11::writable::list(
      {"html"_nm = raw_of(made.html), "figures"_nm = each(made.figures, &Figure::name),
       "svg"_nm = list_by(made.figures, [](const Figure& figure) { return raw_of(figure.svg); }),
       "diagnostics"_nm = diagnostics_of(remarks)});
}

cpp11::list report_on_fit(const cpp11::list& fit, const std::string& title, SEXP names, const cpp11::list& follow_up,
                          bool with_rows, const cpp11::list& run) {
  const RunScope scope(run_options_of(run));
  auto [result, table] = whole_fit_from(fit);
  name_clusters(result, names_from(names));
  Remarks remarks;
  result.survival = survival_from(follow_up, result.partition.labels(), result.partition.k(), remarks);
  result.remarks.add(remarks);
  return report_list(report(result, table, {}, {title, with_rows, wording().option}), remarks);
}

cpp11::list report_on_prediction(const cpp11::raws& bytes, const cpp11::list& data, bool partial, bool restandardize,
                                 const std::string& title, SEXP names, const cpp11::list& follow_up,
                                 const cpp11::list& run) {
  const RunOptions options = run_options_of(run);
  const RunScope scope(options);
  std::shared_ptr<const Model> model = load_model(bytes_from(bytes));
  if (Rf_length(names) > 0) model = with_cluster_names(*model, names_from(names));
  Prediction found = predict(*model, table_from(data, recipe_of(*model), model.get()),
                             {.partial = partial, .restandardize = restandardize, .validate = true}, options);
  found.survival = survival_from(follow_up, found.labels, clusters_of(*model), found.remarks);
  return report_list(prediction_report(*model, found, {.title = title, .spelling = wording().option}), found.remarks);
}

Names colours_of_clusters(const cpp11::integers& clusters) {
  return each(labels_from(clusters), [](Label label) { return hex(label < 0 ? Colour::rule : cluster_colour(label)); });
}

Names colours_of_consensus(SEXP shares) {
  return each(doubles_from(shares), [](double share) { return hex(consensus_colour(share)); });
}

}  // namespace

Routines part_routines() {
  return {routine<consensus_among>("consensus_among"),
          routine<consensus_in_order>("consensus_in_order"),
          routine<map_of_fit>("map_of_fit"),
          routine<markers_of_fit>("markers_of_fit"),
          routine<rule_of_fit>("rule_of_fit"),
          routine<report_on_fit>("report_on_fit"),
          routine<report_on_prediction>("report_on_prediction"),
          routine<colours_of_clusters>("colours_of_clusters"),
          routine<colours_of_consensus>("colours_of_consensus")};
}

}  // namespace coterie::r
