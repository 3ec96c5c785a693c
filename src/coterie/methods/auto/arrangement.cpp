// The order comes from colour refinement, as in tests of graph isomorphism. A feature's colour is a hash of its cells,
// and a row's is a hash of its cells with their features' colours. If features tie, their cells are hashed again with
// their rows' colours. Every hash is a sum, so none depends on an order.

#include "coterie/methods/auto/arrangement.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <numbers>
#include <numeric>
#include <set>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/data/column_types.h"
#include "coterie/methods/auto/tuning.h"

namespace coterie {
namespace {

using Colour = std::uint64_t;

/// In single precision, so that the rounding of a fitted transform does not show. Adding 0 turns -0 into 0.
Colour colour_of(double x) { return std::isnan(x) ? 1 : std::bit_cast<std::uint32_t>(static_cast<float>(x) + 0.0F); }

/// A round number near the mean, so that a large offset takes no precision. The mean's last digits depend on the order
/// of the rows, so it is rounded at a point where no simple fraction lies.
double origin_of(const Encoding::Variable& variable) {
  if (variable.means.empty() || !(variable.range > 0)) return 0;
  const double step = std::exp2(std::ilogb(variable.range) + 4);
  return step * std::floor((variable.means[0] / step) + std::numbers::egamma);
}

class Colouring {
 public:
  Colouring(const Objects& objects, std::vector<Index> columns, std::span<const double> weights)
      : objects_(objects),
        columns_(std::move(columns)),
        level_features_(objects.table.columns.size()),
        features_(objects.encoding.features()),
        rows_(objects.size()) {
    for (const Index j : columns_) {
      const Encoding::Variable& variable = objects.encoding.variables[j];
      level_features_[j].assign(objects.table.columns[j].levels.size(), -1);
      for (Index part = 0; part < std::ssize(variable.levels); ++part)
        level_features_[j][variable.levels[part]] = variable.first_feature + part;
      std::ranges::fill(features_of(j), weights.empty() ? 0 : colour_of(weights[j]));
    }
  }

  [[nodiscard]] const std::vector<Index>& columns() const { return columns_; }
  [[nodiscard]] const std::vector<Colour>& rows() const { return rows_; }

  void colour_features() {
    sums_ = sum_by_feature([&](Index row) { return rows_[row]; });
    for (const Index j : columns_) {
      const Index first = objects_.encoding.variables[j].first_feature;
      const std::span<Colour> own = features_of(j);
      // A mean is exactly the same in a table that is repeated.
      for (Index part = 0; part < std::ssize(own); ++part) {
        const double mean = static_cast<double>(sums_[first + part]) / static_cast<double>(objects_.size());
        own[part] = Random::mix(own[part] + std::bit_cast<Colour>(mean));
      }
      const Colour whole = column_colour(j);
      for (Colour& colour : own) colour = Random::mix(colour + whole);
    }
  }

  /// Whether two features that have cells are of one colour.
  [[nodiscard]] bool has_ties() const {
    std::vector<Colour> used;
    for (const Index j : columns_) {
      const Encoding::Variable& variable = objects_.encoding.variables[j];
      for (Index f = variable.first_feature; f < variable.first_feature + variable.features(); ++f) {
        if (sums_[f] != 0) used.push_back(features_[f]);
      }
    }
    std::ranges::sort(used);
    return std::ranges::adjacent_find(used) != used.end();
  }

  void colour_rows() {
    parallel_blocks(objects_.size(), kBlock, [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i)
        rows_[i] = objects_.table.weights.empty() ? 0 : colour_of(objects_.table.weights[i]);
      for_each_cell(begin, end,
                    [&](Index row, Index f, Colour cell) { rows_[row] += Random::mix(features_[f] + cell); });
    });
  }

  /// A copy has the colour of its original, and the same cells in the same rows.
  void drop_copies() {
    const std::vector<Colour> sums = sum_by_feature([](Index row) { return Random::mix(row); });
    std::set<Colour> originals;
    std::erase_if(columns_, [&](Index j) {
      const Encoding::Variable& variable = objects_.encoding.variables[j];
      Colour cells = column_colour(j);
      for (Index part = 0; part < variable.features(); ++part)
        cells += Random::mix(sums[variable.first_feature + part]);
      return !originals.insert(cells).second;
    });
  }

