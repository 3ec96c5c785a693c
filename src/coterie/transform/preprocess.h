#pragma once

#include <memory>
#include <string>
#include <vector>

#include "coterie/data/table.h"

namespace coterie {

struct Correction;
struct Reduction;

struct PreprocessOptions {
  bool log = false;      ///< Numbers x become log2(1 + x).
  bool center = false;   ///< Each variable's median is subtracted, which matters to correlations between objects.
  int top_features = 0;  ///< Keep this many numeric variables, those of largest median absolute deviation; 0 keeps all.
};

/// The steps that expression data needs, as fitted to one table. They touch numeric and interval variables only,
/// and run in the order of the options.
struct Preprocessing {
  struct Kept {
    Index column;
    double shift;
  };

  bool log = false;
  std::vector<Kept> kept;
  std::shared_ptr<const Reduction> reduction;  ///< If set, it is the only step, and `kept` lists its components.

  /// If set, it comes before all else, and the other steps refer to the columns that it gives.
  std::shared_ptr<const Correction> correction;

  /// Also leaves out the variables that have no value at all.
  [[nodiscard]] static Preprocessing fit(const Table& table, const PreprocessOptions& options, Remarks& remarks);

  [[nodiscard]] static Preprocessing of(Reduction reduction);

  /// The features, dissimilarities and rules of a table whose columns are those that were fitted.
  [[nodiscard]] Table apply(const Table& given) const;
};

/// Replaces each number x of a numeric, interval or histogram column, and of the rules about it, by
/// (x - shift) * factor; factor > 0.
void rescale_column(Table& table, Index j, double shift, double factor);

}  // namespace coterie
