#pragma once

#include "coterie/outliers/outliers.h"

namespace coterie {

/// Adds the limit for embeddings, if the table's rows have length 1 in many dimensions. A text that fits no topic lies
/// among others like it, and not in an empty corner of a box, so the detector's own two limits miss it. It is known by
/// nearest neighbours that are not much nearer than unrelated texts are.
void limit_to_topics(OutlierDetector& detector, const Table& table);

}  // namespace coterie