  /// Sorts the columns and their levels by colour, and gives each feature its rank as a colour, so that none tie.
  std::vector<std::vector<Index>> rank_features() {
    std::ranges::stable_sort(columns_, {}, [&](Index j) { return column_colour(j); });
    std::vector<std::vector<Index>> parts(level_features_.size());
    Colour rank = 0;
    for (const Index j : columns_) {
      const std::span<Colour> own = features_of(j);
      parts[j] = iota(std::ssize(own));
      if (is_nominal(objects_.table.columns[j].type))
        std::ranges::stable_sort(parts[j], {}, [&](Index part) { return own[part]; });
      for (const Index part : parts[j]) own[part] = Random::mix(++rank);
    }
    return parts;
  }

 private:
  static constexpr Index kBlock = 1024;

  std::span<Colour> features_of(Index column) {
    const Encoding::Variable& variable = objects_.encoding.variables[column];
    return std::span(features_).subspan(variable.first_feature, variable.features());
  }

  Colour column_colour(Index column) {
    const std::span<const Colour> own = features_of(column);
    return std::accumulate(own.begin(), own.end(), Colour{0});
  }

  /// Calls `use(row, feature, hash)` for each number, and for each level that a cell has.
  template <class Use>
  void for_each_cell(Index begin, Index end, Use use) const {
    for (const Index j : columns_) {
      const Column& column = objects_.table.columns[j];
      const Index first = objects_.encoding.variables[j].first_feature;
      const double origin = origin_of(objects_.encoding.variables[j]);
      const auto colour_at = [&](double x) { return colour_of(x - origin); };
      const auto use_level = [&](Index row, Index level, double weight) {
        if (level_features_[j][level] >= 0) use(row, level_features_[j][level], colour_of(weight));
      };
      for (Index i = begin; i < end; ++i) {
        if (column.type == ColumnType::categorical) {
          if (!std::isnan(column.values[i])) use_level(i, static_cast<Index>(column.values[i]), 1);
        } else if (is_set(column.type)) {
          for (const Share& share : column.sets[i]) use_level(i, share.level, share.weight);
        } else if (column.type == ColumnType::histogram) {
          for (const Bin& bin : column.histograms[i])
            use(i, first, Random::mix((colour_at(bin.lower) << 32U) + colour_at(bin.upper)) + colour_of(bin.weight));
        } else {
          use(i, first, colour_at(column.values[i]));
          if (column.type == ColumnType::interval) use(i, first + 1, colour_at(column.upper[i]));
        }
      }
    }
  }

  /// The terms have 24 bits, so that the sums are exact in a double.
  template <class RowColour>
  [[nodiscard]] std::vector<Colour> sum_by_feature(RowColour row_colour) const {
    std::vector<Colour> sums(features_.size());
    std::mutex adding;
    parallel_blocks(objects_.size(), kBlock, [&](Index begin, Index end) {
      std::vector<Colour> own(sums.size());
      for_each_cell(begin, end,
                    [&](Index row, Index f, Colour cell) { own[f] += Random::mix(row_colour(row) + cell + 1) >> 40U; });
      const std::scoped_lock lock(adding);
      std::ranges::transform(sums, own, sums.begin(), std::plus());
    });
    return sums;
  }

