#pragma once

#include <span>
#include <string>
#include <string_view>

#include "coterie/model/predict.h"
#include "coterie/search/pool.h"
#include "coterie/validate/cross_table.h"

namespace coterie {

// The JSON of the commands that give no Result.

[[nodiscard]] std::string scores_json(std::span<const Score> scores, const Remarks& remarks,
                                      const std::optional<CrossTable>& crossed = {});
/// It has no entry for each object if the prediction has only its totals.
[[nodiscard]] std::string prediction_json(const Model& model, const Prediction& prediction,
                                          std::span<const std::string> ids);
[[nodiscard]] std::string pool_json(std::span<const History> searches);

/// The generations in the JSON of a search.
[[nodiscard]] History history_from_json(std::string_view json);

}  // namespace coterie
