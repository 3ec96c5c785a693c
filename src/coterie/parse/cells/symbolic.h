#pragma once

#include <optional>

#include "coterie/data/table.h"
#include "coterie/parse/cells/distinct.h"

namespace coterie {

/// Whether the cells are meant as intervals. Where many are, but one like "25-35" is beside a word, it warns.
[[nodiscard]] bool holds_intervals(const DistinctCells& cells, Remarks& remarks);

/// A lone number has no width. An open end is closed as far away as the neighbouring interval is wide. For
/// new cells of a training column `like`, the neighbours are its bands.
[[nodiscard]] Column read_intervals(const DistinctCells& cells, Remarks& remarks, const Column* like = nullptr);

/// Set, weighted set or histogram, if the cells are written as one of them.
[[nodiscard]] std::optional<ColumnType> list_type(const DistinctCells& cells);

/// Whether the cells are answers to a question with tick boxes, joined by semicolons or commas. They are if their
/// parts also come alone or in other positions, which those of "Paris, France" and "Yes, often" do not.
[[nodiscard]] bool holds_multiple_choices(const DistinctCells& cells);

/// If no cell has braces or bars, members are parted by semicolons, or else by commas. A cell that is one of the
/// `known` members is never split.
[[nodiscard]] Column read_sets(const DistinctCells& cells, const std::vector<std::string>& known = {});

/// Weighted sets or histograms. Weights must sum to about 1 or 100, unless they may be counts.
[[nodiscard]] Column read_weighted(const DistinctCells& cells, ColumnType type, bool may_be_counts);

// For readers of formats that give the parts of a cell separately. Each returns a complaint, or nothing.

/// Sorts by level, joins repeats, drops zeros, and rescales to sum 1.
[[nodiscard]] std::string_view normalise(std::vector<Share>& shares);

/// Sorts by bounds and rescales to sum 1.
[[nodiscard]] std::string_view normalise(std::vector<Bin>& bins);

}  // namespace coterie
