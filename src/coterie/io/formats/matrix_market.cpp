// Matrix Market (Boisvert, Pozo and Remington 1996): a banner, comments, the sizes, and then a line for each entry.
// 10x Genomics writes genes by cells in it, with the names of both in two files beside it.

#include "coterie/io/formats/matrix_market.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <filesystem>

#include "coterie/base/message.h"
#include "coterie/base/random.h"
#include "coterie/base/words.h"
#include "coterie/io/identifiers.h"
#include "coterie/io/limits.h"
#include "coterie/parse/cells/numbers.h"

namespace coterie::io {
namespace {

/// The lines of a text that are not blank, one at a time.
class LineReader {
 public:
  explicit LineReader(Text& text) : text_(text) {}

  /// Empty at the end. It stays in view until the next call.
  [[nodiscard]] std::string_view next() {
    while (position_ < buffer_.size() || refill()) {
      std::size_t end = 0;
      while ((end = buffer_.find('\n', position_)) == std::string::npos && refill()) {
        if (std::ssize(buffer_) > 64 * kMaxCellBytes) reject("is too long");
      }
      end = std::min(end, buffer_.size());
      const std::string_view line = trim(std::string_view(buffer_).substr(position_, end - position_));
      position_ = std::min(end + 1, buffer_.size());
      ++number_;
      if (!line.empty()) return line;
    }
    return {};
  }

  [[noreturn]] void reject(const Message& complaint) const {
    throw InputError("malformed_file", message("line {} {}", number_, complaint));
  }

 private:
  bool refill() {
    const std::string more = text_.next();
    buffer_.erase(0, std::exchange(position_, 0));
    buffer_ += more;
    return !more.empty();
  }

  Text& text_;
  std::string buffer_;
  std::size_t position_ = 0;
  Index number_ = 0;
};

/// Takes the first word off a line.
std::string_view take_token(std::string_view& line) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t'; };
  const auto begin = std::ranges::find_if_not(line, is_space);
  const auto end = std::find_if(begin, line.end(), is_space);
  line = {end, line.end()};
  return {begin, end};
}

class MatrixMarketReader {
 public:
  explicit MatrixMarketReader(Text& text) : lines_(text) {
    read_banner();
    std::string_view line = next_line();
    rows_ = take_whole(line, "a number of rows", 1, kMaxRows);
    columns_ = take_whole(line, "a number of columns", 1, kMaxRows);
    entries_ = take_whole(line, "a number of entries", 0, kMaxCells);
    if (mirror_ != 0 && rows_ != columns_) lines_.reject("must give a square size, since the matrix is symmetric");
    // Every row and column costs memory, so a small file must not be able to claim very many.
    constexpr Index kMaxSidePerEntry = 1000;
    if (std::max(rows_, columns_) > kMaxSidePerEntry * (entries_ + 100))
      lines_.reject("gives a matrix that is nearly all empty rows or columns");
    check_bytes((entries_ * (mirror_ == 0 ? 28 : 56)) + (64 * (rows_ + columns_)));
  }

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index columns() const { return columns_; }

  [[nodiscard]] SparseRows read(bool transpose) {
    std::vector<Entry> entries;
    for (Index count = 0; count < entries_; ++count) {
      std::string_view line = next_line();
      if (line.empty())
        throw InputError(
            "malformed_file",
            message("it promises {} entries, but ends after {}; copy or download it again", entries_, count));
      auto row = static_cast<std::int32_t>(take_whole(line, "a row", 1, rows_) - 1);
      auto column = static_cast<std::int32_t>(take_whole(line, "a column", 1, columns_) - 1);
      const float value = is_pattern_ ? 1 : take_value(line);
      if (!line.empty()) lines_.reject(message("has more than one entry needs: {}", in_quotes(trim(line))));
      if (transpose) std::swap(row, column);
      entries.push_back({row, column, value});
      if (mirror_ != 0 && row != column) entries.push_back({column, row, mirror_ * value});
    }
    if (!next_line().empty()) lines_.reject(message("is beyond the {} entries that the file promises", entries_));
    return transpose ? compress(std::move(entries), columns_, rows_) : compress(std::move(entries), rows_, columns_);
  }

