#include "coterie/base/citation.h"

#include "coterie/base/text.h"

namespace coterie {

std::string Bibliography::cite(const Description& description) {
  std::vector<std::string> bracketed;
  if (!description.abbreviation.empty()) bracketed.emplace_back(description.abbreviation);
  for (const Citation* source : description.sources) {
    if (source == nullptr) continue;
    bracketed.emplace_back(source->label);
    references_.emplace(source->sort_key.empty() ? source->reference : source->sort_key, source->reference);
  }
  if (bracketed.empty()) return std::string(description.words);
  return format_text("{} ({})", description.words, join(bracketed, "; "));
}

std::vector<std::string> Bibliography::references() const {
  std::vector<std::string> references;
  references.reserve(references_.size());
  for (const auto& [key, reference] : references_) references.emplace_back(reference);
  return references;
}

}  // namespace coterie
