// One format alone. An input without its signature reaches no code, so the fuzzer does not drift to delimited text.

#include "table.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
#ifdef FORMAT_SIGNATURE
  if (std::string_view(data, size).find(FORMAT_SIGNATURE) == std::string_view::npos) return 0;
#endif
  coterie::fuzz::read_one_way({data, size}, size % 2);
  return 0;
}
