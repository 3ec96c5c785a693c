#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace coterie {

/// Whether a word in lower case is one of the English ones, such as "the", that any topic has.
[[nodiscard]] bool is_stop_word(std::string_view word);

/// A text's words in lower case, and its pairs of adjacent words, each once. Stop words, numbers and codes with three
/// or more digits are left out, and no pair spans one of them or a mark of punctuation.
[[nodiscard]] std::vector<std::string> terms_of(std::string_view text);

}  // namespace coterie