 private:
  struct Entry {
    std::int32_t row;
    std::int32_t column;
    float value;
  };

  /// Entries for one cell add up, as they do in SciPy.
  [[nodiscard]] static SparseRows compress(std::vector<Entry> entries, Index rows, Index columns) {
    const auto place = [](const Entry& entry) { return (std::int64_t{entry.row} << 32) + entry.column; };
    if (!std::ranges::is_sorted(entries, {}, place)) std::ranges::stable_sort(entries, {}, place);
    SparseRows matrix{.columns = columns};
    matrix.indices.reserve(entries.size());
    matrix.values.reserve(entries.size());
    for (std::size_t e = 0; e < entries.size(); ++e) {
      while (matrix.rows() < entries[e].row) matrix.end_row();
      if (e > 0 && place(entries[e]) == place(entries[e - 1])) {
        matrix.values.back() += entries[e].value;
      } else {
        matrix.add(entries[e].column, entries[e].value);
      }
    }
    while (matrix.rows() < rows) matrix.end_row();
    return matrix;
  }

  void read_banner() {
    const std::string banner = lowercase(lines_.next());
    std::string_view rest = banner;
    std::array<std::string_view, 5> words;
    for (std::string_view& word : words) word = take_token(rest);
    const auto [tag, object, format, field, symmetry] = words;
    if (object != "matrix" || format != "coordinate" ||
        !is_one_of(field, {"real", "double", "integer", "unsigned-integer", "pattern"}) ||
        !is_one_of(symmetry, {"general", "symmetric", "skew-symmetric"})) {
      throw InputError("unsupported_format",
                       message("of Matrix Market, only a coordinate matrix of real numbers can be read, not {}; save a "
                               "dense table as CSV or .npy",
                               in_quotes(format_text("{} {} {} {}", object, format, field, symmetry))));
    }
    is_pattern_ = field == "pattern";
    if (symmetry != "general") mirror_ = symmetry == "symmetric" ? 1 : -1;
  }

  std::string_view next_line() {
    std::string_view line = lines_.next();
    while (line.starts_with('%')) line = lines_.next();
    return line;
  }

  Index take_whole(std::string_view& line, std::string_view what, Index lowest, Index highest) {
    const std::string_view word = take_token(line);
    Index number = 0;
    const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error == std::errc() && stop == word.data() + word.size() && number >= lowest && number <= highest)
      return number;
    lines_.reject(message("needs {} from {} to {}, not {}", what, lowest, highest, in_quotes(word)));
  }

  float take_value(std::string_view& line) {
    const std::string_view word = take_token(line);
    const double value = read_number(word).value_or(NAN);
    if (!(std::abs(value) < 1e38)) lines_.reject(message("needs a number within 1e38 of 0, not {}", in_quotes(word)));
    return static_cast<float>(value);
  }

  LineReader lines_;
  bool is_pattern_ = false;
  float mirror_ = 0;  ///< The factor that gives the upper triangle from the lower; 0 if both are stored.
  Index rows_ = 0;
  Index columns_ = 0;
  Index entries_ = 0;
};

/// One tab-separated field of each line, or its last if it has fewer.
std::vector<std::string> read_names(const std::string& path, int field) {
  std::vector<std::string> names;
  with_file(path, [&](std::istream& in) {
    Bytes bytes(in);
    Text text(bytes, "");
    LineReader lines(text);
    for (std::string_view line; !(line = lines.next()).empty();) {
      for (int skipped = 0; skipped < field && contains(line, "\t"); ++skipped) line.remove_prefix(line.find('\t') + 1);
      names.emplace_back(line.substr(0, line.find('\t')));
    }
  });
  return names;
}

