// Several views, markers and survival.

#include "coterie/config/transforms.h"
#include "coterie/data/join_views.h"
#include "coterie/pipeline/shown_features.h"
#include "coterie/report/sections/survival.h"
#include "run.h"

namespace coterie::python {
namespace {

/// The joined table, with the covariates among its columns.
Table join_named(const std::vector<std::pair<std::string, Table>>& given, const std::vector<std::string>& covariates) {
  std::vector<NamedTable> views;
  views.reserve(given.size());
  for (const auto& [name, table] : given) views.push_back({name, table});
  Table joined = join_views(views, covariates);
  joined.columns.insert(joined.columns.end(), joined.annotations.begin(), joined.annotations.end());
  return joined;
}

/// The columns of markers.csv.
nb::dict marker_table(const Result& result, const Table& table, const Run& run) {
  const Markers markers = run([&](const RunOptions&) { return markers_of(table, result); });
  std::vector<Label> clusters;
  std::vector<std::string> features;
  std::vector<double> aucs;
  std::vector<double> differences;
  std::vector<std::uint8_t> used;
  std::vector<double> shares;
  for (Label c = 0; c < std::ssize(markers.clusters); ++c) {
    for (const auto& [j, auc, difference, share] : markers.clusters[c]) {
      clusters.push_back(c);
      features.push_back(markers.features[j].name);
      aucs.push_back(auc);
      differences.push_back(difference);
      shares.push_back(share);
      used.push_back(markers.used[j] ? 1 : 0);
    }
  }
  nb::dict columns;
  columns["cluster"] = to_numpy(std::move(clusters));
  columns["feature"] = features;
  columns["auc"] = to_numpy(std::move(aucs));
  columns["mean_difference"] = to_numpy(std::move(differences));
  columns["used"] = to_numpy(std::move(used));
  columns["share"] = to_numpy(std::move(shares));
  return columns;
}

std::pair<Survival, nb::list> compare_survival(const ArrayView<Label>& labels, int k, const Column& time,
                                               const Column& event) {
  Remarks remarks;
  Survival survival = survival_by_cluster(FollowUp::of(time, event, remarks), to_vector(labels), k, remarks);
  return {std::move(survival), diagnostics_of(remarks)};
}

nb::list curves_of(const Survival& survival) {
  nb::list curves;
  for (const SurvivalCurve& curve : survival.clusters) {
    nb::list steps;
    for (const SurvivalCurve::Step& step : curve.steps)
      steps.append(nb::make_tuple(step.time, step.at_risk, step.events, step.censored, step.survival));
    curves.append(nb::make_tuple(curve.objects, curve.events, curve.expected_events, curve.median,
                                 nb::make_tuple(curve.median_lower, curve.median_upper), steps));
  }
  return curves;
}

}  // namespace

void bind_cohorts(nb::module_& module) {
  nb::class_<Survival>(module, "Survival")
      .def_ro("chi_squared", &Survival::chi_squared)
      .def_ro("degrees_of_freedom", &Survival::degrees_of_freedom)
      .def_ro("p_value", &Survival::p_value)
      .def("curves", curves_of)
      .def("svg", [](const Survival& survival) {
        Page page;
        add_survival_curves(page, survival, false);
        return std::move(page).finish().figures.front().svg;
      });
  module.def("survival", compare_survival);
  module.def("join_views", join_named);
  module.def("covariate_names", covariate_names);
  module.def("with_views", [](Recipe recipe, const std::vector<std::string>& names) {
    add_views(recipe, names);
    return recipe;
  });
  module.def("markers", marker_table);
}

}  // namespace coterie::python
