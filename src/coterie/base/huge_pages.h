#pragma once

#include <cstddef>

namespace coterie {

/// Asks for huge pages under a large block that is about to be filled. Faulting in small pages one by one can take as
/// long as the work that fills them. It does nothing for a small block, or on a system other than Linux.
void advise_huge_pages(void* block, std::size_t bytes);

}  // namespace coterie
