#pragma once

#include "coterie/ensemble/ensemble.h"
#include "coterie/model/model.h"
#include "coterie/model/training_sample.h"

namespace coterie {

/// Gives a model the members of an ensemble, in a form that holds no training row. Whatever may be one, such as a
/// landmark, a medoid or the centre of a small cluster, gives way to the rounded means of groups of rows. The members
/// then label nearly as they did. Of very many members, or very large ones, the model takes a sample.
void add_summarised_members(Model& model, const Ensemble& ensemble, const TrainingSample& sample, const Random& random);

}  // namespace coterie
