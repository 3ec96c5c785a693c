#pragma once

#include <cstdint>

#include "coterie/io/source.h"

namespace coterie::io {

enum class Join : std::uint8_t { by_id, by_position };

/// Appends the columns of `options.metadata` to the source, as annotations. Rows are matched by whichever column holds
/// most of the IDs. Objects without IDs (a null pointer) are matched by their row numbers or, if no column holds those
/// and both tables have equally many rows, by position. A sheet without the IDs is joined through a column that
/// it shares with another sheet, as cBioPortal's patients are through its samples.
Join join_metadata(Source& source, const TextColumn* ids, const ReadOptions& options);

}  // namespace coterie::io
