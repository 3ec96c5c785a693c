#pragma once

// Tables from the data frames of another language. A binding hands over each column; what it means is decided here.

#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <optional>
#include "coterie/base/partition.h"
#include "coterie/data/table.h"
#include "coterie/parse/interpret.h"
#include "coterie/parse/text_column.h"

namespace coterie {

/// A column of a frame: one whose own type says what it holds, or text, which is read as a file's cells are.
using FrameColumn = std::variant<Column, TextColumn>;

/// The elements of one set, each with its weight.
using NamedElements = std::vector<std::pair<std::string, double>>;

/// A categorical or, if `ordered`, an ordinal column. A negative code is a missing value.
[[nodiscard]] Column coded_column(std::string name, std::span<const Label> codes, std::vector<std::string> levels,
                                  bool ordered);

/// A column of sets or weighted sets. An empty cell is a missing value.
[[nodiscard]] Column set_column(std::string name, std::span<const NamedElements> cells, bool weighted);

/// Types the text, leaves out dates and free text with a warning, and joins pairs of bounds into intervals. With
/// `interpretation`, the columns then get what their contents call for, as those of a file do.
[[nodiscard]] std::vector<Column> read_frame(std::vector<FrameColumn> frame, Remarks& remarks,
                                             const std::optional<InterpretOptions>& interpretation = {});

/// Reads annotations, among which a few whole numbers are categories.
[[nodiscard]] std::vector<Column> read_annotations(std::vector<FrameColumn> frame, Remarks& remarks);

/// A table for `predict`: text is read in the type of the training column of its name, and is dropped if there is none.
[[nodiscard]] Table read_frame_like(std::vector<FrameColumn> frame, const std::vector<Column>& like,
                                    const std::vector<std::string>& missing_codes);

/// Checks and symmetrises a matrix of dissimilarities.
[[nodiscard]] NamedMatrix named_dissimilarities(std::string name, Matrix<double> values);

}  // namespace coterie
