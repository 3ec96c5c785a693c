#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/data/table.h"
#include "coterie/parse/cells/distinct.h"

namespace coterie {

/// An answer that has no place on a scale, such as "Don't know" or "Prefer not to say".
[[nodiscard]] bool is_non_answer(std::string_view cell);

/// Notes that such answers count as missing, if the column has any.
void note_non_answers(const DistinctCells& cells, Remarks& remarks);

/// Whether three or more answers all belong to one of the common English rating scales.
[[nodiscard]] bool is_rating_scale(const std::vector<std::string>& answers);

/// Refuses a rare cell that is one or two letters away from an answer, if the other cells are a rating scale. It would
/// otherwise cost the whole column its order.
void reject_misspelt_answer(const DistinctCells& cells);

/// The ordinal column of Likert answers, if the cells are such: a common English scale, or whole numbers of which
/// some have a label, as in "1 - Very dissatisfied". A non-answer is missing.
[[nodiscard]] std::optional<Column> read_rating_scale(const DistinctCells& cells, Remarks& remarks);

}  // namespace coterie
