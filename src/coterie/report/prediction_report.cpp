#include "coterie/report/prediction_report.h"

#include <algorithm>

#include "coterie/base/text.h"
#include "coterie/base/version.h"
#include "coterie/model/cluster_names.h"
#include "coterie/report/captions.h"
#include "coterie/report/cohort_methods.h"
#include "coterie/report/discretion.h"
#include "coterie/report/sections/survival.h"
#include "coterie/report/words.h"
#include "coterie/validate/certainty.h"

namespace coterie {
namespace {

Grid predicted_clusters(const Model& model, const Prediction& prediction) {
  constexpr int kMaxListed = 100;
  const int k = clusters_of(model);
  Grid grid{{"Cluster", "Objects", "Share", "Mean confidence", "Novel"}};
  const std::vector<Certainty> clusters = certainty_by_cluster(prediction.labels, k, prediction.confidence);
  std::vector<Index> novel(k);
  for (std::size_t i = 0; i < prediction.labels.size(); ++i) {
    if (prediction.labels[i] != kNoLabel && prediction.novel[i]) ++novel[prediction.labels[i]];
  }
  for (Label c = 0; c < std::min(k, kMaxListed); ++c) {
    const Index size = clusters[c].objects;
    grid.rows.push_back({Entry::cluster(c, cluster_label(c, cluster_names_of(model))), grouped(size),
                         percent(static_cast<double>(size) / static_cast<double>(prediction.labels.size())),
                         size == 0 ? Entry("–") : Entry::gauge(clusters[c].mean), grouped(novel[c])});
  }
  return grid;
}

std::string on_prediction(const Prediction& prediction, Bibliography& bibliography) {
  const Remarks& remarks = prediction.remarks;
  std::vector<std::string> sentences{
      format_text("We labelled {} with coterie {}, by the votes of the clusterings in an ensemble that had been fitted "
                  "to a training table, whose preprocessing was applied to them.",
                  counted(std::ssize(prediction.labels), "object"), version())};
  if (remarks.has("shared_features") || remarks.has("few_shared_features"))
    sentences.emplace_back("Features that the cohort lacks were treated as missing values.");
  if (remarks.has("restandardized")) {
    sentences.emplace_back(
        "Each numeric feature was first standardised within the cohort, and given its mean and standard deviation in "
        "the training table.");
  }
  if (prediction.survival) sentences.push_back(on_survival(prediction.survival.get(), bibliography));
  return join(sentences, " ");
}

}  // namespace

Report prediction_report(const Model& model, const Prediction& prediction, const ReportOptions& options) {
  const Wording wording{.option = options.spelling};
  Page page(options.title);
  page.paragraph(format_text("coterie {}", version()), "kicker");
  page.title(format_text("{} labelled by a model of {}", counted(std::ssize(prediction.labels), "object"),
                         counted(clusters_of(model), "cluster")));
  page.list(shown_remarks(prediction.remarks, Severity::warning, false, wording), "warnings");
  page.table("The clusters", "They are numbered as in the training table. A novel object resembles none of them.",
             predicted_clusters(model, prediction));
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
