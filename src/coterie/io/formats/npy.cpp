// NumPy's .npy: a magic string, a version, a Python dictionary of the type, order and shape, and the raw values.

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "coterie/base/huge_pages.h"
#include "coterie/base/message.h"
#include "coterie/base/parse.h"
#include "coterie/base/words.h"
#include "coterie/io/formats/formats.h"
#include "coterie/io/limits.h"

namespace coterie::io {
namespace {

struct Array {
  char kind = 0;  ///< f, i, u or b.
  Index item_size = 0;
  bool is_swapped = false;
  bool by_columns = false;
  Index rows = 0;
  Index columns = 1;
};

/// What follows a key in the dictionary, up to one of the characters `ends`.
std::string_view entry(std::string_view header, std::string_view key, std::string_view ends) {
  const std::size_t colon = header.find(':', header.find(key));
  const std::size_t begin = header.find_first_not_of(": '\"(", colon);
  if (begin == std::string_view::npos) throw InputError("malformed_file", message("its .npy header has no {}", key));
  return header.substr(begin, header.find_first_of(ends, begin) - begin);
}

std::string take_header(Bytes& bytes) {
  constexpr std::size_t kVersion = 6;
  constexpr std::size_t kLength = 8;
  const std::string_view start = bytes.peek(kLength + 4);
  if (start.size() < kLength + 4) throw InputError("malformed_file", "its .npy header is cut short");
  const std::size_t begin = kLength + (start[kVersion] == 1 ? 2 : 4);
  std::size_t length = 0;
  for (std::size_t at = begin; at-- > kLength;) length = (length << 8) | static_cast<unsigned char>(start[at]);
  if (length > kMaxCellBytes || bytes.peek(begin + length).size() < begin + length) {
    throw InputError("malformed_file", "its .npy header is cut short");
  }
  std::string header(bytes.peek(begin + length).substr(begin, length));
  bytes.skip(begin + length);
  return header;
}

Array describe(std::string_view header) {
  const std::string_view type = entry(header, "descr", "'\"");
  if (type.empty() ||
      !is_one_of(type.substr(1), {"f2", "f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "b1"})) {
    throw InputError("unsupported_type",
                     message("its values are of type {}, and not plain numbers; save the array with astype(float)",
                             in_quotes(type)));
  }
  std::vector<std::string> shape = split(entry(header, "shape", ")"));
  std::erase(shape, "");
  if (shape.empty() || shape.size() > 2) {
    throw InputError("not_a_table",
                     message("the array has {}, and a table has one or two; reshape it to a row for each object",
                             count_of(std::ssize(shape), "dimension")));
  }
  return {.kind = type[1],
          .item_size = type[2] - '0',
          .is_swapped = type[0] == (std::endian::native == std::endian::little ? '>' : '<'),
          .by_columns = entry(header, "fortran_order", ", }") == "True",
          .rows = read_count("the array's shape", shape[0]),
          .columns = shape.size() == 2 ? read_count("the array's shape", shape[1]) : 1};
}

template <class T>
T load(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// IEEE binary16: a sign, five bits of exponent and ten of fraction.
double from_half(std::uint16_t bits) {
  const int exponent = (bits >> 10) & 31;
  const int fraction = bits & 1023;
  double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return bits >> 15 == 0 ? size : -size;
}

template <class Signed>
double from_integer(const char* bytes, char kind) {
  return kind == 'i' ? static_cast<double>(load<Signed>(bytes))
                     : static_cast<double>(load<std::make_unsigned_t<Signed>>(bytes));
}

double value_at(const char* bytes, const Array& array) {
  switch (array.item_size) {
    case 1:
      return from_integer<std::int8_t>(bytes, array.kind);
    case 2:
      return array.kind == 'f' ? from_half(load<std::uint16_t>(bytes)) : from_integer<std::int16_t>(bytes, array.kind);
    case 4:
      return array.kind == 'f' ? load<float>(bytes) : from_integer<std::int32_t>(bytes, array.kind);
    default:
      return array.kind == 'f' ? load<double>(bytes) : from_integer<std::int64_t>(bytes, array.kind);
  }
}

/// Converts whole items of the file, which it may overwrite.
template <class T>
void convert_items(std::span<char> items, const Array& array, std::span<T> values) {
  if (array.kind == 'f' && array.item_size == sizeof(T) && !array.is_swapped) {
    std::memcpy(values.data(), items.data(), values.size_bytes());
    return;
  }
  char* item = items.data();
  for (T& value : values) {
    if (array.is_swapped) std::reverse(item, item + array.item_size);
    value = static_cast<T>(value_at(item, array));
    item += array.item_size;
  }
}

/// `first` is the place in the array of the first of these values.
template <class T>
void reject_infinity(std::span<const T> values, Index first, const Array& array) {
  // A loop that never stops early is vectorised.
  int found = 0;
  for (const T value : values) found |= static_cast<int>(std::abs(value) > std::numeric_limits<T>::max());
  if (found == 0) return;
  const Index at = first + (std::ranges::find_if(values, [](T value) { return std::isinf(value); }) - values.begin());
  throw InputError("infinite_value", message("row {}, column {} is infinite; make it NaN if it is missing",
                                             (array.by_columns ? at % array.rows : at / array.columns) + 1,
                                             (array.by_columns ? at / array.rows : at % array.columns) + 1));
}

template <class T>
std::shared_ptr<const std::vector<T>> read_values(Bytes& bytes, const Array& array) {
  const Index count = array.rows * array.columns;
  auto values = std::make_shared<std::vector<T>>();
  values->reserve(std::min<Index>(count, 1 << 28));  // The header may promise more than the file holds.
  advise_huge_pages(values->data(), values->capacity() * sizeof(T));
  std::string unread;
  for (Index done = 0; done < count; done = std::ssize(*values)) {
    std::string piece = bytes.next();
    if (piece.empty())
      throw InputError("malformed_file", message("it is cut short: {} of its {} values are there", done, count));
    unread = unread.empty() ? std::move(piece) : unread + piece;  // An item may span two pieces.
    const Index items = std::min(std::ssize(unread) / array.item_size, count - done);
    if (items == 0) continue;
    values->resize(done + items);
    const std::span<T> added = std::span(*values).subspan(done);
    convert_items(unread, array, added);
    reject_infinity<T>(added, done, array);
    unread.erase(0, items * array.item_size);
  }
  return values;
}

template <class T>
Source source_of(Bytes& bytes, Array array, bool transpose) {
  const auto values = read_values<T>(bytes, array);
  if (transpose) {
    std::swap(array.rows, array.columns);
    array.by_columns = !array.by_columns;
  }
  Source source{.decimal_is_known = true};
  for (Index j = 0; j < array.columns && array.rows > 0; ++j) {
    const T* first = values->data() + (array.by_columns ? j * array.rows : j);
    source.fields.push_back(Field::of({.values = {first, array.rows, array.by_columns ? 1 : array.columns, values}}));
  }
  return source;
}

}  // namespace

Source read_npy(Bytes& bytes, bool transpose) {
  const Array array = describe(take_header(bytes));
  check_shape(transpose ? array.columns : array.rows, transpose ? array.rows : array.columns);
  // Single precision is used if it holds every value of the type.
  const bool is_single = array.item_size < 4 || (array.item_size == 4 && array.kind == 'f');
  return is_single ? source_of<float>(bytes, array, transpose) : source_of<double>(bytes, array, transpose);
}

}  // namespace coterie::io
