#pragma once

// Several views in one run. A preset's method first clusters all the views side by side, which also settles k. It then
// clusters each view alone, and the answer is the consensus of all those members.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "coterie/methods/method.h"

namespace coterie {

struct ViewSetting {
  std::string name;
  std::optional<int> components;  ///< If its features are so many components.
};

/// The method `inner` on these views of a table. If it forms no consensus, its partition of the views side by side is
/// the answer, and the views alone only say how far they support it.
[[nodiscard]] std::shared_ptr<const Method> multi_view(std::shared_ptr<const Method> inner,
                                                       std::vector<ViewSetting> views);

}  // namespace coterie
