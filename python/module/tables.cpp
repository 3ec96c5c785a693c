// Columns from NumPy's memory and Python's objects, and tables from columns.

#include "tables.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "coterie/base/partition.h"
#include "coterie/base/random.h"
#include "coterie/base/text.h"
#include "coterie/data/bound_pairs.h"
#include "coterie/data/cells/levels.h"
#include "coterie/data/cells/symbolic.h"
#include "coterie/data/generators.h"
#include "coterie/data/read_column.h"
#include "coterie/data/square.h"
#include "module.h"

namespace coterie::python {
namespace {

using Names = std::vector<std::string>;
using NamedShares = std::vector<std::pair<std::string, double>>;

/// Of float32 or float64, with any strides.
using Floats = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;

/// Messages count rows from 0, as Python does.
const CellRules kRules{.place = [](Index row) { return format_text("row {}", row); }};

/// The columns look into the array, and keep it alive.
std::vector<Column> numeric_columns(const Names& names, const Floats& array) {
  const bool is_double = array.dtype() == nb::dtype<double>();
  if (names.size() != array.shape(1) || (!is_double && array.dtype() != nb::dtype<float>())) {
    throw nb::type_error("expected an array of floats with a name for each column");
  }
  const auto owner = std::make_shared<const Floats>(array);
  const auto borrow = [&](const auto* first, Index j) {
    return Numbers(first + (j * array.stride(1)), static_cast<Index>(array.shape(0)), array.stride(0), owner);
  };
  std::vector<Column> columns(names.size());
  for (Index j = 0; j < std::ssize(names); ++j) {
    columns[j].name = names[j];
    columns[j].values = is_double ? borrow(static_cast<const double*>(array.data()), j)
                                  : borrow(static_cast<const float*>(array.data()), j);
  }
  return columns;
}

Column coded_column(std::string name, const Lent<Label>& codes, Names levels, bool ordered) {
  std::vector<double> values(codes.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = codes(i) < 0 ? std::nan("") : codes(i);
  return {.name = std::move(name),
          .type = ordered ? ColumnType::ordinal : ColumnType::categorical,
          .values = std::move(values),
          .levels = std::move(levels)};
}

Column set_column(std::string name, const std::vector<NamedShares>& cells, bool weighted) {
  Column column{.name = std::move(name), .type = weighted ? ColumnType::weighted_set : ColumnType::set};
  Levels levels;
  for (const NamedShares& cell : cells) {
    std::vector<Share>& shares = column.sets.emplace_back();
    for (const auto& [level, weight] : cell) shares.push_back({levels.add(level), weight});
    if (const std::string_view complaint = shares.empty() ? "" : normalise(shares); !complaint.empty()) {
      refuse("{}: the cell {}", kRules.address(column.name, std::ssize(column.sets) - 1).text(), complaint);
    }
    for (Share& share : shares) share.weight = weighted ? share.weight : 1;
  }
  column.levels = levels.names();
  return column;
}

/// Two numeric columns such as x_min and x_max become one interval, if `wanted` accepts its name.
template <class Wanted>
void join_bound_pairs(std::vector<Column>& columns, Wanted wanted) {
  Names names(columns.size());
  std::ranges::transform(columns, names.begin(), &Column::name);
  std::vector<char> joined(columns.size());
  for (const auto& [name, lower, upper] : find_bound_pairs(names)) {
    if (columns[lower].type != ColumnType::numeric || columns[upper].type != ColumnType::numeric) continue;
    if (!wanted(name)) continue;
    columns[std::min(lower, upper)] = join_bounds(name, columns[lower], columns[upper], kRules);
    joined[std::max(lower, upper)] = 1;
  }
  std::erase_if(columns, [&](const Column& column) { return joined[&column - columns.data()] != 0; });
}

std::vector<Column> infer_columns(std::vector<Source> sources, Remarks& remarks) {
  std::vector<Column> columns;
  for (Source& source : sources) {
    const auto* cells = std::get_if<TextColumn>(&source);
    ColumnReading reading = cells ? infer_column(*cells, kRules) : ColumnReading{std::get<Column>(std::move(source))};
    remarks.add(reading.remarks);
    if (reading.column) {
      columns.push_back(std::move(*reading.column));
    } else {
      remarks.warn(format_text("column '{}' is left out as {}; give it a numeric or categorical dtype to use it",
                               cells->name, reading.why_not));
    }
  }
  join_bound_pairs(columns, [](const std::string&) { return true; });
  return columns;
}

Table table_of(std::vector<Source> sources) {
  Table table;
  table.columns = infer_columns(std::move(sources), table.remarks);
  return table;
}

void add_dissimilarities(Table& table, const std::string& name, const Lent<double, 2>& array) {
  const auto rows = static_cast<Index>(array.shape(0));
  if (rows != array.shape(1)) refuse("'{}' must be square, not {} by {}", name, rows, array.shape(1));
  Matrix<double> square(rows, rows, {array.data(), array.data() + array.size()});
  try {
    settle_square(square, [](Index i) { return format_text("object {}", i); });
  } catch (const InputError& error) {
    refuse("'{}': {}", name, error.what());
  }
  table.dissimilarities.push_back({name, std::make_shared<const Matrix<double>>(std::move(square))});
}

Array<double> array_of(const Numbers& numbers) {
  std::vector<double> values(numbers.size());
  for (Index i = 0; i < numbers.size(); ++i) values[i] = numbers[i];
  return to_numpy(std::move(values));
}

Names cells_of(const Column& column) {
  Names cells(column.size());
  for (Index i = 0; i < column.size(); ++i) cells[i] = column.cell(i);
  return cells;
}

std::vector<NamedShares> named_shares(const Column& column) {
  std::vector<NamedShares> cells(column.sets.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (const auto [level, weight] : column.sets[i]) cells[i].emplace_back(column.levels[level], weight);
  }
  return cells;
}

}  // namespace

Table table_like(const std::vector<Column>& like, std::vector<Source> sources) {
  std::unordered_map<std::string_view, const Column*> trained;
  for (const Column& column : like) trained.try_emplace(column.name, &column);
  Table table;
  for (Source& source : sources) {
    const auto found = trained.find(std::visit([](const auto& any) { return std::string_view(any.name); }, source));
    const auto* cells = std::get_if<TextColumn>(&source);
    if (found == trained.end()) {
      // It may yet be one bound of an interval.
      if (cells == nullptr) table.columns.push_back(std::get<Column>(std::move(source)));
    } else {
      table.columns.push_back(cells ? read_column_like(*found->second, *cells, kRules, table.remarks)
                                    : with_levels_of(*found->second, std::get<Column>(source), table.remarks));
    }
  }
  join_bound_pairs(table.columns, [&](const std::string& name) { return trained.contains(name); });
  return table;
}

void bind_tables(nb::module_& module) {
  nb::class_<TextColumn>(module, "Text").def(nb::init<std::string, Names>());

  nb::class_<Column>(module, "Column")
      .def_static("interval", [](const Column& lower,
                                 const Column& upper) { return join_bounds(lower.name, lower, upper, kRules); })
      .def_static("coded", coded_column, "name"_a, "codes"_a, "levels"_a, "ordered"_a)
      .def_static("sets", set_column)
      .def_ro("name", &Column::name)
      .def_ro("levels", &Column::levels)
      .def_prop_ro("type", [](const Column& column) { return name_of(column.type); })
      .def("values", [](const Column& column) { return array_of(column.values); })
      .def("upper", [](const Column& column) { return array_of(column.upper); })
      .def("shares", named_shares)
      .def("cells", cells_of);
  module.def("numeric_columns", numeric_columns);

  nb::class_<Table>(module, "Table")
      .def("__init__", [](Table* self, std::vector<Source> sources) { new (self) Table(table_of(std::move(sources))); })
      .def("add_dissimilarities", add_dissimilarities)
      .def("annotate",
           [](Table& table, std::vector<Source> sources) {
             table.annotations = infer_columns(std::move(sources), table.remarks);
           })
      .def_ro("columns", &Table::columns)
      .def_ro("remarks", &Table::remarks)
      .def_rw("ids", &Table::ids)
      .def_rw("truth", &Table::truth)
      .def_prop_ro("rows", &Table::rows);

  module.def(
      "generate",
      [](std::string_view name, std::optional<Index> rows, std::uint64_t seed, std::optional<int> features,
         std::optional<int> clusters,
         std::optional<double> spread) { return generate(name, {rows, seed, features, clusters, spread}); },
      "name"_a, "rows"_a.none(), "seed"_a, "features"_a.none(), "clusters"_a.none(), "spread"_a.none(), kWithoutGil);
  module.def("sample_rows", [](Index rows, Index count, std::uint64_t seed) {
    return to_numpy(Random(seed).branch("sample").sample(rows, count));
  });
}

}  // namespace coterie::python
