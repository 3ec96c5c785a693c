#include "coterie/io/within.h"

#include <algorithm>
#include <unordered_map>

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/base/prose.h"
#include "coterie/base/words.h"
#include "coterie/io/read_table.h"
#include "coterie/io/source.h"

namespace coterie::io {

Within Within::parse(const std::string& text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string::npos || colon == 0 || colon + 1 == text.size()) {
    throw InputError("invalid_value",
                     message("{} needs a file and a cluster, as in clusters.csv:2, not '{}'", option("within"), text));
  }
  return {text.substr(0, colon), split(text.substr(colon + 1))};
}

std::vector<Index> Within::rows_of(const Table& table, Remarks& remarks) const {
  Reading earlier;
  with_file(path, [&](std::istream& in) { earlier = examine(in, {.further_annotations = {{"within", "cluster"}}}); });
  const Column& labels = earlier.table.annotations.back();
  if (earlier.table.ids.empty() && table.ids.empty() && earlier.rows != table.rows()) {
    throw InputError("length_mismatch", message("{} has {} and the table has {}, and there are no IDs to join by", path,
                                                count_of(earlier.rows, "row"), table.rows()));
  }
  std::unordered_map<std::string, std::string> cluster_of;
  for (Index i = 0; i < earlier.rows; ++i) {
    if (!cluster_of.emplace(earlier.table.id(i), labels.cell(i)).second)
      throw InputError("repeated_id", message("{} has the ID {} twice", path, in_quotes(earlier.table.id(i))));
  }
  for (const std::string& cluster : clusters) {
    if (std::ranges::none_of(cluster_of, [&](const auto& entry) { return entry.second == cluster; }))
      throw InputError("no_such_cluster", message("{} has no cluster {}", path, in_quotes(cluster)));
  }
  std::vector<Index> rows;
  std::vector<std::string> unknown;
  for (Index i = 0; i < table.rows(); ++i) {
    const auto found = cluster_of.find(table.id(i));
    if (found == cluster_of.end()) {
      unknown.push_back(in_quotes(table.id(i)));
    } else if (std::ranges::count(clusters, found->second) > 0) {
      rows.push_back(i);
    }
  }
  const std::string chosen = format_text("cluster{} {} of {}", clusters.size() == 1 ? "" : "s", listed(clusters), path);
  if (rows.empty()) {
    throw InputError("no_shared_ids", message("no object of the table is in {}; the table has IDs such as {}, and that "
                                              "file such as {}",
                                              chosen, in_quotes(table.id(0)), in_quotes(earlier.table.id(0))));
  }
  if (!unknown.empty()) {
    remarks.warn("ids_not_in_clusters", message("{} has no row for {}, which were left out: {}", path,
                                                count_of(std::ssize(unknown), "object"), first_few(unknown)));
  }
  remarks.note("within", message("Took the {} of {} objects that are in {}.", rows.size(), table.rows(), chosen));
  return rows;
}

}  // namespace coterie::io
