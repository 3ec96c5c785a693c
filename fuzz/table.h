#pragma once

#include <array>
#include <sstream>
#include <stdexcept>
#include <string>

#include "coterie/base/error.h"
#include "coterie/base/parallel.h"
#include "coterie/io/csv_writer.h"
#include "coterie/io/matrices.h"
#include "coterie/io/read_table.h"

namespace coterie::fuzz {

/// Any bytes are either refused or give a table whose every cell can be written.
inline void read_as_table(const std::string& bytes, const io::ReadOptions& options = {}) {
  const RunScope scope({.threads = 1});  // Waking a thread takes longer than reading such a file.
  try {
    std::istringstream in(bytes);
    const io::Reading reading = io::examine(in, options);
    for (const Column& column : reading.table.columns) {
      if (column.size() != reading.rows) throw std::logic_error("a column has the wrong length");
    }
    std::ostringstream out;
    io::write_table(out, reading.table);
  } catch (const InputError&) {
    return;
  }
}

inline constexpr std::size_t kWays = 5;

/// With one of the sets of options that change how a file is parsed, or as a matrix.
inline void read_one_way(const std::string& bytes, std::size_t way) {
  static const std::array<io::ReadOptions, kWays - 1> kOptions{
      {{},
       {.missing = {"9", "x*=1"}},
       {.transpose = true, .fill_rows = true},
       {.truth = "1", .types = "2=histogram", .decimal = ',', .header = true, .skip_lines = 1}}};
  if (way < kOptions.size()) return read_as_table(bytes, kOptions.at(way));
  const RunScope scope({.threads = 1});
  try {
    std::istringstream in(bytes);
    std::ignore = io::read_square(in, {});
  } catch (const InputError&) {
    return;
  }
}

}  // namespace coterie::fuzz
