#include "coterie/io/features.h"

#include <map>

#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/words.h"
#include "coterie/parse/cells/levels.h"
#include "coterie/parse/cells/missing_codes.h"
#include "coterie/parse/code_columns.h"
#include "coterie/parse/conform.h"
#include "coterie/parse/interpret.h"
#include "coterie/parse/origin.h"

namespace coterie::io {
namespace {

/// Reads on all threads, and reports the first column that fails, whichever thread came to it first.
std::vector<ColumnReading> read_each(const Source& source, Index count,
                                     const std::function<ColumnReading(Index)>& read) {
  std::vector<ColumnReading> readings(count);
  std::vector<std::optional<Diagnostic>> errors(count);
  parallel_for(count, [&](Index j) {
    try {
      readings[j] = read(j);
    } catch (const InputError& error) {
      errors[j] = error.diagnostic();
    }
  });
  std::erase(errors, std::nullopt);
  if (errors.empty()) return readings;
  Diagnostic& first = *errors.front();
  if (errors.size() > 5 && 2 * std::ssize(errors) > count) {
    first.message += message(
        ". {} more columns fail too; {}", errors.size() - 1,
        source.is_transposed
            ? message("if that object is a column that describes the variables, pass its name to {}", option("ignore"))
            : message("if the objects are in the columns, pass {}", option("transpose")));
  }
  throw InputError(first.code, first.message);
}

/// Keeps a few remarks of each code, even if thousands of columns have one.
void add_remarks(const std::vector<ColumnReading>& readings, Remarks& remarks) {
  constexpr Index kShown = 4;
  std::map<std::pair<std::string, Severity>, Index> counts;
  for (const ColumnReading& reading : readings) {
    for (const Diagnostic& remark : reading.remarks.diagnostics) {
      if (++counts[{remark.code, remark.severity}] <= kShown) remarks.record(remark);
    }
  }
  for (const auto& [kind, count] : counts) {
    if (count <= kShown) continue;
    remarks.record({kind.first, kind.second, message("and {} more like that, about other columns", count - kShown)});
  }
}

ColumnReading read_field(Field& field, const CellRules& rules, std::optional<OriginTracer>& tracer) {
  ColumnReading reading;
  if (field.declared) {
    reading.is_declared = true;
    reading.column = read_column(field.as_text(), *field.declared, rules, reading.remarks);
  } else if (field.typed) {
    reading.column = without_codes(std::move(*field.typed), rules.missing);
  } else {
    reading = infer_column(field.as_text(), rules);
  }
  if (reading.column && !field.typed) tracer.emplace(field.cells, *reading.column);
  field.cells = TextColumn(field.name());
  Index row = 0;
  while (reading.column && row < reading.column->size() && reading.column->is_missing(row)) ++row;
  if (reading.column && row == reading.column->size()) return {.why_not = "empty"};
  return reading;
}

/// A table's only column is kept, whatever it looks like.
void leave_out_counters(std::span<ColumnReading> readings, bool first_is_wanted, Roles& roles, Remarks& remarks) {
  Index features = std::ranges::count_if(readings, [](const ColumnReading& one) { return one.column.has_value(); });
  for (Index j = first_is_wanted ? 1 : 0; j < std::ssize(readings) && features > 1; ++j) {
    ColumnReading& reading = readings[j];
    if (!reading.column || reading.is_chosen || reading.is_declared || !numbers_the_objects(*reading.column, j == 0)) {
      continue;
    }
    warn_of_repeated_ids(*reading.column, remarks);
    roles.leave_out(j, message("numbers the objects; {} clusters it", option("columns")));
    reading.column.reset();
    --features;
  }
}

/// Whether a field is matched to a training column by the codes of a labelled variable.
bool has_codes(const Field& field, const Column& like) {
  return field.typed && !(field.typed->notation.level_codes.empty() && like.notation.level_codes.empty());
}

/// The clusters would be found without values that the user sees in the spreadsheet.
void reject_uncalculated(const Source& source, const Roles& roles) {
  for (std::size_t j = 0; j < source.fields.size() && !source.uncalculated.empty(); ++j) {
    const Field& field = source.fields[j];
    if (roles.unused[j] || (!source.is_transposed && std::ranges::count(source.uncalculated, field.number - 1) == 0))
      continue;
    throw InputError(
        "uncalculated_formulas",
        message("the formulas of {} were never calculated; open the workbook, recalculate it and save it, "
                "or go on without their values by {}",
                source.is_transposed ? "some columns" : "column " + in_quotes(field.name()), option("as_is")));
  }
}

bool is_one_word(const Column& column) {
  return column.type == ColumnType::categorical && column.levels.size() == 1 && column.size() > 2;
}

}  // namespace

void read_features(Source& source, const Selector& selector, const ReadOptions& options, Roles& roles, Table& table) {
  if (!options.as_is) reject_uncalculated(source, roles);
  std::vector<std::optional<OriginTracer>> tracers(source.fields.size());
  std::vector<ColumnReading> readings = read_each(source, std::ssize(source.fields), [&](Index j) {
    return !roles.unused[j] ? read_field(source.fields[j], source.cell_rules, tracers[j]) : ColumnReading{};
  });
  add_remarks(readings, table.remarks);
  std::vector<BoundPair> pairs = selector.pairs();
  std::erase_if(pairs, [&](const BoundPair& pair) {
    return source.fields[pair.lower].declared || source.fields[pair.upper].declared;
  });
  for (std::size_t j = 0; j < readings.size(); ++j) readings[j].is_chosen = roles.chosen[j];
  if (!source.is_transposed) leave_out_counters(readings, options.id == "none", roles, table.remarks);
  readings[0].is_chosen = readings[0].is_chosen || options.id == "none";
  interpret(readings, {.as_is = options.as_is, .has_headings = !source.is_transposed, .missing = options.missing},
            table.remarks);
  for (std::size_t j = 0; j < readings.size(); ++j) {
    if (!readings[j].column) continue;
    if (tracers[j]) tracers[j]->describe(*readings[j].column);
    if (!source.fields[j].heading.empty()) readings[j].column->origin.headings = {source.fields[j].heading};
  }
  join_bound_pairs(readings, pairs, source.cell_rules);
  for (Index j = 0; j < std::ssize(readings); ++j) {
    if (readings[j].column && !readings[j].is_declared && !source.fields[j].typed && is_one_word(*readings[j].column)) {
      readings[j] = {.why_not = "always the same word"};
    }
    if (roles.chosen[j] && !roles.unused[j] && !readings[j].why_not.empty()) {
      table.remarks.warn("chosen_columns_left_out", message("some of {} are left out as {}; {} can keep them",
                                                            option("columns"), readings[j].why_not, option("types")));
    }
    if (!readings[j].why_not.empty()) roles.leave_out(j, readings[j].why_not);
    if (readings[j].column) table.columns.push_back(std::move(*readings[j].column));
  }
}

std::vector<std::vector<Index>> find_like(const Selector& selector, const ReadOptions& options) {
  std::vector<std::vector<Index>> fields;
  std::vector<std::string> absent;
  for (const Column& column : options.like) {
    const Index count = std::ssize(fields.emplace_back(selector.by_name(column.name)));
    if (count == 1 || (count == 2 && column.type == ColumnType::interval)) continue;
    absent.push_back(in_quotes(column.name));
    fields.back().clear();
  }
  const bool has_some = absent.size() < options.like.size();
  const bool lacks_covariate = std::ranges::any_of(options.like_covariates, [&](const std::string& name) {
    return std::ranges::count(absent, in_quotes(name)) > 0;
  });
  if (!absent.empty() && !(options.partial && has_some)) {
    throw InputError(
        "absent_columns",
        message("it lacks {} that the model needs: {}{}", count_of(std::ssize(absent), "column"), first_few(absent),
                has_some ? message("; {}{} goes on with the others",
                                   lacks_covariate
                                       ? message("{} supplies what the model adjusts for, and ", option("metadata"))
                                       : Message(),
                                   option("partial"))
                : options.like_transposed && !options.transpose
                    ? message("; the training table had its objects in the columns, and if this one does too, pass {}",
                              option("transpose"))
                    : Message()));
  }
  return fields;
}

void read_features_like(Source& source, const Selector& selector, const ReadOptions& options, Table& table) {
  const std::vector<Column>& like = options.like;
  const std::vector<std::vector<Index>> fields = find_like(selector, options);
  const CellRules& rules = source.cell_rules;
  for (std::size_t j = 0; j < like.size(); ++j) {
    for (const Index at : fields[j]) {
      const std::optional<Column>& typed = source.fields[at].typed;
      if (has_codes(source.fields[at], like[j])) continue;
      if (typed && (typed->type != like[j].type || !rules.missing.empty())) source.fields[at].as_text();
    }
  }
  std::vector<ColumnReading> readings = read_each(source, std::ssize(like), [&](Index j) {
    ColumnReading reading;
    if (fields[j].empty()) return reading;
    const Field& first = source.fields[fields[j][0]];
    if (fields[j].size() == 2) {
      const Column lower = read_column(first.cells, {}, rules, reading.remarks);
      reading.column =
          join_bounds("", lower, read_column(source.fields[fields[j][1]].cells, {}, rules, reading.remarks), rules);
    } else if (has_codes(first, like[j])) {
      reading.column = conform_column(without_codes(*first.typed, rules.missing), like[j], reading.remarks);
    } else if (first.cells.size() == 0) {
      reading.column = with_levels_of(like[j], *first.typed, reading.remarks);
    } else {
      reading.column = read_column_like(like[j], first.cells, rules, reading.remarks);
    }
    reading.column->name = like[j].name;
    return reading;
  });
  add_remarks(readings, table.remarks);
  for (ColumnReading& reading : readings) {
    if (reading.column) table.columns.push_back(std::move(*reading.column));
  }
}

}  // namespace coterie::io
