#include "coterie/io/formats/formats.h"

#include <charconv>

#include "coterie/base/words.h"

namespace coterie::io {

Index read_count(std::string_view what, std::string_view digits) {
  int count = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, count);
  if (error == std::errc() && stop == end && count >= 0) return count;
  throw InputError("malformed_file", message("{} needs a whole number of at least 0, not {}", what, in_quotes(digits)));
}

}  // namespace coterie::io
