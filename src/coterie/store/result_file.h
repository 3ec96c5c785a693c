#pragma once

#include <string>
#include <string_view>

#include "coterie/search/search.h"

namespace coterie {

// A Result or a SearchResult as bytes, which Python's pickles and R's `saveRDS` keep. The model is stored apart. Every
// later release reads them. Like a pickle, they must come from a trusted sender: they are checked for accidents only.

template <class Found>
[[nodiscard]] std::string save_result(const Found& found);

template <class Found>
[[nodiscard]] Found load_result(std::string_view bytes);

}  // namespace coterie
