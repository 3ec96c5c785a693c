#include "coterie/io/matrices.h"

#include <cmath>
#include <filesystem>

#include "coterie/base/dissimilarities.h"
#include "coterie/base/message.h"
#include "coterie/base/parallel.h"
#include "coterie/base/words.h"
#include "coterie/io/identifiers.h"
#include "coterie/io/source.h"
#include "coterie/parse/cells/numbers.h"
#include "coterie/parse/symmetrise.h"

namespace coterie::io {
namespace {

/// Transposed, which for a symmetric matrix is the same and quicker.
void copy_column(const Column& column, Index j, Matrix<double>& values) {
  for (Index row = 0; row < values.rows(); ++row) values(j, row) = column.values[row];
}

[[noreturn]] void reject_shape(Index rows, Index columns) {
  throw InputError("not_square", message("it has {} and {}, but dissimilarities are a square, with or without names",
                                         count_of(rows, "row"), count_of(columns, "column")));
}

Square square_of(const Source& source) {
  const Index size = source.rows();
  const auto is_numeric = [](const Field& field) { return field.typed && field.typed->type == ColumnType::numeric; };
  if (!std::ranges::all_of(source.fields, is_numeric)) {
    throw InputError("unsupported_format", "dissimilarities must come as delimited text, .xlsx or .npy");
  }
  if (size != std::ssize(source.fields)) reject_shape(size, std::ssize(source.fields));
  Square square{Matrix<double>(size, size)};
  for (Index j = 0; j < size; ++j) copy_column(*source.fields[j].typed, j, square.values);
  return square;
}

/// Names may be numbers, so only the shape and the top left cell tell whether there are any. A matrix without names has
/// 0 in that cell.
Square square_of(Sheet sheet, const ReadOptions& options) {
  sheet.drop_last_blank_rows();
  const Index height = sheet.height();
  const Index width = sheet.width();
  if (height < 2 || std::abs(height - width) > 1) reject_shape(height, width);
  const bool lacks_corner =
      height == width && sheet.rows[0].width + 1 == width && sheet.rows[1].width == width && width > 2;
  const bool has_both =
      height == width && (lacks_corner || !read_number(sheet.cell(0, 0), contains(sheet.cell(0, 0), ",") ? ',' : '.'));
  const Index top = has_both || height > width ? 1 : 0;
  const Index left = has_both || width > height ? 1 : 0;
  const Index size = height - top;

  Square square{Matrix<double>(size, size)};
  for (Index i = 0; i < size && top + left > 0; ++i) {
    const std::string_view above = sheet.cell(0, lacks_corner ? i : i + left);
    square.ids.emplace_back(left > 0 ? sheet.cell(i + top, 0) : above);
  }
  std::vector<const TextColumn*> columns;
  for (Index j = 0; j < size; ++j) {
    TextColumn& column = sheet.columns[j + left];
    const std::string heading(top > 0 ? sheet.cell(0, lacks_corner ? j : j + left) : "");
    if (has_both && !lacks_corner && heading != square.ids[j] && std::ranges::count(square.ids, heading) > 0) {
      throw InputError("different_orders",
                       message("its rows and columns are in different orders: {} is beside {}; sort both alike",
                               in_quotes(heading), in_quotes(square.ids[j])));
    }
    column.name = square.ids.empty() ? std::to_string(j + 1) : square.ids[j];
    columns.push_back(&column);
  }
  for (Index j = 0; j < size; ++j) sheet.columns[j + left].slice(top, height);
  CellRules rules{.missing = options.missing, .place = [&](Index row) { return sheet.place(row + top); }};
  rules.decimal = options.decimal != 0 ? options.decimal : find_decimal_mark(columns, rules, sheet.delimiter == ';');
  Remarks of_units;
  for (Index j = 0; j < size; ++j) {
    check_cancelled();
    copy_column(read_column(std::exchange(sheet.columns[j + left], {}), {}, rules, of_units), j, square.values);
  }
  return square;
}

/// Puts the matrix in the order of the table's IDs, or gives the table its IDs if that has none.
void match(Square& square, Table& table, Index rows) {
  if (square.values.rows() != rows) {
    throw InputError("different_objects",
                     message("it has {}, and the other input has {}", count_of(square.values.rows(), "object"), rows));
  }
  if (table.ids.empty()) table.ids = square.ids;
  if (square.ids.empty() || square.ids == table.ids) return;
  const TextColumn ids("id", square.ids);
  const bool is_only_numbered = counts_from(ids, 1) || counts_from(ids, 0);
  if (is_only_numbered && !std::ranges::is_permutation(square.ids, table.ids)) return;
  auto rows_of = rows_by_id(ids);
  std::vector<Index> order;
  for (const std::string& id : table.ids) {
    const auto found = rows_of.extract(id);
    if (!found)
      throw InputError("different_objects",
                       message("it has no object {}, or none left for its repeat; its objects are {}", in_quotes(id),
                               examples_of(ids)));
    order.push_back(found.mapped());
  }
  square.values = submatrix(square.values, order);
}

}  // namespace

Square read_square(std::istream& in, const ReadOptions& options) {
  auto content = read_format(in, options);
  Sheet* sheet = std::get_if<Sheet>(&content);
  Square square = sheet == nullptr ? square_of(std::get<Source>(content)) : square_of(std::move(*sheet), options);
  symmetrise(square.values,
             [&](Index i) { return square.ids.empty() ? format_text("object {}", i + 1) : in_quotes(square.ids[i]); });
  return square;
}

void add_dissimilarities(Table& table, Index rows, const ReadOptions& options) {
  const ReadOptions of_matrices{.missing = options.missing, .decimal = options.decimal, .encoding = options.encoding};
  const bool may_hide_table = rows == 0 && options.dissimilarities.size() > 1;
  for (const std::string& path : options.dissimilarities) {
    try {
      with_file(path, [&](std::istream& in) {
        Square square = read_square(in, rows == 0 ? options : of_matrices);
        if (rows == 0) rows = square.values.rows();
        match(square, table, rows);
        std::string name = std::filesystem::path(path).stem().string();
        if (std::ranges::count(table.dissimilarities, name, &NamedMatrix::name) > 0) name = path;
        table.dissimilarities.push_back({name, std::make_shared<const Matrix<double>>(std::move(square.values))});
      });
    } catch (const InputError& error) {
      // The option takes every path that follows it, including one that was meant as the table.
      if (!may_hide_table || &path != &options.dissimilarities.back()) throw;
      throw InputError(error.diagnostic().code,
                       message("{}; if {} is the FILE that describes the objects, put it before {}",
                               error.diagnostic().message, path, option("dissimilarities")));
    }
  }
}

}  // namespace coterie::io
