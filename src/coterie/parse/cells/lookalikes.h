#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace coterie {

/// What all spellings of a name have in common: its letters without case, spaces, a final point or full width.
[[nodiscard]] std::u32string folded(std::string_view name);

/// The first two names that a reader could take for one. They differ only in ASCII case, spaces, a final point,
/// full-width letters, or in whether their accents are characters of their own (Unicode's NFD).
[[nodiscard]] std::optional<std::pair<std::string_view, std::string_view>> find_lookalikes(
    const std::vector<std::string>& names);

}  // namespace coterie
