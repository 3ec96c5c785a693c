#pragma once

#include <vector>

#include "coterie/data/table.h"

namespace coterie {

/// The categories that fewer than three training rows have. They may name a person, as an ID or a line of free text
/// does, so a model keeps neither their names nor what their rows were like. To a model they are unseen categories.
class RareLevels {
 public:
  explicit RareLevels(const Column& training);

  [[nodiscard]] bool any() const;
  [[nodiscard]] bool is_rare(Index level) const { return is_rare_[level]; }

  /// Some rows of the training column, in which those levels are missing values, and have numbers for names.
  [[nodiscard]] Column hidden_in(Column column) const;

 private:
  std::vector<bool> is_rare_;
};

}  // namespace coterie
