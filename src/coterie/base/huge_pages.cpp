#include "coterie/base/huge_pages.h"

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <cstdint>

namespace coterie {

void advise_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t kMinBytes = 1 << 22;
  if (bytes < kMinBytes) return;
  // The advice covers the block's first and last pages too, since realloc can move only an undivided mapping.
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(block) % sysconf(_SC_PAGESIZE);
  madvise(static_cast<char*>(block) - offset, offset + bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace coterie
