#include "coterie/io/roles.h"

#include <unordered_set>

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/data/cells/missing_codes.h"
#include "coterie/data/cells/words.h"
#include "coterie/io/identifiers.h"

namespace coterie::io {
namespace {

/// Without --annotate, a report shows this many of the columns that came as annotations.
constexpr Index kDefaultAnnotations = 8;

/// An annotation is only shown, so that what fits no type is shown as categories, unless nobody asked for it.
std::optional<Column> read_annotation(Field& field, const CellRules& rules, Remarks& remarks) {
  if (field.declared) return read_column(field.as_text(), *field.declared, rules, remarks);
  if (field.typed) return as_annotation(without_codes(*field.typed, rules.missing));
  try {
    if (auto column = infer_column(field.cells, rules).column) return as_annotation(std::move(*column));
  } catch (const InputError& error) {
    if (!field.is_annotation)
      remarks.note("annotation_as_categories",
                   message("annotation {} is shown as categories", in_quotes(field.name())));
  }
  if (field.is_annotation) return std::nullopt;
  return read_column(field.cells, {ColumnType::categorical}, rules, remarks);
}

/// Whether a field has one value throughout, as most of what GEO says about its samples has.
bool is_constant(const Field& field) {
  for (Index row = 1; row < field.cells.size(); ++row) {
    if (field.cells[row] != field.cells[0]) return false;
  }
  return !field.typed && field.size() > 1;
}

/// "; it has 'x', which the table lacks", for the keys that are not among the `matched` rows.
std::string describe_unmatched(const TextColumn& keys, const std::vector<Index>& matched) {
  const std::unordered_set<Index> used(matched.begin(), matched.end());
  TextColumn others;
  for (Index row = 0; row < keys.size(); ++row) {
    if (!used.contains(row) && !keys[row].empty()) others.push_back(keys[row]);
  }
  return others.size() == 0 ? "" : format_text("; it has {}, which the table lacks", examples_of(others));
}

Index best_key(Source& metadata, const TextColumn& ids) {
  std::unordered_set<std::string_view> wanted;
  for (Index row = 0; row < ids.size(); ++row) wanted.insert(ids[row]);
  wanted.erase("");
  const std::vector<Index> named = find_identifiers(metadata, std::vector(metadata.fields.size(), true), true);
  Index best = 0;
  std::size_t most = 0;
  for (Index j = 0; j < std::ssize(metadata.fields); ++j) {
    // Small whole numbers, such as ages, would match row numbers by chance.
    if (counts_from(ids, 1) && std::ranges::find(named, j) == named.end()) continue;
    const TextColumn& cells = metadata.fields[j].as_text();
    std::unordered_set<std::string_view> found;
    for (Index row = 0; row < cells.size(); ++row) {
      if (wanted.contains(cells[row])) found.insert(cells[row]);
    }
    if (found.size() <= most) continue;
    best = j;
    most = found.size();
  }
  if (most == 0) {
    const TextColumn& likely = metadata.fields[named.empty() ? 0 : named[0]].as_text();
    throw InputError("no_shared_ids",
                     message("none of its columns holds the table's IDs, such as {}; its column {} has {}",
                             examples_of(ids), in_quotes(likely.name), examples_of(likely)));
  }
  return best;
}

}  // namespace

Roles::Roles(const Source& source, const Selector& selector, const ReadOptions& options, Index own_fields)
    : annotations(selector.list("annotate", options.annotate)),
      chosen(source.fields.size()),
      unused(source.fields.size()) {
  for (const Index j : selector.list("columns", options.columns)) chosen[j] = true;
  if (!options.truth.empty()) truth = selector.one("truth", options.truth);
  if (!options.weights.empty()) weights = selector.one("weights", options.weights);
  keys = selector.list("by", options.by);
  for (Index j = 0; j < std::ssize(unused); ++j) {
    if (!options.columns.empty() && !chosen[j]) leave_out(j, message("not in {}", option("columns")));
    const Field& field = source.fields[j];
    if (!chosen[j] && !field.why_left_out.empty()) leave_out(j, field.why_left_out);
    if (!chosen[j] && field.holds_weights) leave_out(j, "the weights of the objects");
    if (!field.is_annotation) continue;
    if (!chosen[j] || j >= own_fields) assign(j, Role::annotation);
    if (options.annotate.empty() && j != truth && j != weights && std::ranges::count(keys, j) == 0 &&
        std::ssize(annotations) < kDefaultAnnotations && !is_constant(field)) {
      annotations.push_back(j);
    }
  }
  for (const auto& [name, columns] : options.further_annotations) {
    for (const Index j : selector.list(name, columns)) {
      if (std::ranges::count(annotations, j) == 0) annotations.push_back(j);
      chosen[j] = false;
    }
  }
  for (const Index j : selector.list("ignore", options.ignore)) leave_out(j, message("in {}", option("ignore")));
  for (const Index j : annotations) {
    if (!chosen[j]) assign(j, Role::annotation);
  }
  if (weights) assign(*weights, Role::weights);
  for (const Index j : keys) assign(j, Role::key);
  if (!truth) return;
  for (const std::string& word : split(options.columns)) {
    if (word != source.fields[*truth].name()) continue;
    throw InputError("conflicting_options",
                     message("{} cannot be both the truth and one of {}", in_quotes(word), option("columns")));
  }
  assign(*truth, Role::truth);
}

bool is_class_heading(const std::string& heading) { return is_one_of(lowercase(heading), {"class", "label"}); }

TextColumn row_numbers(Index rows) {
  TextColumn numbers("id");
  for (Index row = 1; row <= rows; ++row) numbers.push_back(std::to_string(row));
  return numbers;
}

void join_metadata(Source& source, const TextColumn& ids, const ReadOptions& options) {
  std::vector<Field> joined;
  with_file(options.metadata, [&](std::istream& in) {
    Source metadata = read_source(in, {.missing = options.missing, .encoding = options.encoding});
    const Index key = best_key(metadata, ids);
    const TextColumn& keys = metadata.fields[key].cells;
    // pandas counts rows from 0, and R and coterie from 1.
    const bool by_position = keys.size() == ids.size() && counts_rows(keys) && counts_rows(ids);
    const auto rows_of = rows_by_id(by_position ? ids : keys);
    std::vector<Index> rows;
    std::vector<std::string> absent;
    for (Index row = 0; row < ids.size(); ++row) {
      const auto found = rows_of.find(ids[row]);
      rows.push_back(found == rows_of.end() ? -1 : found->second);
      if (found == rows_of.end()) absent.emplace_back(ids[row]);
    }
    if (!absent.empty()) {
      source.remarks.warn("ids_not_in_metadata", message("{} has no row for {}: {}{}", options.metadata,
                                                         count_of(std::ssize(absent), "object"), first_few(absent),
                                                         describe_unmatched(keys, rows)));
    }
    source.remarks.note("metadata_joined", message("joined {} by its column {}", options.metadata,
                                                   in_quotes(metadata.fields[key].name())));
    for (Index j = 0; j < std::ssize(metadata.fields); ++j) {
      if (j != key)
        joined.push_back({.cells = metadata.fields[j].as_text().select(rows),
                          .is_annotation = true,
                          .label = metadata.fields[j].label});
    }
  });
  for (Field& field : joined) {
    field.number = source.fields.back().number + 1;
    source.fields.push_back(std::move(field));
  }
}

void describe_objects(Source& source, const Roles& roles, Table& table) {
  if (roles.id && !counts_from(source.fields[*roles.id].as_text(), 1)) {
    table.ids = source.fields[*roles.id].cells.strings();
  }
  if (roles.truth) {
    Field& field = source.fields[*roles.truth];
    table.truth = read_column(field.as_text(), {ColumnType::categorical}, source.cell_rules, table.remarks);
    if (table.truth->levels.empty())
      throw InputError("empty_truth", message("{}: column {} is empty", option("truth"), in_quotes(field.name())));
    warn_of_lookalikes(*table.truth, table.remarks);
  }
  if (roles.weights) {
    const TextColumn& cells = source.fields[*roles.weights].as_text();
    const Column weights = read_column(cells, {ColumnType::numeric}, source.cell_rules, table.remarks);
    for (Index row = 0; row < weights.size(); ++row) table.weights.push_back(weights.values[row]);
    table.weights_name = weights.name;
  }
  for (const Index j : roles.annotations) {
    if (auto column = read_annotation(source.fields[j], source.cell_rules, table.remarks)) {
      table.annotations.push_back(std::move(*column));
    }
  }
}

}  // namespace coterie::io
