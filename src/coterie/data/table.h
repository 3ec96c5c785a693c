#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/base/matrix.h"
#include "coterie/base/remarks.h"
#include "coterie/base/sparse_rows.h"

namespace coterie {

/// A read-only run of numbers, in which NaN means missing. It owns them or looks into somebody's array, in
/// either precision; a copy shares them.
class Numbers {
 public:
  Numbers() = default;
  Numbers(std::vector<double> values);

  /// Every `stride`-th element from `first` on. `owner`, if given, keeps the array alive.
  Numbers(const double* first, Index size, Index stride, std::shared_ptr<const void> owner = {});
  Numbers(const float* first, Index size, Index stride, std::shared_ptr<const void> owner = {});

  [[nodiscard]] Index size() const { return size_; }
  double operator[](Index i) const { return doubles_ != nullptr ? doubles_[i * stride_] : floats_[i * stride_]; }

  template <class Map>
  [[nodiscard]] Numbers mapped(Map map) const {
    std::vector<double> values(size_);
    for (Index i = 0; i < size_; ++i) values[i] = map((*this)[i]);
    return values;
  }

 private:
  const double* doubles_ = nullptr;
  const float* floats_ = nullptr;
  Index size_ = 0;
  Index stride_ = 1;
  std::shared_ptr<const void> owner_;
};

enum class ColumnType : std::uint8_t { numeric, ordinal, categorical, interval, set, weighted_set, histogram };

/// A level that is present in a set, with its weight in a weighted set (1 in a plain set).
struct Share {
  int level;
  double weight;
  bool operator==(const Share&) const = default;
};

/// One bin of a histogram, uniform inside.
struct Bin {
  double lower;
  double upper;
  double weight;
  bool operator==(const Bin&) const = default;
};

/// One of the few ranges that a column's intervals are, as a survey's answers to a question on income.
struct Band {
  double lower;
  double upper;
  std::string name;  ///< As it was written: "$100,000 or more".
};

/// A tree over a column's levels. Nodes are numbered with the levels first and the inner nodes after them.
struct Taxonomy {
  std::vector<std::string> inner_names;
  std::vector<int> parents;  ///< For every node; -1 for the root. Empty if the column has no taxonomy.
};

/// How a column's cells became its values. A model keeps it, so that new cells are read in the same way.
struct Notation {
  std::vector<double> missing_codes;  ///< Numbers, such as 999, that stood apart and were read as missing.
  std::vector<double> level_codes;    ///< For a labelled variable: the number that the file stores for each level.
  double unit_seconds = 0;            ///< For a duration: the seconds in its unit. Otherwise 0.
  /// For a time of day, in hours: where the circle of the day is opened. Earlier times have 24 added to them.
  std::optional<double> day_start;
  bool is_circle = false;  ///< Whether those times span over half a day, so that the short way may cross the opening.
  bool blank_is_unticked = false;  ///< For a tick box: a blank cell has the last level, and is not missing.

  bool operator==(const Notation&) const = default;
};

/// How a file or a data frame writes a column, so that SQL can ask about it there. It is not stored.
struct Origin {
  struct Spelling {
    std::string text;
    std::string level;
  };

  std::vector<std::string> headings;  ///< Empty if the name is the heading. Two for a pair of bounds.
  std::vector<Spelling> spellings;    ///< The cells that are not written as their level is.
  std::vector<std::string> marks;     ///< What stands in its numbers besides the digits, such as "$" and ",".
  bool has_decimal_comma = false;
  bool is_opaque = false;  ///< Whether only coterie's reader gets the values from the cells, as from "0:13:17".
};

/// One variable. Which fields hold its cells depends on its type.
struct Column {
  std::string name;
  ColumnType type = ColumnType::numeric;

  Numbers values;  ///< numeric: the value. ordinal, categorical: the level's number. interval: the lower bound.
  Numbers upper;   ///< interval: the upper bound.
  std::vector<std::vector<Share>> sets;  ///< set, weighted_set: by rising level; empty where missing.
  std::vector<std::vector<Bin>>
      histograms;  ///< histogram: by rising bounds, weights summing to 1; empty where missing.

  std::vector<std::string> levels;  ///< ordinal (in order), categorical, set, weighted_set.
  Taxonomy taxonomy;
  std::vector<Index> not_applicable;  ///< The rows, ascending, that are missing because the variable does not apply.
  std::vector<Band> bands;            ///< interval: rising, if its cells are bands. New cells are read by them.
  Notation notation;
  Origin origin;

