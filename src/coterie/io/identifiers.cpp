#include "coterie/io/identifiers.h"

#include <cmath>
#include <map>
#include <unordered_set>

#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/io/column_sample.h"
#include "coterie/parse/cells/numbers.h"
#include "coterie/parse/headings.h"

namespace coterie::io {
namespace {

constexpr Index kRowsToCompare = 10'000;
constexpr Index kMinCounterRows = 3;

/// A name may come twice in a list of names.
bool is_nearly_unique(const TextColumn& cells) {
  const Index rows = std::min(cells.size(), kRowsToCompare);
  std::unordered_set<std::string_view> seen;
  for (Index row = 0; row < rows; ++row) seen.insert(cells[row]);
  return 10 * std::ssize(seen) >= 9 * rows;
}

bool is_counter(const TextColumn& cells) { return cells.size() >= kMinCounterRows && counts_rows(cells); }

/// How well a field names the objects, from 1 down; 0 if it does not.
int rank_as_identifier(const Field& field, bool is_first, bool may_guess) {
  const TextColumn& cells = field.cells;
  const std::string heading = lowercase(field.name());
  if (cells.is_blank() || field.is_annotation) return 0;
  if (field.holds_row_names || heading == "unnamed: 0") return is_counter(cells) ? 6 : 2;
  if (heading == "id") return 1;
  if (!field.why_left_out.empty()) return 0;
  const bool is_usual = may_be_id_heading(field.name());
  if (!is_first && !is_usual && !is_id_heading(heading)) {
    return is_one_of(heading, {"index", "row", "no", "no.", "nr", "#", "obs"}) && is_counter(cells) ? 6 : 0;
  }
  const ColumnSample sample(cells, 0, {});
  if (is_id_heading(heading)) return is_first ? 3 : 4;
  if (2 * sample.fractions > sample.values + sample.words) return 0;
  if (is_usual && (is_nearly_unique(cells) || (is_first && heading.ends_with("id")))) return is_first ? 3 : 4;
  if (!is_first || !may_guess) return 0;
  if (sample.words > sample.values && is_nearly_unique(cells)) return 5;
  return is_counter(cells) ? 6 : 0;
}

}  // namespace

bool counts_from(const TextColumn& cells, Index first) {
  for (Index row = 0; row < cells.size(); ++row) {
    if (cells[row] != std::to_string(first + row)) return false;
  }
  return true;
}

TextColumn row_numbers(Index rows) {
  TextColumn numbers("id");
  for (Index row = 1; row <= rows; ++row) numbers.push_back(std::to_string(row));
  return numbers;
}

std::string examples_of(const TextColumn& ids) {
  constexpr Index kShown = 3;
  std::vector<std::string> examples;
  for (Index row = 0; row < std::min(ids.size(), kShown); ++row) examples.push_back(in_quotes(ids[row]));
  return join(examples) + (ids.size() > kShown ? ", ..." : "");
}

bool counts_rows(const TextColumn& cells) { return counts_from(cells, 0) || counts_from(cells, 1); }

std::vector<Index> find_identifiers(const Source& source, const std::vector<bool>& eligible, bool may_guess) {
  std::multimap<int, Index> ranked;
  for (Index j = 0; j < std::ssize(source.fields); ++j) {
    const int rank = eligible[j] ? rank_as_identifier(source.fields[j], j == 0, may_guess) : 0;
    if (rank == 0) continue;
    const ColumnSample sample(source.fields[j].cells, 0, {});
    // Further right, "ID" above fractions is a measurement, such as an inner diameter; and a gene may be called so.
    const bool is_measured = sample.fractions > 0 || (source.is_transposed && sample.words == 0);
    if (j == 0 || !is_measured) ranked.emplace(rank, j);
  }
  std::vector<Index> fields;
  for (const auto& [rank, field] : ranked) fields.push_back(field);
  return fields;
}

std::unordered_map<std::string_view, Index> rows_by_id(const TextColumn& ids) {
  std::unordered_map<std::string_view, Index> rows;
  rows.reserve(ids.size());
  for (Index row = 0; row < ids.size(); ++row) {
    if (ids[row].empty() || rows.try_emplace(ids[row], row).second) continue;
    throw InputError("repeated_id", message("the ID {} comes twice, and a join needs each once", in_quotes(ids[row])));
  }
  return rows;
}

}  // namespace coterie::io
