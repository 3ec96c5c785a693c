#pragma once

#include "coterie/base/partition.h"
#include "coterie/base/remarks.h"
#include "coterie/ensemble/objects.h"

namespace coterie {

/// Warns if the clusters say no more than one column or some categories or flags do, or follow the pattern of
/// missing values.
///
/// A column is dominant when it alone tells the clusters apart, and the other columns hardly differ between them or
/// are outweighed by its units. Tables of one or two columns are exempt: there it is plain to see, and no fault.
/// Looks at no more than a thousand objects.
void warn_of_dominant_features(const Objects& objects, const Partition& partition, Remarks& remarks);

}  // namespace coterie