  [[nodiscard]] Index size() const;
  [[nodiscard]] bool is_missing(Index row) const {
    if (type == ColumnType::set || type == ColumnType::weighted_set) return sets[row].empty();
    if (type == ColumnType::histogram) return histograms[row].empty();
    return std::isnan(values[row]) || (type == ColumnType::interval && std::isnan(upper[row]));
  }

  /// For each level, how many rows have it.
  [[nodiscard]] std::vector<Index> level_counts() const;

  /// The cell as text that reads back to the same value; empty if missing.
  [[nodiscard]] std::string cell(Index row) const;

  [[nodiscard]] Column select(std::span<const Index> rows) const;

  /// A categorical column, with its levels in order of appearance. An empty cell is missing.
  [[nodiscard]] static Column categorical(std::string name, std::span<const std::string> cells);
};

/// A dependency between two variables: where the premise holds, the conclusion does.
struct Rule {
  /// The values of one column: some of its levels or, if it has none, the numbers from `lower` to `upper`.
  struct Values {
    std::string column;
    std::vector<std::string> levels;
    double lower = 0;
    double upper = 0;
  };

  Values premise;
  Values conclusion;
  bool hierarchical = false;  ///< If so, the conclusion is that its column does not apply.
};

/// Ready-made dissimilarities among a table's objects.
struct NamedMatrix {
  std::string name;
  std::shared_ptr<const Matrix<double>> square;
};

/// Numeric features of which most are 0, such as counts of genes or words. They are clustered by their leading
/// components, and are never made dense.
struct SparseFeatures {
  SparseRows matrix;               ///< Objects by features. No value may be missing.
  std::vector<std::string> names;  ///< Empty if the features are just x1, x2, ...

  [[nodiscard]] std::string name(Index feature) const;
};

/// Two rows that belong to the same cluster, or to different ones.
struct RowPair {
  Index first = 0;
  Index second = 0;
  bool same = true;
};

/// What a user knows of the answer. It steers the run, and the answer keeps it.
struct Knowledge {
  std::optional<Column> classes;  ///< Categorical, and missing where a row's class is not known.
  std::vector<RowPair> pairs;

  [[nodiscard]] bool empty() const { return !classes && pairs.empty(); }
};

/// Objects described by variables of any type, by sparse features, or by ready-made dissimilarities.
struct Table {
  std::vector<Column> columns;  ///< The features: all that a clustering sees.
  std::vector<NamedMatrix> dissimilarities;
  std::vector<Rule> rules;

  std::vector<std::string> ids;     ///< Empty if the objects are just numbered from 1.
  std::optional<Column> truth;      ///< Known classes. They score a result and never shape it, except in a search.
  std::vector<Column> annotations;  ///< Shown in reports.
  Remarks remarks;                  ///< How the table was read.

  /// The cells, such as "99", that were read as missing besides the usual ones. A model keeps them, and `predict`
  /// applies them to a table that has none of its own.
  std::vector<std::string> missing_codes;

  /// Set by `select`: each row's position in the table that it first came from, so that messages can name it.
  std::vector<Index> source_rows;

  std::shared_ptr<const SparseFeatures> sparse;  ///< In the place of `columns`, or beside those of other views.

  /// How much each row counts in the fit, the shares and the profiles, as a survey's weights say. Only their ratios
  /// matter. Empty if every row counts once.
  std::vector<double> weights;
  std::string weights_name;  ///< The column that they came from, if any.

  /// How likely each row is to be drawn into a subsample. A run sets these from its recipe's `item_chances`.
  std::vector<double> chances;

  Knowledge known;

  /// Numeric columns x1, x2, ... that take over the matrix's values.
  [[nodiscard]] static Table numeric(Matrix<double> values);

  [[nodiscard]] Index rows() const;
  [[nodiscard]] Index features() const { return (sparse ? sparse->matrix.columns : 0) + std::ssize(columns); }
  [[nodiscard]] std::string id(Index row) const;

  /// A row as a message should name it.
  [[nodiscard]] RowRef row(Index row) const { return {source_rows.empty() ? row : source_rows[row]}; }

  /// These objects, in this order.
  [[nodiscard]] Table select(std::span<const Index> rows) const;
};

/// As users write it: "numeric", "weighted-set".
[[nodiscard]] std::string_view name_of(ColumnType type);

}  // namespace coterie
