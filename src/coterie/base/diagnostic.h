#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "coterie/base/index.h"

namespace coterie {

/// An option that a message names, by its key in JSON (`max_memory`, `k`), and perhaps a value for it as the command
/// line would take it.
struct OptionRef {
  std::string name;
  std::string value;

  bool operator==(const OptionRef&) const = default;
};

/// The position of a row in the user's table, from 0.
struct RowRef {
  Index row = 0;

  bool operator==(const RowRef&) const = default;
};

/// The label of a cluster, from 0.
struct ClusterRef {
  Index cluster = 0;

  bool operator==(const ClusterRef&) const = default;
};

/// How an interface spells the references in a message. The default is the command line's spelling.
struct Wording {
  std::function<std::string(const OptionRef&)> option;  ///< If empty, options are flags: `--max-memory 4G`.
  Index first_number = 1;                               ///< The number of the first row, and of the first cluster.
};

/// A sentence for the user, in which options, rows and clusters are still values.
struct Message {
  using Part = std::variant<std::string, OptionRef, RowRef, ClusterRef>;

  std::vector<Part> parts;

  Message() = default;
  Message(std::string plain) { parts.emplace_back(std::move(plain)); }
  Message(const char* plain) : Message(std::string(plain)) {}

  [[nodiscard]] bool empty() const;
  [[nodiscard]] std::string text(const Wording& wording = {}) const;

  Message& operator+=(const Message& more);
  bool operator==(const Message&) const = default;
};

enum class Severity : std::uint8_t {
  note,     ///< Tells what was done or chosen.
  warning,  ///< Gives a reason to doubt the answer.
  error,    ///< Tells why there is no answer.
};

/// "note", "warning" or "error".
[[nodiscard]] std::string_view name_of(Severity severity);

/// One thing that the user should be told.
struct Diagnostic {
  /// Names the kind, such as `blank_rows`. It stays the same in later releases; the message may not.
  std::string code;
  Severity severity = Severity::note;
  Message message;

  bool operator==(const Diagnostic&) const = default;
};

}  // namespace coterie
