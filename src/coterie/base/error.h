#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "coterie/base/diagnostic.h"

namespace coterie {

/// The data or the request cannot be served. The message names the cause and, where there is one, the remedy.
/// `what()` gives it as the command line words it.
class InputError : public std::invalid_argument {
 public:
  InputError(std::string code, Message message);

  [[nodiscard]] const Diagnostic& diagnostic() const { return *diagnostic_; }

  /// The same error, with the file or the argument that it concerns in front: "patients.csv: ...".
  [[nodiscard]] InputError within(const std::string& place) const;

 private:
  std::shared_ptr<const Diagnostic> diagnostic_;  ///< Shared, since copying an exception must not throw.
};

}  // namespace coterie
