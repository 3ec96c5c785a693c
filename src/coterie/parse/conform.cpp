#include "coterie/parse/conform.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "coterie/base/named.h"
#include "coterie/data/column_types.h"
#include "coterie/data/table_checks.h"
#include "coterie/parse/bound_pairs.h"
#include "coterie/parse/cells/levels.h"
#include "coterie/parse/cells/missing_codes.h"
#include "coterie/parse/notation.h"

namespace coterie {
namespace {

Column cells_as_categories(const Column& column) {
  std::vector<std::string> cells(column.size());
  for (Index i = 0; i < column.size(); ++i) cells[i] = column.cell(i);
  Column categories = Column::categorical(column.name, cells);
  categories.not_applicable = column.not_applicable;
  return categories;
}

bool is_all_missing(const Column& column) {
  for (Index i = 0; i < column.size(); ++i) {
    if (!column.is_missing(i)) return false;
  }
  return true;
}

[[noreturn]] void reject_absent(const Column& wanted, const std::vector<Column>& like,
                                const std::vector<std::string>& given) {
  const std::unordered_set<std::string_view> names(given.begin(), given.end());
  const Index absent = std::ranges::count_if(like, [&](const Column& column) { return !names.contains(column.name); });
  if (absent > 1 && absent == std::ssize(like) && wanted.type != ColumnType::interval) {
    throw InputError("absent_columns", message("every column of the training table is absent, such as '{}'; if the "
                                               "objects are in the columns, use {}",
                                               wanted.name, option("transpose")));
  }
  throw InputError("absent_columns", message("the column '{}' of the training table is absent{}; {} goes on without {}",
                                             wanted.name, absent > 1 ? format_text(", with {} more", absent - 1) : "",
                                             option("partial"), absent > 1 ? "them" : "it"));
}

/// As scanpy renames a gene symbol that comes again: G6, G6-1, G6-2.
std::vector<std::string> made_unique(std::vector<std::string> names) {
  std::unordered_map<std::string, int> uses;
  for (std::string& name : names) {
    if (const int earlier = uses[name]++; earlier > 0) name += format_text("-{}", earlier);
  }
  return names;
}

std::shared_ptr<const SparseFeatures> conform_sparse(const std::shared_ptr<const SparseFeatures>& given,
                                                     const std::vector<Column>& like) {
  check_sparse(*given);
  const SparseRows& matrix = given->matrix;
  if (given->names.empty() && matrix.columns != std::ssize(like)) {
    throw InputError("length_mismatch", message("the matrix has {}, and the training table had {}",
                                                count_of(matrix.columns, "column"), like.size()));
  }
  // Without names, the columns are taken in their order.
  if (given->names.empty() || given->names == names_of(like)) return given;
  std::unordered_map<std::string_view, std::vector<Index>> unused;
  const std::vector<std::string> names = made_unique(given->names);
  for (Index j = matrix.columns - 1; j >= 0; --j) unused[names[j]].push_back(j);
  std::vector<Index> order;
  for (const std::string& name : made_unique(names_of(like))) {
    std::vector<Index>& found = unused[name];
    if (found.empty()) reject_absent(like[order.size()], like, given->names);
    order.push_back(found.back());
    found.pop_back();
  }
  return std::make_shared<const SparseFeatures>(
      SparseFeatures{matrix.transposed().select(order).transposed(), names_of(like)});
}

}  // namespace

Column conform_column(Column column, const Column& like, Remarks& remarks) {
  if (like.type == ColumnType::numeric) column = in_notation_of(like, std::move(column));
  if (column.type == like.type && column.levels == like.levels && !like.notation.blank_is_unticked) return column;
  if (has_levels(like.type)) {
    if (has_levels(column.type)) return with_levels_of(like, column, remarks);
    const bool holds_codes = column.type == ColumnType::numeric && !is_set(like.type);
    if (holds_codes || is_all_missing(column)) return with_levels_of(like, cells_as_categories(column), remarks);
  }
  Column result = like;
  result.not_applicable = column.not_applicable;
  if (like.type == ColumnType::interval && column.type == ColumnType::numeric) {
    result.values = result.upper = column.values;
  } else if (like.type == ColumnType::histogram && is_all_missing(column)) {
    result.histograms.resize(column.size());
  } else {
    throw InputError("column_type_differs",
                     message("'{}' was {} in the training table, and here it is {}; give it the same type", like.name,
                             name_of(like.type), name_of(column.type)));
  }
  return result;
}

Table conform(const Table& table, const std::vector<Column>& like, const std::vector<std::string>& missing_codes,
              Remarks& remarks) {
  const auto checked = [&](const Column& column) {
    if (column.size() != table.rows()) {
      throw InputError("length_mismatch",
                       message("'{}' has {} rows, but the table has {}", column.name, column.size(), table.rows()));
    }
    check_column(column);
    return without_codes(column, missing_codes);
  };
  // A name that repeats is matched in order.
  std::unordered_map<std::string_view, std::vector<const Column*>> unused;
  for (auto column = table.columns.rbegin(); column != table.columns.rend(); ++column) {
    unused[column->name].push_back(&*column);
  }
  std::optional<std::vector<BoundPair>> pairs;
  const auto take = [&](const Column& wanted) {
    if (std::vector<const Column*>& found = unused[wanted.name]; !found.empty()) {
      const Column& column = *found.back();
      found.pop_back();
      return checked(column);
    }
    if (!pairs) pairs = find_bound_pairs(names_of(table.columns));
    const BoundPair* pair = find_named(*pairs, wanted.name);
    if (pair == nullptr || table.columns[pair->lower].type != ColumnType::numeric ||
        table.columns[pair->upper].type != ColumnType::numeric) {
      reject_absent(wanted, like, names_of(table.columns));
    }
    return join_bounds(wanted.name, checked(table.columns[pair->lower]), checked(table.columns[pair->upper]));
  };
  Table result;
  auto wanted = like.begin();
  if (table.sparse) {
    wanted = std::ranges::find_if(like, [&](const Column& column) { return unused.contains(column.name); });
    result.sparse = conform_sparse(table.sparse, {like.begin(), wanted});
  }
  for (; wanted != like.end(); ++wanted) result.columns.push_back(conform_column(take(*wanted), *wanted, remarks));
  return result;
}

}  // namespace coterie
