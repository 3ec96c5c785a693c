#pragma once

// The conventions of programs whose exports are ordinary delimited text or workbooks.

#include <optional>

#include "coterie/io/source.h"
#include "coterie/io/table_start.h"

namespace coterie::io {

/// Where the table starts, if the sheet has the headers of Qualtrics: names, questions, and perhaps a row of JSON.
[[nodiscard]] std::optional<Start> find_qualtrics_start(const Sheet& sheet);

/// Leaves out what Qualtrics records about a response, such as its duration and location, and skips previews.
void apply_qualtrics_conventions(Source& source, bool as_is);

/// Where the table starts, if the sheet is a clinical file of cBioPortal: rows that start with #, then the header.
[[nodiscard]] std::optional<Start> find_cbioportal_start(const Sheet& sheet);

/// Empties the cells in which cBioPortal's sheets say that a value is missing, such as "[Not Available]".
void clear_cbioportal_missing(Source& source);

/// The first column that the command in featureCounts' first line names as an input, or 0 if it does not name them.
[[nodiscard]] Index first_featurecounts_sample(const Source& source, std::string command);

/// Whether the columns are those that featureCounts writes: six that describe a gene, then the samples.
[[nodiscard]] bool is_featurecounts(const Source& source);

}  // namespace coterie::io
