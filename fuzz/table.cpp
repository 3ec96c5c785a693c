// Every format of tables and matrices but the workbook, and the notations of cells. The length picks the options.

#include "table.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  coterie::fuzz::read_one_way({data, size}, size % coterie::fuzz::kWays);
  return 0;
}