  const Objects& objects_;
  std::vector<Index> columns_;
  std::vector<std::vector<Index>> level_features_;  ///< By column and level; -1 for a level too rare to have one.
  std::vector<Colour> features_;
  std::vector<Colour> rows_;
  std::vector<Colour> sums_;  ///< Of the last `colour_features`.
};

/// The colours are uniform, so their first bits share the rows evenly among the threads.
std::vector<std::pair<Colour, Index>> sorted_rows(const std::vector<Colour>& colours) {
  constexpr unsigned kShift = 54;
  std::vector<Index> ends((1U << (64 - kShift)) + 1);
  for (const Colour colour : colours) ++ends[(colour >> kShift) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<std::pair<Colour, Index>> sorted(colours.size());
  for (Index i = 0; i < std::ssize(colours); ++i) sorted[ends[colours[i] >> kShift]++] = {colours[i], i};
  parallel_blocks(std::ssize(ends) - 1, 64, [&](Index begin, Index end) {
    for (Index b = begin; b < end; ++b) std::sort(sorted.begin() + (b > 0 ? ends[b - 1] : 0), sorted.begin() + ends[b]);
  });
  return sorted;
}

/// How many copies of one table the sorted rows are.
Index repetitions(const std::vector<std::pair<Colour, Index>>& sorted) {
  Index copies = 0;
  Index distinct = 0;
  for (Index first = 0, last = 0; first < std::ssize(sorted) && copies != 1; first = last, ++distinct) {
    while (last < std::ssize(sorted) && sorted[last].first == sorted[first].first) ++last;
    copies = std::gcd(copies, last - first);
  }
  return distinct >= kTuning.min_rows_to_repeat ? copies : 1;
}

/// The rows in which a column of two numbers has the higher one; none for any other column.
std::vector<Index> rows_with_flag(const Column& column, const Encoding::Variable& variable,
                                  std::span<const Index> rows) {
  if (column.type != ColumnType::numeric) return {};
  std::vector<Index> high;
  for (Index i = 0; i < std::ssize(rows); ++i) {
    const double step = std::abs(column.values[rows[i]] - column.values[rows[0]]);
    if (step != 0 && step != variable.range) return {};
    if (column.values[rows[i]] > variable.means[0]) high.push_back(i);
  }
  return high;
}

/// Flags are the dummies of one variable if no row has two of them, where chance would give a few rows both.
void gather_dummies(const Objects& objects, Arrangement& arrangement) {
  constexpr Index kMinExpectedOverlap = 3;
  if (std::ssize(arrangement.columns) > kTuning.very_wide) return;
  const Index n = std::ssize(arrangement.rows);
  std::vector<std::vector<Index>> flagged(objects.table.columns.size());
  for (const Index j : arrangement.columns)
    flagged[j] = rows_with_flag(objects.table.columns[j], objects.encoding.variables[j], arrangement.rows);
  std::ranges::stable_sort(arrangement.columns, std::greater(), [&](Index j) { return flagged[j].size(); });
  std::vector<Index> gathered;
  while (!arrangement.columns.empty()) {
    std::vector<char> is_taken(n);
    Index taken = 0;
    const std::size_t first = gathered.size();
    std::erase_if(arrangement.columns, [&](Index j) {
      const bool joins = taken * std::ssize(flagged[j]) >= kMinExpectedOverlap * n &&
                         std::ranges::none_of(flagged[j], [&](Index i) { return is_taken[i] != 0; });
      if (gathered.size() > first && !joins) return false;
      for (const Index i : flagged[j]) is_taken[i] = 1;
      taken += std::ssize(flagged[j]);
      gathered.push_back(j);
      return true;
    });
  }
  arrangement.columns = std::move(gathered);
}

}  // namespace

Arrangement arrange(const Objects& objects, std::vector<Index> columns, std::span<const double> weights) {
  constexpr int kMaxRounds = 3;
  const auto is_idle = [&](Index j) {
    return objects.encoding.variables[j].deviation == 0 || (!weights.empty() && weights[j] == 0);
  };
  if (!std::ranges::all_of(columns, is_idle)) std::erase_if(columns, is_idle);
  Colouring colouring(objects, std::move(columns), weights);
  colouring.colour_features();
  if (colouring.has_ties()) colouring.drop_copies();
  for (int round = 0; colouring.has_ties() && round < kMaxRounds; ++round) {
    colouring.colour_rows();
    colouring.colour_features();
  }
  Arrangement arrangement{.places = std::vector<Index>(objects.size()), .parts = colouring.rank_features()};
  arrangement.columns = colouring.columns();
  colouring.colour_rows();
  const std::vector<std::pair<Colour, Index>> sorted = sorted_rows(colouring.rows());
  const Index copies = repetitions(sorted);
  for (Index place = 0; place < objects.size(); ++place) {
    if (place % copies == 0) arrangement.rows.push_back(sorted[place].second);
    // Equal rows share one place, so that they get one label.
    const bool is_new = place == 0 || sorted[place].first != sorted[place - 1].first;
    arrangement.places[sorted[place].second] = is_new ? place / copies : arrangement.places[sorted[place - 1].second];
  }
  return arrangement;
}

ArrangedObjects arranged(const Objects& objects, Arrangement arrangement) {
  gather_dummies(objects, arrangement);
  Table table{.weights = objects.table.weights};
  Encoding encoding{.scale = objects.encoding.scale};
  std::vector<Index> features;
  for (const Index j : arrangement.columns) {
    table.columns.push_back(objects.table.columns[j]);
    const Encoding::Variable& original = objects.encoding.variables[j];
    Encoding::Variable& variable = encoding.variables.emplace_back(original);
    variable.first_feature = std::ssize(features);
    for (Index place = 0; place < original.features(); ++place) {
      const Index part = arrangement.parts[j][place];
      features.push_back(original.first_feature + part);
      variable.means[place] = original.means[part];
      if (!original.levels.empty()) variable.levels[place] = original.levels[part];
    }
  }
  return {Objects(table.select(arrangement.rows), std::move(encoding)), std::move(arrangement.places), arrangement.rows,
          std::move(arrangement.columns), std::move(features)};
}

}  // namespace coterie
