#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/base/partition.h"
#include "coterie/base/remarks.h"
#include "coterie/plan/recipe.h"
#include "coterie/validate/compare.h"

namespace coterie {

struct Prediction;
struct Result;

/// A tree of named, typed values. JSON, Python, R and the stored form of a result each walk it, and so need to know
/// only the types below, and no field's name.
struct Record {
  /// Clusters from 0, or kNoLabel. JSON and R number them from 1.
  struct Labels {
    std::vector<Label> values;
  };

  /// One of them.
  struct Cluster {
    Label value = kNoLabel;
  };

  /// Positions in the table, from 0. JSON and R number them from 1.
  struct Rows {
    std::vector<Index> values;
    bool by_id = true;  ///< JSON gives their IDs instead, and R names them by their IDs.
  };

  struct Flags {
    std::vector<std::uint8_t> values;
  };

  /// Records with the same names, which R shows as a data frame.
  struct Frame {
    std::vector<Record> rows;
    std::vector<Record> pattern;  ///< One record of defaults, which gives a frame without rows its columns.
  };

  struct List;

  /// An alternative is stored by its position, so a new one goes last.
  using Value = std::variant<std::monostate, bool, Index, double, std::string, Flags, std::vector<Index>,
                             std::vector<double>, std::vector<std::string>, Labels, Rows, Matrix<double>,
                             std::vector<Score>, Recipe, Remarks, List, Frame, Record, Cluster>;

  struct Entry;

  enum class Shown : std::uint8_t {
    always,
    if_any,       ///< JSON and R leave it out while it is null or empty.
    not_in_json,  ///< As `if_any` in R. It would swell the JSON, or says again what another entry says.
  };

  std::vector<Entry> entries;

  void add(std::string_view name, Value value, Shown shown = Shown::always);

  /// Null if there is no such entry.
  [[nodiscard]] Value* find(std::string_view name);
};

struct Record::List {
  std::vector<Value> items;
};

struct Record::Entry {
  std::string name;
  Value value;
  Shown shown = Shown::always;

  /// Whether the value is null or empty, and need not be shown for that reason.
  [[nodiscard]] bool is_absent() const;
};

/// What users see of a result. `result_record.cpp` lists the fields.
[[nodiscard]] Record record_of(const Result& result);

/// The same for a prediction, whose arrays move into the record.
[[nodiscard]] Record record_of(Prediction prediction);

/// The fields of a result that cannot be worked out from the others, apart from its members, trees, chain and model.
[[nodiscard]] Record stored_record_of(const Result& result);

/// The reverse. A field that the record lacks keeps its default.
[[nodiscard]] Result result_from(Record stored);

}  // namespace coterie
