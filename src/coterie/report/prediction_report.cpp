#include "coterie/report/prediction_report.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/text.h"
#include "coterie/base/version.h"
#include "coterie/model/cluster_names.h"
#include "coterie/report/captions.h"
#include "coterie/report/cohort_methods.h"
#include "coterie/report/discretion.h"
#include "coterie/report/numbering.h"
#include "coterie/report/palette.h"
#include "coterie/report/plot.h"
#include "coterie/report/sections/survival.h"
#include "coterie/report/service_lines.h"
#include "coterie/report/words.h"
#include "coterie/validate/certainty.h"

namespace coterie {
namespace {

Grid predicted_clusters(const Model& model, const Prediction& prediction) {
  constexpr int kMaxListed = 100;
  const int k = clusters_of(model);
  Grid grid{{"Cluster", "Objects", "Share", "Mean confidence", "Novel"}};
  const std::vector<Certainty>& clusters = prediction.clusters;
  for (Label c = 0; c < std::min(k, kMaxListed); ++c) {
    const Index size = clusters[c].objects;
    grid.rows.push_back({Entry::cluster(c, cluster_label(c, cluster_names_of(model))), grouped(size),
                         percent(static_cast<double>(size) / static_cast<double>(prediction.objects)),
                         size == 0 ? Entry("–") : Entry::gauge(clusters[c].mean),
                         grouped(prediction.novel_by_cluster[c])});
  }
  return grid;
}

void add_drift(Page& page, const Drift& drift) {
  if (!drift.found) return;
  page.heading("Drift");
  if (!*drift.found)
    return page.paragraph(
        "No change in the clusters’ shares, the columns or the novel rows is both large and beyond chance.");
  Grid grid{{"Change", "Size"}};
  for (const DriftCause& cause : drift.causes)
    grid.rows.push_back({page_text(cause.description), to_step(cause.size, 0.01)});
  page.table("Changes from the training table", "The size is Cohen’s h: 0.2 is small, 0.5 medium and 0.8 large.", grid);
}

/// A heat map of the markers' means in each cluster, in training and here.
void add_training_markers(Page& page, const Validation& validation) {
  constexpr Index kMaxClusters = 12;
  constexpr double kRow = 14;
  constexpr double kLimit = 1.5;
  const Index k = validation.cohort_means.columns();
  if (validation.markers.empty() || k > kMaxClusters) return;
  const Index markers = std::ssize(validation.markers);
  Svg svg;
  Box box{130, 36, 220, kRow * static_cast<double>(markers)};
  for (Index m = 0; m < markers; ++m) {
    svg.label({box.x - 6, box.row(m, markers).centre().y}, validation.markers[m],
              {.anchor = Anchor::end, .size = 10, .room = box.x - 8});
  }
  for (auto [heading, means] :
       {std::pair("Training", validation.training_means), std::pair("This table", validation.cohort_means)}) {
    for (double& x : means.values()) x = 0.5 + (x / (2 * kLimit));
    svg.heat(box, means, contrast_colour, 400);
    svg.label({box.centre().x, 9}, heading, {.anchor = Anchor::middle, .bold = true});
    for (Index c = 0; c < k; ++c)
      svg.label({box.column(c, k).centre().x, 26}, std::to_string(page_number(c)), {.anchor = Anchor::middle});
    box.x += box.width + 20;
  }
  Legend legend(svg, {box.x, 30});
  legend.heading("Standard score");
  legend.ramp(contrast_colour, format_text("≤ −{:g}", kLimit), format_text("≥ {:g}", kLimit));
  page.figure("markers", "The training markers in this table",
              "Each cluster’s mean in the features that set it apart in training. The labels follow those features, so "
              "even noise shows a faint likeness; the test above allows for that.",
              svg, std::max(box.bottom(), legend.bottom()) + 4);
}

void add_validation(Page& page, const Model& model, const Validation& validation) {
  page.heading("Validation");
  page.paragraph(page_text(validation_in_words(validation)));
  Grid grid{{"Cluster", "In-group proportion", "Adjusted p", "Reproduced"}};
  for (Label c = 0; c < std::ssize(validation.clusters); ++c) {
    const auto& [proportion, p_value, reproduced] = validation.clusters[c];
    if (std::isnan(proportion)) continue;
    grid.rows.push_back({Entry::cluster(c, cluster_label(c, cluster_names_of(model))), Entry::gauge(proportion),
                         to_step(p_value, 0.01), reproduced ? "yes" : "no"});
  }
  if (!grid.rows.empty())
    page.table("Each cluster", "The share of its rows’ nearest neighbours that are in it too.", grid);
  add_training_markers(page, validation);
}

std::string on_prediction(const Prediction& prediction, Bibliography& bibliography) {
  const Remarks& remarks = prediction.remarks;
  std::vector<std::string> sentences{
      format_text("We labelled {} with coterie {}, by the votes of the clusterings in an ensemble that had been fitted "
                  "to a training table, whose preprocessing was applied to them.",
                  counted(prediction.objects, "object"), version())};
  if (remarks.has("shared_features") || remarks.has("few_shared_features"))
    sentences.emplace_back("Features that the cohort lacks were treated as missing values.");
  if (remarks.has("restandardized")) {
    sentences.emplace_back(
        "Each numeric feature was first standardised within the cohort, and given its mean and standard deviation in "
        "the training table.");
  }
  if (prediction.validation) {
    static constexpr Citation kKappTibshirani2007{
        "Kapp and Tibshirani 2007",
        "Kapp AV, Tibshirani R (2007). Are clusters found in one dataset present in another dataset? Biostatistics "
        "8:9–31."};
    sentences.push_back(format_text(
        "Each cluster’s {}, in the cohort’s leading principal components, was compared with that in 99 normal samples "
        "of the same covariance, with an adjustment for the number of clusters.",
        bibliography.cite({"in-group proportion", {&kKappTibshirani2007}})));
  }
  if (prediction.survival) sentences.push_back(on_survival(prediction.survival.get(), bibliography));
  return join(sentences, " ");
}

}  // namespace

Report prediction_report(const Model& model, const Prediction& prediction, const ReportOptions& options) {
  const Wording wording{options.spelling, options.first_number};
  const PageNumbering numbering(options.first_number);
  Page page(options.title);
  page.paragraph(format_text("coterie {}", version()), "kicker");
  page.title(format_text("{} labelled by a model of {}", counted(prediction.objects, "object"),
                         counted(clusters_of(model), "cluster")));
  page.list(shown_remarks(prediction.remarks, Severity::warning, false, wording), "warnings");
  page.table("The clusters", "They are numbered as in the training table. A novel object resembles none of them.",
             predicted_clusters(model, prediction));
  add_drift(page, prediction.drift);
  if (prediction.validation) add_validation(page, model, *prediction.validation);
  if (prediction.survival) add_survival_curves(page, *prediction.survival, false);
  Bibliography bibliography;
  page.heading("Methods");
  page.paragraph(on_prediction(prediction, bibliography), "prose");
  if (prediction.survival) page.subheading("References");
  page.list(bibliography.references(), "references");
  if (!prediction.remarks.notes.empty()) page.subheading("Notes from the run");
  page.list(shown_remarks(prediction.remarks, Severity::note, false, wording), "notes");
  return std::move(page).finish();
}

}  // namespace coterie
