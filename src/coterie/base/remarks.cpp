#include "coterie/base/remarks.h"

#include <algorithm>

namespace coterie {

void Remarks::note(std::string code, Message message) { record({std::move(code), Severity::note, std::move(message)}); }

void Remarks::warn(std::string code, Message message) {
  record({std::move(code), Severity::warning, std::move(message)});
}

void Remarks::record(Diagnostic diagnostic) {
  std::vector<std::string>& sentences = diagnostic.severity == Severity::note ? notes : warnings;
  std::string sentence = diagnostic.message.text();
  if (std::ranges::find(sentences, sentence) != sentences.end()) return;
  sentences.push_back(std::move(sentence));
  diagnostics.push_back(std::move(diagnostic));
}

void Remarks::add(const Remarks& other) {
  for (const Diagnostic& diagnostic : other.diagnostics) record(diagnostic);
}

bool Remarks::has(std::string_view code) const {
  return std::ranges::any_of(diagnostics, [&](const Diagnostic& diagnostic) { return diagnostic.code == code; });
}

}  // namespace coterie
