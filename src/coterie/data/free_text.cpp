#include "coterie/data/free_text.h"

#include <algorithm>

namespace coterie {

bool is_free_text(const Column& column) {
  constexpr Index kMinTexts = 10;
  constexpr Index kMinMeanWords = 3;
  constexpr Index kMaxMeanRepeats = 5;
  const Index texts = std::ssize(column.levels);
  if (column.type != ColumnType::categorical || texts < kMinTexts || kMaxMeanRepeats * texts <= column.size())
    return false;
  Index words = texts;
  for (const std::string& text : column.levels) words += std::ranges::count(text, ' ');
  return words >= kMinMeanWords * texts;
}

}  // namespace coterie
