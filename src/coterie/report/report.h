#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "coterie/data/table.h"
#include "coterie/search/search.h"

namespace coterie {

struct Figure {
  std::string name;  ///< Fit for a file: "consensus", "map".
  std::string svg;   ///< A whole SVG document.
};

struct Report {
  std::string html;  ///< One page that needs no script and no network.
  std::vector<Figure> figures;
};

struct ReportOptions {
  std::string title;               ///< If empty, the page's title says how many clusters there are.
  std::vector<std::string> names;  ///< One for each cluster, in their order, or none.

  bool operator==(const ReportOptions&) const = default;
};

/// The answer in plain words, its figures and tables, and a methods paragraph. Figures show a sample of a large
/// table, so the page stays under 5 MB.
///
/// `table` is the one that was clustered. After `combine` it has no features, and may be empty. `command`, if
/// given, is shown as the way to repeat the run.
[[nodiscard]] Report report(const Result& result, const Table& table, std::string_view command = {},
                            const ReportOptions& options = {});
[[nodiscard]] Report report(const SearchResult& search, const Table& table, std::string_view command = {},
                            const ReportOptions& options = {});

}  // namespace coterie