/// Cell Ranger counts antibodies, guides and sample tags beside the genes, and gives each feature's type.
void keep_genes(SparseFeatures& features, const std::vector<std::string>& types, Remarks& remarks) {
  std::vector<Index> genes = iota(features.matrix.columns);
  const auto others = static_cast<Index>(std::erase_if(genes, [&](Index j) { return types[j] != "Gene Expression"; }));
  if (others == 0 || genes.empty()) return;
  SparseFeatures kept{features.matrix.transposed().select(genes).transposed()};
  for (const Index j : genes) kept.names.push_back(features.names[j]);
  features = std::move(kept);
  remarks.note("genes_only", message("left out {} whose type is not Gene Expression; {} keeps them",
                                     count_of(others, "feature"), option("as_is")));
}

}  // namespace

std::string table_file(const std::string& path) {
  std::error_code absent;
  for (const char* name : {"matrix.mtx", "matrix.mtx.gz"}) {
    const std::filesystem::path matrix = std::filesystem::path(path) / name;
    if (std::filesystem::exists(matrix, absent)) return matrix.string();
  }
  return path;
}

ReadOptions with_10x_names(const std::string& path, ReadOptions options) {
  const std::size_t stem = path.rfind("matrix.mtx");
  if (stem == std::string::npos) return options;
  const auto beside = [&](std::initializer_list<const char*> names) {
    std::error_code absent;
    for (const char* name : names) {
      if (std::string sibling = path.substr(0, stem) + name; std::filesystem::exists(sibling, absent)) return sibling;
    }
    return std::string();
  };
  options.barcodes = beside({"barcodes.tsv", "barcodes.tsv.gz"});
  options.genes = beside({"features.tsv", "features.tsv.gz", "genes.tsv", "genes.tsv.gz"});
  return options;
}

Source read_matrix_market(Text& text, const ReadOptions& options) {
  if (!options.columns.empty() || !options.ignore.empty() || !options.types.empty() || !options.missing.empty()) {
    throw InputError("option_without_effect",
                     message("{}, {}, {} and {} do not apply to a sparse matrix", option("columns"), option("ignore"),
                             option("types"), option("missing")));
  }
  MatrixMarketReader reader(text);
  std::vector<std::string> ids =
      options.barcodes.empty() ? std::vector<std::string>() : read_names(options.barcodes, 0);
  const bool cells_are_columns = std::ssize(ids) == reader.columns();
  SparseFeatures features{reader.read(options.transpose || cells_are_columns)};
  if (!options.genes.empty()) features.names = read_names(options.genes, 1);
  const auto check_names = [](const std::string& path, const std::vector<std::string>& names, Index count,
                              std::string_view noun) {
    if (path.empty() || std::ssize(names) == count) return;
    throw InputError("length_mismatch", message("{} has {}, but the matrix has {}", path,
                                                count_of(std::ssize(names), "name"), count_of(count, noun)));
  };
  check_names(options.barcodes, ids, features.matrix.rows(), "object");
  check_names(options.genes, features.names, features.matrix.columns, "feature");
  if (features.matrix.columns > kMaxColumns) {
    throw InputError("size_limit",
                     message("it has {} features, and the limit is {}; if the objects are in the columns, pass {}",
                             features.matrix.columns, kMaxColumns, option("transpose")));
  }

  Source source{.fields = {{.cells = ids.empty() ? row_numbers(features.matrix.rows()) : TextColumn("id", ids)}},
                .decimal_is_known = true};
  source.remarks.note("sparse_matrix",
                      message("a sparse matrix of {} by {}, with {} stored values; the file's {} are the objects{}",
                              count_of(features.matrix.rows(), "object"), count_of(features.matrix.columns, "feature"),
                              features.matrix.entries(), options.transpose || cells_are_columns ? "columns" : "rows",
                              ids.empty() ? "" : ", named in " + options.barcodes));
  // A model takes its own features by name.
  if (!options.genes.empty() && !options.as_is && options.like.empty()) {
    keep_genes(features, read_names(options.genes, 2), source.remarks);
  }
  source.sparse = std::make_shared<const SparseFeatures>(std::move(features));
  return source;
}

}  // namespace coterie::io
