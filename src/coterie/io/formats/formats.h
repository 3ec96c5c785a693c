#pragma once

#include "coterie/io/source.h"
#include "coterie/io/stream.h"

namespace coterie::io {

// Each format is read in the file of its name.

/// A size or an index that a file states. `what` names it in an error.
[[nodiscard]] Index read_count(std::string_view what, std::string_view digits);

/// A delimiter of 0 is found from the first lines; a space stands for any run of spaces and tabs.
[[nodiscard]] Sheet read_delimited(Text& text, char delimiter, Index first_line = 1, const SheetDrain& drain = {});

[[nodiscard]] Sheet read_workbook(Bytes& bytes, const ReadOptions& options);

[[nodiscard]] Source read_npy(Bytes& bytes, bool transpose);

[[nodiscard]] Source read_arff(Text& text);

[[nodiscard]] Source read_gct(Sheet sheet, const ReadOptions& options);

[[nodiscard]] Source read_geo(Sheet sheet, const ReadOptions& options);

/// SPSS's .sav and .zsav, and Stata's .dta. Both are in statistics_packages.cpp.
[[nodiscard]] bool is_spss_or_stata(std::string_view start);
[[nodiscard]] Source read_spss_or_stata(Bytes& bytes, const ReadOptions& options);

[[nodiscard]] bool is_rsda(const Sheet& sheet);
[[nodiscard]] Source read_rsda(const Sheet& sheet, const ReadOptions& options);

/// The encoding that an XML declaration names; empty for anything else.
[[nodiscard]] std::string declared_encoding(std::string_view start);
[[nodiscard]] Source read_sodas(Text& text);

}  // namespace coterie::io
