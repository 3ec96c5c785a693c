#pragma once

#include <vector>

#include "coterie/model/model.h"

namespace coterie {

/// The label that each of a model's members gives each object. A member that was fitted to one view gives none to an
/// object that is absent from that view.
[[nodiscard]] std::vector<std::vector<Label>> labels_of_members(const Model& model, const Objects& objects);

}  // namespace coterie
