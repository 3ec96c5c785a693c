#include "coterie/io/read_table.h"

#include "coterie/data/cells/words.h"
#include "coterie/io/account.h"
#include "coterie/io/decimal_points.h"
#include "coterie/io/features.h"
#include "coterie/io/headings.h"
#include "coterie/io/identifiers.h"
#include "coterie/io/matrices.h"
#include "coterie/io/schema_file.h"

namespace coterie::io {
namespace {

Schema gather_schema(const ReadOptions& options) {
  Schema schema;
  if (!options.schema.empty()) with_file(options.schema, [&](std::istream& in) { schema = read_schema(in); });
  for (auto& declaration : parse_types(options.types)) schema.types.push_back(std::move(declaration));
  return schema;
}

/// Calling a pair of bounds an interval changes nothing; any other type parts them.
void declare_types(Source& source, const Selector& selector, const Declarations& types) {
  std::vector<bool> is_bound(source.fields.size());
  for (const BoundPair& pair : selector.pairs()) is_bound[pair.lower] = is_bound[pair.upper] = true;
  for (const auto& [columns, type] : types) {
    for (const Index j : selector.list("--types", columns)) {
      if (type.type != ColumnType::interval || !is_bound[j]) source.fields[j].declared = type;
    }
  }
}

/// The fields that name the objects. One that the user wants for something else does not, unless it holds text.
std::vector<Index> choose_identifiers(const Source& source, const ReadOptions& options, const Declarations& types) {
  const Selector selector(source);
  const bool is_named = !options.id.empty() && (options.id != "none" || !selector.by_name(options.id).empty());
  if (is_named) {
    std::vector<Index> fields{selector.one("--id", options.id)};
    for (const Index j : find_identifiers(
             source, std::vector(source.fields.size(), options.like.empty() && options.columns.empty()), true)) {
      if (j != fields[0]) fields.push_back(j);
    }
    return fields;
  }
  std::vector<bool> eligible(source.fields.size(), options.id.empty() && options.like_id != "none");
  const auto claim = [&](const std::vector<Index>& fields) {
    for (const Index j : fields) eligible[j] = false;
  };
  for (const std::vector<Index>& fields : find_like(selector, options)) claim(fields);
  for (const BoundPair& pair : selector.pairs()) claim({pair.lower, pair.upper});
  claim(selector.matching(options.truth));
  claim(selector.matching(options.annotate));
  claim(selector.matching(options.ignore));
  for (const auto& [columns, type] : types) claim(selector.matching(columns));
  for (const Index j : selector.matching(options.columns)) {
    if (ColumnSample(source.fields[j].cells, 0, {}).words == 0) claim({j});
  }
  std::vector<Index> as_trained = selector.matching(options.like_id);
  if (as_trained.size() == 1 && eligible[as_trained[0]]) return as_trained;
  return find_identifiers(source, eligible, source.fields.size() > 1);
}

void settle_decimal_mark(Source& source, const Roles& roles, const ReadOptions& options) {
  if (source.decimal_is_known) return;
  std::vector<const TextColumn*> columns;
  for (std::size_t j = 0; j < source.fields.size(); ++j) {
    const std::optional<DeclaredType>& declared = source.fields[j].declared;
    const bool is_numeric =
        !declared || declared->type == ColumnType::numeric || declared->type == ColumnType::interval;
    if (roles.unused[j].empty() && is_numeric) columns.push_back(&source.fields[j].cells);
  }
  CellRules& rules = source.cell_rules;
  rules.decimal = options.decimal != 0 ? options.decimal : find_decimal_mark(columns, rules, source.has_semicolons);
  if (options.decimal == 0 && rules.decimal == ',') source.remarks.note("the decimal mark is a comma");
}

/// The columns that --append adds: cluster, confidence and, from `predict`, novel.
void leave_out_own_output(const Source& source, Roles& roles) {
  const auto is_called = [&](std::size_t j, std::string_view heading) {
    std::string_view name = j < source.fields.size() ? std::string_view(source.fields[j].name()) : "";
    while (!take_prefix(name, {"coterie_"}).empty()) {
    }
    return name == heading;
  };
  for (std::size_t j = 0; j < source.fields.size(); ++j) {
    if (!is_called(j, "cluster") || !is_called(j + 1, "confidence")) continue;
    for (std::size_t own = j; own < j + (is_called(j + 2, "novel") ? 3 : 2); ++own) {
      if (roles.unused[own].empty() && !roles.chosen[own])
        roles.unused[own] = "coterie's own output; --columns clusters them";
    }
  }
}

void leave_out_others(const Source& source, const Selector& selector, const ReadOptions& options, Roles& roles) {
  std::vector<bool> needed(source.fields.size());
  for (const std::vector<Index>& fields : find_like(selector, options)) {
    for (const Index j : fields) needed[j] = true;
  }
  for (std::size_t j = 0; j < needed.size(); ++j) {
    std::string& reason = roles.unused[j];
    if (needed[j]) {
      reason.clear();
    } else if (reason.empty() && !options.like.empty()) {
      reason = "not in the model";
    } else if (reason.empty() && !roles.chosen[j] && is_class_heading(source.fields[j].name())) {
      reason = "known classes; --truth scores against them, --columns clusters them";
    } else if (reason.empty() && !options.dissimilarities.empty()) {
      reason = "--dissimilarities take their place";
    }
  }
}

/// A rule or a taxonomy for a column that the file has but that is not clustered has nothing to do.
void apply_schema(const Schema& schema, const Source& source, const Selector& selector, Table& table) {
  const auto feature = [&](const std::string& name) -> Column* {
    if (selector.by_name(name).empty()) refuse("--schema: there is no column {}", in_quotes(name));
    const auto found =
        std::ranges::find(table.columns, lowercase(name), [](const Column& c) { return lowercase(c.name); });
    return found == table.columns.end() ? nullptr : &*found;
  };
  for (const auto& [name, branches] : schema.taxonomies) {
    if (Column* column = feature(name)) attach_taxonomy(*column, branches, table.remarks);
  }
  for (const auto* rules : {&source.rules, &schema.rules}) {
    for (Rule rule : *rules) {
      const Column* cause = feature(rule.premise.column);
      const Column* effect = feature(rule.conclusion.column);
      if (cause == nullptr || effect == nullptr) continue;
      rule.premise.column = cause->name;
      rule.conclusion.column = effect->name;
      add_rule(table, std::move(rule));
    }
  }
}

void warn_of_doubts(Reading& reading, const std::string& first_name, const ReadOptions& options) {
  Table& table = reading.table;
  if (table.columns.empty() || !options.like.empty()) return;
  const Column& first = table.columns.front();
  if (first.name == first_name && options.columns.empty() && options.id.empty() && table.columns.size() > 1 &&
      looks_like_codes(first)) {
    table.remarks.warn(
        format_text("column {0} is clustered, but its whole numbers all differ; if it is a code, pass --id {0}",
                    in_quotes(first.name)));
  }
  for (const Column& column : table.columns) {
    const std::string name = lowercase(column.name);
    const bool says_date =
        name == "date" || name.starts_with("date_") || name.ends_with("_date") || name.ends_with(" date");
    // A spreadsheet's day numbers have five digits, and 20200131 has more.
    if (!says_date || column.type != ColumnType::numeric || column.values[0] < 10'000 || !options.columns.empty()) {
      continue;
    }
    table.remarks.warn(format_text("column {0} is clustered as numbers; if they stand for dates, pass --ignore {0}",
                                   in_quotes(column.name)));
  }
  if (looks_like_dissimilarities(table)) {
    table.remarks.warn(
        "the table looks like a matrix of distances, but its columns are taken as features; to use it as distances, "
        "put --dissimilarities before its name");
  } else if (!options.transpose && looks_transposed(reading)) {
    table.remarks.warn(
        "the table looks transposed: its rows are clustered, and if the objects are in the columns, pass --transpose");
  }
}

Table read_with_matrices(const std::string& path, const ReadOptions& options, std::vector<TextColumn>* cells) {
  Reading reading;
  if (!path.empty() || options.dissimilarities.empty()) {
    with_file(path, [&](std::istream& in) {
      reading = examine(in, options, cells);
      summarise(reading);
      if (!reading.table.columns.empty() || !options.dissimilarities.empty()) return;
      refuse("no column is left to cluster; {}", join(reading.table.remarks.notes, "; "));
    });
  }
  Table& table = reading.table;
  try {
    add_dissimilarities(table, reading.rows, options);
  } catch (const InputError& error) {
    const std::vector<std::string>& files = options.dissimilarities;
    if (!path.empty() || files.size() < 2 || !std::string_view(error.what()).starts_with(files.back())) throw;
    refuse("{}; if {} is the FILE that describes the objects, put it before --dissimilarities", error.what(),
           files.back());
  }
  if (!path.empty()) return std::move(table);

  Source objects{.fields = {{.cells = table.ids.empty() ? row_numbers(table.rows()) : TextColumn("id", table.ids)}}};
  if (cells != nullptr) *cells = {objects.fields[0].cells};
  if (!options.metadata.empty()) {
    join_metadata(objects, objects.fields[0].cells, options);
  } else if (!options.truth.empty() || !options.annotate.empty()) {
    refuse("with --dissimilarities, --truth and --annotate need a FILE or --metadata to take their columns from");
  }
  describe_objects(objects, Roles(objects, Selector(objects), options, 1), table);
  table.remarks.add(objects.remarks);
  return std::move(table);
}

}  // namespace

Reading examine(std::istream& in, const ReadOptions& options, std::vector<TextColumn>* cells) {
  const Schema schema = gather_schema(options);
  Source source = read_source(in, options);
  Reading reading{.rows = source.rows()};
  const Index own_fields = std::ssize(source.fields);
  for (Index j = 0; j < own_fields && cells != nullptr; ++j) cells->push_back(source.fields[j].as_text());
  const std::vector<Index> identifiers = choose_identifiers(source, options, schema.types);
  if (!options.metadata.empty()) {
    join_metadata(source, identifiers.empty() ? row_numbers(reading.rows) : source.fields[identifiers[0]].as_text(),
                  options);
  }

  const Selector selector(source);
  declare_types(source, selector, schema.types);
  Roles roles(source, selector, options, own_fields);
  if (!identifiers.empty()) roles.id = identifiers[0];
  for (const Index j : identifiers) {
    if (j == roles.id || roles.unused[j].empty()) roles.unused[j] = j == roles.id ? "ID" : "another identifier";
  }
  leave_out_own_output(source, roles);
  leave_out_others(source, selector, options, roles);
  settle_decimal_mark(source, roles, options);
  for (Index j = 0; j < own_fields && cells != nullptr && source.cell_rules.decimal == ','; ++j) {
    const std::optional<DeclaredType>& declared = source.fields[j].declared;
    const bool holds_codes =
        std::ranges::count(identifiers, j) > 0 || (declared && declared->type == ColumnType::categorical);
    if (!holds_codes && !source.fields[j].typed) (*cells)[j] = with_decimal_points((*cells)[j]);
  }

  Table& table = reading.table;
  table.remarks = source.remarks;
  describe_objects(source, roles, table);
  if (options.like.empty()) {
    read_features(source, selector, roles, table);
    apply_schema(schema, source, selector, table);
  } else {
    read_features_like(source, selector, options, table);
  }
  for (std::size_t j = 0; j < source.fields.size(); ++j) {
    if (!roles.unused[j].empty()) reading.unused.push_back({source.fields[j].name(), roles.unused[j]});
  }
  warn_of_doubts(reading, source.fields[0].name(), options);
  return reading;
}

Table read_table(const std::string& path, const ReadOptions& options) {
  return read_with_matrices(path, options, nullptr);
}

Table read_table(const std::string& path, const ReadOptions& options, std::vector<TextColumn>& cells) {
  cells.clear();
  return read_with_matrices(path, options, &cells);
}

}  // namespace coterie::io
