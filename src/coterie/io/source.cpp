#include "coterie/io/source.h"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <unordered_map>

#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/base/words.h"
#include "coterie/io/exports.h"
#include "coterie/io/formats/formats.h"
#include "coterie/io/formats/matrix_market.h"
#include "coterie/io/layout.h"
#include "coterie/io/limits.h"
#include "coterie/io/transpose.h"
#include "coterie/parse/cells/items.h"
#include "coterie/parse/headings.h"

namespace coterie::io {
namespace {

constexpr std::size_t kHead = 1 << 16;

/// Adds the line of Python that reads a file which the command line does not.
InputError with_python_advice(const InputError& error, const std::string& path) {
  const auto& [code, severity, text] = error.diagnostic();
  if (code != "parquet_file" && code != "feather_file" && code != "hdf5_file") return error;
  std::string literal;
  for (const char c : path) literal.append(c == '\\' || c == '\'' ? "\\" : "") += c;
  const std::string table = code == "hdf5_file"
                                ? format_text("anndata.read_h5ad('{}').X", literal)
                                : format_text("pandas.read_{}('{}')", code.substr(0, code.find('_')), literal);
  return {code, message("{}: coterie.ClusterEnsemble().fit_predict({})", text, table)};
}

void reject_unsupported_format(std::string_view head) {
  if (head.starts_with("PAR1\x15")) throw InputError("parquet_file", "it is Parquet; save it as CSV, or use Python");
  if (head.starts_with("ARROW1")) throw InputError("feather_file", "it is Feather; save it as CSV, or use Python");
  if (head.starts_with("\x89HDF"))
    throw InputError("hdf5_file", "it is HDF5; save it as CSV or .npy or, if it is .h5ad, use Python");
  if (contains(head.substr(0, 200), "ASCII SPSS PORT FILE"))
    throw InputError("unsupported_format", "it is an SPSS portable file; save it as .sav");
  const std::pair<std::string_view, std::string_view> signatures[] = {
      {"\xd0\xcf\x11\xe0", "an old .xls workbook, or one with a password; save it as .xlsx without one"},
      {"%PDF", "a PDF; save the table as CSV or .xlsx"},
      {"BZh9", "packed by bzip2; unpack it, or use gzip"},
      {"\xfd\x37zXZ", "packed by xz; unpack it, or use gzip"},
      {"\x28\xb5\x2f\xfd", "packed by zstd; unpack it, or use gzip"},
      {"SODAS = (", "a SODAS .sds file; export it as XML"},
      {{"X\n\0\0\0", 5}, "an .rds file; in R, use coterie::coterie(readRDS(file)), or save it with write.csv()"},
      {"RDX2\n", "R's .RData; load() it in R, and use coterie::coterie() or write.csv()"},
      {"RDX3\n", "R's .RData; load() it in R, and use coterie::coterie() or write.csv()"},
      {"HEADER RECORD*******LIB", "a SAS transport file; save it as CSV"},
      {{"\0\0\0\0\0\0\0\0\0\0\0\0\xc2\xea\x81\x60", 16}, "a SAS data set; save it as CSV"},
      {"[{\"", "JSON; save the table as CSV"},
      {"{\"", "JSON; save the table as CSV"},
  };
  for (const auto& [signature, advice] : signatures) {
    if (head.starts_with(signature)) throw InputError("unsupported_format", message("it is {}", advice));
  }
}

bool is_arff(std::string_view head) {
  for (head = trim(head); head.starts_with('%');) head = trim(head.substr(std::min(head.find('\n'), head.size())));
  return lowercase(head.substr(0, 9)) == "@relation";
}

void skip_lines(Text& text, int count) {
  for (int line = 0; line < count; ++line) {
    const std::string_view ahead = text.peek(kMaxCellBytes);
    const std::size_t end = std::min(ahead.find_first_of("\r\n"), ahead.size());
    if (end == ahead.size())
      throw InputError("empty_file", message("{} leaves nothing to read", option("skip_lines", count)));
    text.skip(end + (ahead.substr(end, 2) == "\r\n" ? 2 : 1));
  }
}

void name_and_number(Source& source) {
  std::unordered_map<std::string, int> uses;
  for (const Field& field : source.fields) uses[field.name()] = 0;
  std::vector<std::string> repeated;
  Index number = 0;
  for (Field& field : source.fields) {
    number = field.number = std::max(field.number, number + 1);
    const std::string stem = field.name().empty() ? format_text("x{}", number) : field.name();
    int& count = uses[stem];
    std::string name = stem;
    if (count++ > 0) {
      if (count == 2) repeated.push_back(stem);
      while (!uses.try_emplace(name = format_text("{}_{}", stem, count), 1).second) ++count;
    }
    if (field.typed) field.typed->name = name;
    field.cells.name = std::move(name);
  }
  if (!repeated.empty())
    source.remarks.note("repeated_names",
                        message("repeated column names were given _2, _3, ...: {}", first_few(repeated)));
}

/// What every format needs once its objects are rows.
Source completed(Source source, const ReadOptions& options) {
  if (source.rows() == 0) throw InputError("empty_file", "it has no rows of data");
  source.cell_rules.missing = options.missing;
  source.cell_rules.as_is = options.as_is;
  apply_qualtrics_conventions(source, options.as_is);
  for (Field& field : source.fields) {
    // IDs are recognised by their text.
    const bool may_be_id = &field == source.fields.data()
                               ? !field.name().empty()
                               : field.typed && (is_id_heading(field.name()) || may_be_id_heading(field.name()));
    if (may_be_id && field.typed && field.typed->values.size() > 0 && field.typed->upper.size() == 0) field.as_text();
  }
  name_and_number(source);
  return source;
}

}  // namespace

const TextColumn& Field::as_text() {
  for (Index row = cells.size(); typed && row < typed->size(); ++row) {
    const bool is_category = typed->type == ColumnType::categorical || typed->type == ColumnType::ordinal;
    const CellType type = typed->type == ColumnType::numeric ? CellType::number : CellType::untyped;
    cells.push_back(typed->cell(row), is_category ? CellType::category : type);
  }
  return cells;
}

Field Field::of(Column column) {
  TextColumn cells(column.name);
  return {.cells = std::move(cells), .typed = std::move(column)};
}

std::vector<std::string> Source::names() const {
  std::vector<std::string> all;
  all.reserve(fields.size());
  for (const Field& field : fields) all.push_back(field.name());
  return all;
}

std::variant<Sheet, Source> read_format(std::istream& in, const ReadOptions& options, const SheetDrain& drain) {
  Bytes bytes(in);
  const std::string_view start = bytes.peek(kHead);
  if (start.starts_with("PK\3\4")) return read_workbook(bytes, options);
  if (!options.sheet.empty())
    throw InputError("option_without_effect",
                     message("{} needs an .xlsx workbook, and this is not one", option("sheet")));
  if (start.starts_with("\x93NUMPY")) return read_npy(bytes, options.transpose);
  const auto without_transposing = [&](Source source) {
    if (!options.transpose) return source;
    throw InputError("option_without_effect",
                     message("{} does not apply to this format, whose objects are always rows", option("transpose")));
  };
  if (is_spss_or_stata(start)) return without_transposing(read_spss_or_stata(bytes, options));
  reject_unsupported_format(start);

  Text text(bytes, options.encoding.empty() ? declared_encoding(start) : options.encoding);
  skip_lines(text, options.skip_lines.value_or(0));
  const std::string_view head = trim(text.peek(kHead));
  if (head.starts_with("<?xml") || head.starts_with("<assofile")) return without_transposing(read_sodas(text));
  if (lowercase(head.substr(0, 14)) == "%%matrixmarket") return read_matrix_market(text, options);
  if (is_arff(head)) return without_transposing(read_arff(text));
  if (head.starts_with("#1.2") || head.starts_with("#1.3")) return read_gct(read_delimited(text, '\t'), options);
  if (head.starts_with("!Series_")) return read_geo(read_delimited(text, '\t'), options);
  const auto take_unless_rsda = [&](Sheet& rows) {
    if (!is_rsda(rows)) drain.take(rows);
  };
  Sheet sheet =
      read_delimited(text, options.delimiter, options.skip_lines.value_or(0) + 1, {drain.bytes, take_unless_rsda});
  if (is_rsda(sheet)) return without_transposing(read_rsda(sheet, options));
  return sheet;
}

Source read_source(std::istream& in, const ReadOptions& options, BlankRows blank_rows) {
  auto content = read_format(in, options);
  Sheet* sheet = std::get_if<Sheet>(&content);
  return completed(
      sheet == nullptr ? std::get<Source>(std::move(content)) : cut_table(std::move(*sheet), options, blank_rows),
      options);
}

Source objects_of(std::variant<Sheet, Source> content, const ReadOptions& options) {
  Sheet* sheet = std::get_if<Sheet>(&content);
  if (sheet == nullptr) return completed(std::get<Source>(std::move(content)), options);
  Source source = cut_table(std::move(*sheet), options, BlankRows::skip);
  if (has_objects_in_columns(source, options)) {
    source.remarks.note("transposed",
                        message("the rows are variables by their names, so the columns are the objects{}",
                                options.like.empty() ? message("; {} clusters the rows", option("as_is")) : Message()));
    source = transpose_table(std::move(source), options);
  }
  return completed(std::move(source), options);
}

void load_name_lists(const std::string& list, ReadOptions& options) {
  for (const std::string& word : split(list)) {
    std::error_code absent;
    if (!word.starts_with('@') || options.name_lists.contains(word) || !std::filesystem::exists(word.substr(1), absent))
      continue;
    with_file(word.substr(1), [&](std::istream& in) {
      Bytes bytes(in);
      std::string content = Text(bytes, "").rest(kMaxDocumentBytes);
      std::ranges::replace(content, '\r', '\n');
      std::vector<std::string>& names = options.name_lists[word];
      for (const std::string& line : split(content, '\n')) {
        if (!trim(line).empty()) names.push_back(unquoted(trim(line)));
      }
    });
  }
}

void with_file(const std::string& path, const std::function<void(std::istream&)>& read) {
  std::ifstream file;
  if (path != "-") {
    std::error_code absent;
    if (std::filesystem::is_directory(path, absent))
      throw InputError("cannot_read", message("cannot read {}: it is a folder", path));
    file.open(path, std::ios::binary);
    if (!file) throw InputError("cannot_read", message("cannot read {}: {}", path, std::strerror(errno)));
  }
  try {
    read(path == "-" ? std::cin : file);
  } catch (const InputError& error) {
    throw with_python_advice(error, path).within(path == "-" ? "standard input" : path);
  } catch (const std::bad_alloc&) {
    // No budget for the methods can help here.
    throw std::runtime_error(
        format_text("out of memory while reading {}, which takes its own size and about 12 bytes "
                    "a cell; use a part of the file, or save it as .npy in single precision",
                    path));
  }
}

}  // namespace coterie::io
