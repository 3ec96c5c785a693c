#pragma once

#include <span>
#include <string>
#include <vector>

#include "coterie/data/table.h"

namespace coterie {

/// A distance, as fitted to one table: plain data that measures any objects with the same columns.
struct Metric {
  /// A column that it uses, and that column's domain.
  struct Variable {
    Index column = 0;
    double lowest = 0;
    double range = 0;  ///< R: the span of the numbers, the count of the levels, or 1 for a weighted set.
    double weight = 1;

    bool operator==(const Variable&) const = default;
  };

  std::string name = "euclidean";
  double gamma = 0.5;
  double order = 2;
  std::string similarity = "jaccard";
  std::vector<Variable> variables;

  /// This distance with the domains of the table's `columns`: all of them if none is given. `weights` has one
  /// for each column of the table, or is empty. Refuses columns that the distance cannot measure.
  [[nodiscard]] Metric fitted(const Table& table, std::span<const Index> columns = {},
                              std::span<const double> weights = {}) const;

  /// The same on the variables at these positions; on all if none is given.
  [[nodiscard]] Metric restricted(std::span<const Index> positions) const;

  /// Looks for pairs of rows whose distance is undefined. Two rows that share no variable are refused, or under
  /// Gower's distance warned of, as is a row that has no correlation with any other.
  void check_pairs(const Table& table, Remarks& remarks) const;

  bool operator==(const Metric&) const = default;
};

[[nodiscard]] std::vector<std::string> distance_names();
[[nodiscard]] std::vector<std::string> similarity_names();

/// "euclidean" for numbers, "ichino-yaguchi" if some are intervals or histograms, "gower" if there are levels.
[[nodiscard]] std::string usual_distance(const Table& table);

/// Throws InputError unless there are no weights, or one for each column and not all 0.
void check_feature_weights(std::span<const double> weights, const Table& table);

}  // namespace coterie
