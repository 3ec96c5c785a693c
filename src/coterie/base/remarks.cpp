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
  // A caller may have put sentences straight into the two lists.
  for (const std::string& remark : other.notes) note(remark);
  for (const std::string& remark : other.warnings) warn(remark);
}

void Remarks::note(std::string remark) { note(std::string(Diagnostic::kUnclassified), std::move(remark)); }

void Remarks::warn(std::string remark) { warn(std::string(Diagnostic::kUnclassified), std::move(remark)); }

bool Remarks::has(std::string_view code) const {
  return std::ranges::any_of(diagnostics, [&](const Diagnostic& diagnostic) { return diagnostic.code == code; });
}

}  // namespace coterie
