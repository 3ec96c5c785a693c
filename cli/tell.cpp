#include "tell.h"

#include <iostream>

#include "coterie/base/words.h"

namespace coterie::cli {
namespace {

/// These notes come with most runs and ask nothing of the user. The JSON and the report have them.
bool is_routine(const Diagnostic& note) { return note.code == "k_chosen_on_sample"; }

}  // namespace

void tell(const std::string& summary, const Remarks& remarks, bool quiet) {
  if (!quiet) {
    std::cerr << summary;
    for (const Diagnostic& note : remarks.diagnostics) {
      if (note.severity == Severity::note && !is_routine(note)) std::cerr << "note: " << note.message.text() << '\n';
    }
  }
  for (const std::string& warning : remarks.warnings) std::cerr << "warning: " << warning << '\n';
}

}  // namespace coterie::cli
