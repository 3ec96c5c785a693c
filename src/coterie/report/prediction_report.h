#pragma once

#include "coterie/model/predict.h"
#include "coterie/report/report.h"

namespace coterie {

/// A page on a cohort that a model has labelled: the clusters' sizes, drift, any validation and survival curves, and a
/// methods paragraph.
[[nodiscard]] Report prediction_report(const Model& model, const Prediction& prediction,
                                       const ReportOptions& options = {});

}  // namespace coterie
