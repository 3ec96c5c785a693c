#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "coterie/base/diagnostic.h"

namespace coterie {

/// What the user should be told. The library never prints, so its remarks travel with its results.
struct Remarks {
  std::vector<std::string> notes;       ///< What was done or chosen, as the command line words it.
  std::vector<std::string> warnings;    ///< Reasons to doubt the answer, as the command line words them.
  std::vector<Diagnostic> diagnostics;  ///< The notes and the warnings as values, in the order in which they were made.

  /// A remark that was already made is not repeated.
  void note(std::string code, Message message);
  void warn(std::string code, Message message);
  void record(Diagnostic diagnostic);
  void add(const Remarks& other);

  [[nodiscard]] bool has(std::string_view code) const;
};

}  // namespace coterie
