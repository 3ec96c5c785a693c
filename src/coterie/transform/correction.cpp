#include "coterie/transform/correction.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/parallel.h"
#include "coterie/base/prose.h"
#include "coterie/base/random.h"
#include "coterie/data/modality.h"

namespace coterie {
namespace {

bool is_plain_number(const Column& column) { return column.type == ColumnType::numeric; }

/// The features of each view. A covariate is in none.
std::vector<Modality> features_by_view(const Table& table, std::span<const CorrectionOptions> views) {
  std::vector<std::string> names;
  std::vector<bool> is_covariate(table.columns.size());
  for (const CorrectionOptions& options : views) {
    names.push_back(options.view);
    for (std::size_t j = 0; j < table.columns.size(); ++j) {
      if (std::ranges::count(options.adjust, table.columns[j].name) > 0) is_covariate[j] = true;
    }
  }
  std::vector<Modality> modalities = names.front().empty()
                                         ? std::vector{Modality{.columns = iota(std::ssize(table.columns))}}
                                         : modalities_of(table.columns, names);
  std::vector<bool> is_placed = is_covariate;
  for (Modality& modality : modalities) {
    std::erase_if(modality.columns, [&](Index j) { return is_covariate[j]; });
    for (const Index j : modality.columns) is_placed[j] = true;
    if (!modality.rows_in(table).empty()) continue;
    if (modality.name.empty()) throw InputError("no_features", "the table has no feature with a value to cluster on");
    throw InputError("empty_view", message("{} names '{}', but no view of that name has any values",
                                           option("view_steps"), modality.name));
  }
  if (const auto other = std::find(is_placed.begin(), is_placed.end(), false); other != is_placed.end()) {
    throw InputError("feature_in_no_view",
                     message("with {}, each feature is named VIEW:FEATURE, and '{}' is in none of the views {}",
                             option("view_steps"), table.columns[other - is_placed.begin()].name, listed(names)));
  }
  return modalities;
}

/// Fits the size factors, and takes the features that are hardly expressed out of the view.
SizeFactors fit_normalization(const Table& table, Modality& view, SizeFactors::Kind kind, Remarks& remarks) {
  std::vector<Index> counts = view.columns;
  std::erase_if(counts, [&](Index j) { return !is_plain_number(table.columns[j]); });
  SizeFactors size_factors = SizeFactors::fit(table, counts, kind);
  std::vector<double> factors = size_factors.of(table);
  std::vector<Index> empty = view.rows_in(table);
  std::erase_if(empty, [&](Index i) { return factors[i] > 0; });
  if (!empty.empty()) {
    remarks.warn("zero_rows", message("{} with no count above 0 cannot be normalized, so the counts are taken as "
                                      "missing; the first is '{}'.",
                                      count_of(std::ssize(empty), "object"), table.id(empty.front())));
  }
  const ExpressedFeatures expressed = expressed_features(table, counts, factors);
  if (expressed.columns.empty())
    throw InputError("no_features", message("{} leaves no feature: none is expressed", option("normalize")));
  std::erase_if(view.columns, [&](Index j) {
    return is_plain_number(table.columns[j]) && !std::ranges::binary_search(expressed.columns, j);
  });
  if (expressed.is_shallow) {
    remarks.note("shallow_counts", message("Most counts are under {:g}, so any count above 0 is taken as expressed.",
                                           kMinExpressedCount));
  }
  std::erase_if(factors, [](double factor) { return std::isnan(factor); });
  remarks.note("normalized",
               message("Divided the counts by size factors from {:.3g} to {:.3g}, and kept the {} of {} features that "
                       "are {} in at least {:g}% of the objects.",
                       std::ranges::min(factors), std::ranges::max(factors), expressed.columns.size(), counts.size(),
                       expressed.is_shallow ? "above 0" : format_text("{:g} or more", kMinExpressedCount),
                       100 * kMinExpressedShare));
  return size_factors;
}

/// The part's features before their adjustment, with the table's rules.
Table normalized_and_logged(const Correction::Part& part, const Table& table, std::vector<Rule> rules) {
  Table own{.rules = std::move(rules), .source_rows = table.source_rows};
  Preprocessing logarithm{.log = part.log};
  for (const Correction::Feature& feature : part.features) {
    logarithm.kept.push_back({std::ssize(own.columns), 0});
    own.columns.push_back(table.columns[feature.column]);
  }
  if (part.size_factors) {
    const std::vector<double> factors = part.size_factors->of(table);
    parallel_for(std::ssize(own.columns), [&](Index j) {
      if (!is_plain_number(own.columns[j])) return;
      std::vector<double> counts(factors.size());
      for (Index i = 0; i < std::ssize(counts); ++i) counts[i] = own.columns[j].values[i] / factors[i];
      own.columns[j].values = std::move(counts);
    });
  }
  return logarithm.apply(own);
}

void fit_adjustment(Correction::Part& part, const Table& table, const std::vector<std::string>& names,
                    Remarks& remarks) {
  const Table own = normalized_and_logged(part, table, {});
  const std::vector<Index> rows = Modality{.columns = iota(std::ssize(own.columns))}.rows_in(own);
  std::vector<std::string> described;
  for (const std::string& name : names) {
    const Column& column = part.covariates.emplace_back(Covariate::fit(table, name, rows, remarks)).column;
    described.push_back(format_text(
        "'{}' ({})", name, is_plain_number(column) ? "a number" : count_of(std::ssize(column.levels), "level")));
  }
  std::vector<Numbers> features;
  for (const Column& column : own.columns) {
    if (is_plain_number(column)) features.push_back(column.values);
  }
  if (features.empty()) throw InputError("not_numeric", message("{} needs numeric features", option("adjust")));
  std::vector<std::vector<double>> effects = fit_effects(design_matrix(table, part.covariates), features, rows);
  for (std::size_t j = 0, next = 0; j < own.columns.size(); ++j) {
    if (is_plain_number(own.columns[j])) part.features[j].effects = std::move(effects[next++]);
  }
  remarks.note("adjusted", message("Removed the effect of {} from {} by a linear model.", listed(described),
                                   count_of(std::ssize(features), "numeric feature")));
}

}  // namespace

Correction Correction::fit(const Table& table, std::span<const CorrectionOptions> views, Remarks& remarks) {
  std::vector<Modality> modalities = features_by_view(table, views);
  Correction correction;
  for (const Column& column : table.columns) correction.inputs.push_back(column.select({}));
  for (std::size_t v = 0; v < views.size(); ++v) {
    const CorrectionOptions& options = views[v];
    Remarks own;
    Part& part = correction.parts.emplace_back(Part{.log = options.preprocess.log});
    if (options.normalize) {
      part.size_factors = fit_normalization(table, modalities[v], *options.normalize, own);
    } else if (options.may_be_raw_counts) {
      warn_of_raw_counts(table, modalities[v].columns, own);
    }
    for (const Index j : modalities[v].columns) part.features.push_back({j});
    if (!options.adjust.empty()) fit_adjustment(part, table, options.adjust, own);
    add_remarks_of_view(remarks, options.view, own);
  }
  return correction;
}

Table Correction::apply(const Table& table) const {
  Table corrected = table;
  corrected.columns.clear();
  for (const Part& part : parts) {
    Table own = normalized_and_logged(part, table, corrected.rules);
    const Matrix<double> design = design_matrix(table, part.covariates);
    parallel_for(std::ssize(own.columns), [&](Index j) {
      const std::vector<double>& effects = part.features[j].effects;
      if (!effects.empty()) own.columns[j].values = without_effects(own.columns[j].values, design, effects);
    });
    corrected.rules = std::move(own.rules);
    std::ranges::move(own.columns, std::back_inserter(corrected.columns));
  }
  return corrected;
}

Correction Correction::with_needed_inputs() const {
  Correction needed{.parts = parts};
  std::vector<Index*> references;
  for (Part& part : needed.parts) {
    for (Feature& feature : part.features) references.push_back(&feature.column);
    if (!part.size_factors) continue;
    for (Index& column : part.size_factors->columns) references.push_back(&column);
  }
  // The columns keep their order, by which those of an array are matched.
  std::ranges::sort(references, {}, [](const Index* column) { return *column; });
  Index previous = -1;
  for (Index* column : references) {
    if (std::exchange(previous, *column) != *column) needed.inputs.push_back(inputs[*column]);
    *column = std::ssize(needed.inputs) - 1;
  }
  for (const Part& part : parts) {
    for (const Covariate& covariate : part.covariates) {
      if (find_named(needed.inputs, covariate.column.name) == nullptr) needed.inputs.push_back(covariate.column);
    }
  }
  return needed;
}

void Correction::mark_counts(std::vector<bool>& flags) const {
  for (const Part& part : parts) {
    if (!part.log && !part.size_factors) continue;
    for (const Feature& feature : part.features) flags[feature.column] = true;
  }
}

bool Correction::gives(const std::vector<Column>& columns) const {
  const auto is_input = [&](Index j) { return j >= 0 && j < std::ssize(inputs); };
  const auto is_numeric_input = [&](Index j) { return is_input(j) && is_plain_number(inputs[j]); };
  auto wanted = columns.begin();
  for (const auto& [size_factors, log, covariates, features] : parts) {
    if (size_factors && (size_factors->reference.size() != size_factors->columns.size() ||
                         size_factors->kind > SizeFactors::Kind::median_ratio ||
                         !std::ranges::all_of(size_factors->columns, is_numeric_input))) {
      return false;
    }
    Index terms = 0;
    for (const Covariate& covariate : covariates) {
      const Column* input = find_named(inputs, covariate.column.name);
      if (input == nullptr || (is_plain_number(covariate.column) && input->type > ColumnType::categorical))
        return false;
      terms += covariate.terms();
    }
    for (const auto& [j, effects] : features) {
      if (!is_input(j) || wanted == columns.end() || wanted->type != inputs[j].type ||
          wanted->levels != inputs[j].levels || std::ssize(effects) != (is_numeric_input(j) ? terms : 0)) {
        return false;
      }
      ++wanted;
    }
  }
  return wanted == columns.end() && std::ranges::all_of(inputs, [](const Column& input) { return input.size() == 0; });
}

Preprocessing fit_corrected(const Table& table, std::span<const CorrectionOptions> views, Remarks& remarks) {
  Correction correction = Correction::fit(table, views, remarks);
  Preprocessing steps;
  for (std::size_t v = 0; v < views.size(); ++v) {
    Correction::Part& part = correction.parts[v];
    PreprocessOptions rest = views[v].preprocess;
    rest.log = false;
    Remarks own;
    const Preprocessing selection = Preprocessing::fit(Correction{.parts = {part}}.apply(table), rest, own);
    add_remarks_of_view(remarks, views[v].view, own);
    const std::vector<Correction::Feature> all = std::exchange(part.features, {});
    for (const auto& [j, shift] : selection.kept) {
      part.features.push_back(all[j]);
      steps.kept.push_back({std::ssize(steps.kept), shift});
    }
  }
  steps.correction = std::make_shared<const Correction>(std::move(correction));
  return steps;
}

}  // namespace coterie
