#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/data/table.h"
#include "coterie/search/search.h"

namespace coterie {

/// One figure of a report.
struct Figure {
  std::string name;  ///< A name for its file, such as "consensus" or "map".
  std::string svg;   ///< A whole SVG document.
};

/// What `report` returns.
struct Report {
  std::string html;             ///< One page that needs no script and no network.
  std::vector<Figure> figures;  ///< The page's figures again, each on its own.
};

/// What a report shows. The clusters get their names from `name_clusters`.
struct ReportOptions {
  std::string title;  ///< If empty, the page's title says how many clusters there are.

  /// Show individuals: their IDs, the typical and the doubtful ones, rare categories, and remarks that quote them.
  bool with_rows = false;

  /// How advice names an option, as in `Wording`. If empty, it names the command line's flags.
  std::function<std::string(const OptionRef&)> spelling;

  Index first_number = 1;  ///< The number that the page gives the first cluster.
};

/// The answer in plain words, its figures and tables, and a methods paragraph. Figures show a sample of a large
/// table, so the page stays under 5 MB.
///
/// `table` is the one that was clustered. After `combine` it has no features, and may be empty. `command`, if
/// given, is shown as it is, as the way to repeat the run.
[[nodiscard]] Report report(const Result& result, const Table& table, std::string_view command = {},
                            const ReportOptions& options = {});

/// The same for the final clustering of a search, with a section on the search.
[[nodiscard]] Report report(const SearchResult& search, const Table& table, std::string_view command = {},
                            const ReportOptions& options = {});

}  // namespace coterie
