#include "coterie/transform/adjustment.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/base/prose.h"
#include "coterie/base/random.h"
#include "coterie/data/modality.h"
#include "coterie/numeric/symmetric.h"
#include "coterie/parse/read_column.h"
#include "coterie/transform/map_numbers.h"
#include "coterie/transform/selection.h"

namespace coterie {
namespace {

/// The pseudo-inverse of the design among these rows, with its terms centred there: terms by rows. Its product with a
/// feature's values gives their coefficients.
Matrix<double> least_squares_weights(const Matrix<double>& design, std::span<const Index> rows) {
  constexpr double kNegligible = 1e-10;
  const Index terms = design.columns();
  const Index n = std::ssize(rows);
  Matrix<double> centred(terms, n);
  for (Index t = 0; t < terms; ++t) {
    const std::span<double> term = centred.row(t);
    for (Index i = 0; i < n; ++i) term[i] = design(rows[i], t);
    const double mean = std::accumulate(term.begin(), term.end(), 0.0) / static_cast<double>(n);
    for (double& x : term) x -= mean;
  }
  Matrix<double> gram(terms, terms);
  for (Index s = 0; s < terms; ++s) {
    for (Index t = 0; t < terms; ++t)
      gram(s, t) = std::inner_product(centred.row(s).begin(), centred.row(s).end(), centred.row(t).begin(), 0.0);
  }
  const auto [values, vectors] = symmetric_eigenpairs(gram);
  Matrix<double> weights(terms, n);
  for (Index e = 0; e < terms && values[e] > kNegligible * std::max(1.0, values[0]); ++e) {
    for (Index i = 0; i < n; ++i) {
      double score = 0;
      for (Index t = 0; t < terms; ++t) score += vectors(t, e) * centred(t, i);
      for (Index t = 0; t < terms; ++t) weights(t, i) += vectors(t, e) * score / values[e];
    }
  }
  return weights;
}

/// Objects by terms.
Matrix<double> design_matrix(const Table& table, std::span<const Covariate> covariates) {
  Index terms = 0;
  for (const Covariate& covariate : covariates) terms += covariate.terms();
  Matrix<double> design(table.rows(), terms);
  Index first = 0;
  for (const Covariate& covariate : covariates) {
    const Column& given = covariate_column(table, covariate.column.name);
    std::unordered_map<std::string, Index> levels;
    for (const std::string& level : covariate.column.levels) levels.emplace(level, std::ssize(levels));
    for (Index i = 0; i < design.rows(); ++i) {
      if (given.is_missing(i)) continue;
      const std::span<double> own = design.row(i).subspan(first, covariate.terms());
      if (covariate.column.type == ColumnType::numeric) {
        own[0] = (given.values[i] - covariate.mean) / covariate.deviation;
      } else if (const auto level = levels.find(given.cell(i)); level == levels.end()) {
        continue;
      } else if (const Index last_common = covariate.last_common_level(); level->second == last_common) {
        std::fill_n(own.begin(), last_common, -1);
      } else {
        own[level->second - (level->second > last_common ? 1 : 0)] = 1;
      }
    }
    first += covariate.terms();
  }
  return design;
}

}  // namespace

const Column& covariate_column(const Table& table, const std::string& name) {
  for (const std::vector<Column>* columns : {&table.annotations, &table.columns}) {
    if (const Column* column = find_named(*columns, name)) return *column;
  }
  throw InputError("unknown_column",
                   message("{} names '{}', and the table has no such column", option("adjust"), name));
}

void Covariate::fit(const Table& features, std::span<const Index> rows, Remarks& remarks) {
  const std::string name = column.name;
  const Column given = as_annotation(covariate_column(features, name).select(rows));
  std::vector<Index> present;
  for (Index i = 0; i < given.size(); ++i) {
    if (!given.is_missing(i)) present.push_back(i);
  }
  const auto count = static_cast<double>(present.size());
  if (given.type == ColumnType::numeric) {
    for (const Index i : present) mean += given.values[i] / count;
    double squares = 0;
    for (const Index i : present) squares += std::pow(given.values[i] - mean, 2);
    if (!std::isfinite(squares))
      throw InputError("value_too_large", message("{}: '{}' holds a number that is too large", option("adjust"), name));
    if (squares > 0) deviation = std::sqrt(squares / count);
  } else if (given.type == ColumnType::categorical || given.type == ColumnType::ordinal) {
    std::vector<std::string> cells;
    cells.reserve(present.size());
    for (const Index i : present) cells.push_back(given.cell(i));
    constexpr Index kMinRows = 3;
    std::unordered_map<std::string, Index> counts;
    for (const std::string& cell : cells) ++counts[cell];
    column = Column::categorical(name, cells).select({});
    rare_levels = std::ssize(std::ranges::stable_partition(
        column.levels, [&](const std::string& level) { return counts[level] >= kMinRows; }));
  } else {
    throw InputError("invalid_covariate", message("{} takes numbers or categories, and '{}' is of the type {}",
                                                  option("adjust"), name, name_of(given.type)));
  }
  column.notation = covariate_column(features, name).notation;
  if (present.empty()) throw InputError("invalid_covariate", message("{}: '{}' has no values", option("adjust"), name));
  if (2 * terms() > std::ssize(present)) {
    throw InputError(
        "invalid_covariate",
        message("{}: '{}' has {} among {}, so removing it would leave little to cluster", option("adjust"), name,
                count_of(std::ssize(column.levels), "level"), count_of(std::ssize(present), "object")));
  }
  if (const Index missing = given.size() - std::ssize(present); missing > 0) {
    remarks.warn("covariate_missing", message("'{}' is missing for {}, whose features were not adjusted for it.", name,
                                              count_of(missing, "object")));
  }
}

Index Covariate::terms() const {
  return column.type == ColumnType::numeric ? 1 : std::max<Index>(0, std::ssize(column.levels) - 1);
}

Index Covariate::last_common_level() const {
  // If all levels are rare, they share the contrasts as usual.
  return rare_levels < std::ssize(column.levels) ? terms() - rare_levels : terms();
}

void Adjustment::forget_rare_levels() {
  Index end = 0;
  for (Covariate& covariate : covariates) {
    const Index before = covariate.terms();
    covariate.column.levels.resize(covariate.column.levels.size() - std::exchange(covariate.rare_levels, 0));
    end += covariate.terms();
    for (std::vector<double>& own : effects) {
      if (!own.empty()) own.erase(own.begin() + end, own.begin() + end + before - covariate.terms());
    }
  }
}

void Adjustment::fit(const Table& features, Remarks& remarks) {
  const Index numeric = std::ranges::count_if(features.columns, is_plain_number);
  if (numeric == 0) throw InputError("not_numeric", message("{} needs numeric features", option("adjust")));
  const std::vector<Index> rows = Modality{.columns = iota(features.features())}.rows_in(features);
  std::vector<std::string> described;
  for (Covariate& covariate : covariates) {
    covariate.fit(features, rows, remarks);
    const Column& column = covariate.column;
    described.push_back(format_text(
        "'{}' ({})", column.name, is_plain_number(column) ? "a number" : count_of(std::ssize(column.levels), "level")));
  }
  remarks.note("adjusted", message("Removed the effect of {} from {} by a linear model.", listed(described),
                                   count_of(numeric, "numeric feature")));
  const Matrix<double> design = design_matrix(features, covariates);
  effects.resize(features.columns.size());
  if (design.empty()) return;
  const Matrix<double> usual = least_squares_weights(design, rows);
  parallel_for(features.features(), [&](Index j) {
    if (!is_plain_number(features.columns[j])) return;
    effects[j].resize(design.columns());
    const Numbers& feature = features.columns[j].values;
    std::vector<Index> present = rows;
    const bool is_incomplete = std::erase_if(present, [&](Index i) { return std::isnan(feature[i]); }) > 0;
    if (present.empty()) return;
    const Matrix<double> own = is_incomplete ? least_squares_weights(design, present) : Matrix<double>();
    const Matrix<double>& weights = is_incomplete ? own : usual;
    // A term's weights sum to 0, so taking off the first value changes nothing but leaves a constant feature constant.
    for (Index t = 0; t < weights.rows(); ++t) {
      for (Index i = 0; i < weights.columns(); ++i)
        effects[j][t] += weights(t, i) * (feature[present[i]] - feature[present[0]]);
    }
  });
}

void Adjustment::apply(Table& features) const {
  const Matrix<double> design = design_matrix(features, covariates);
  parallel_for(features.features(), [&](Index j) {
    if (effects[j].empty()) return;
    Numbers& feature = features.columns[j].values;
    std::vector<double> adjusted(feature.size());
    for (Index i = 0; i < feature.size(); ++i)
      adjusted[i] = feature[i] - std::inner_product(effects[j].begin(), effects[j].end(), design.row(i).begin(), 0.0);
    feature = std::move(adjusted);
  });
}

bool Adjustment::accepts(const Table& features) const {
  Index terms = 0;
  for (const Covariate& covariate : covariates) {
    const Column* given = find_named(features.annotations, covariate.column.name);
    if (given == nullptr || (is_plain_number(covariate.column) && given->type > ColumnType::categorical)) return false;
    if (covariate.rare_levels < 0 || covariate.rare_levels > std::ssize(covariate.column.levels)) return false;
    terms += covariate.terms();
  }
  const auto fits = [&](const Column& column, const std::vector<double>& own) {
    return std::ssize(own) == (is_plain_number(column) ? terms : 0);
  };
  return !features.sparse && std::ranges::equal(features.columns, effects, fits);
}

std::string Adjustment::describe(Bibliography&) const {
  std::vector<std::string> names;
  for (const Covariate& covariate : covariates) names.push_back(covariate.column.name);
  return format_text("adjusted for {} by a linear model", listed(names));
}

std::vector<Index> Adjustment::narrow(const std::vector<Index>& outputs) {
  effects = picked(effects, outputs);
  return outputs;
}

}  // namespace coterie
