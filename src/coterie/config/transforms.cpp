#include "coterie/config/transforms.h"

#include <algorithm>
#include <array>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/base/parse.h"
#include "coterie/base/words.h"
#include "coterie/config/recipe_fields.h"
#include "coterie/config/resolve.h"
#include "coterie/data/modality.h"
#include "coterie/methods/preset.h"
#include "coterie/transform/raw_counts.h"
#include "coterie/transform/sparse_features.h"

namespace coterie {
namespace {

constexpr int kPrincipalComponents = 50;  // scanpy's default.
constexpr int kVariableGenes = 2000;      // Seurat's default.
constexpr int kLatentComponents = 100;    // What scikit-learn recommends for latent semantic analysis.

/// The fields that a view may have its own values for.
constexpr std::array<std::string_view, 6> kViewSteps{"normalize", "log",          "adjust",
                                                     "center",    "top_features", "components"};

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

std::string view_of(const std::string& entry) {
  const std::string_view name = trim(std::string_view(entry).substr(0, entry.find(':')));
  if (!name.empty() && name.find('=') == std::string_view::npos) return std::string(name);
  throw InputError("invalid_view", message("{} takes a view's name and then its steps, as in rna:log:top-features=500, "
                                           "not '{}'",
                                           option("view_steps"), entry));
}

/// Sets "log" or "top-features=500".
void set_view_step(Recipe& recipe, const std::string& step) {
  const std::size_t equals = step.find('=');
  std::string name = step.substr(0, equals);
  std::string value = equals == std::string::npos ? "" : step.substr(equals + 1);
  std::ranges::replace(name, '-', '_');
  std::ranges::replace(value, '+', ',');
  if (std::ranges::count(kViewSteps, name) == 0) {
    throw InputError("invalid_view", message("in {}, a view's steps are normalize, log, adjust, center, top-features "
                                             "and components, not '{}'",
                                             option("view_steps"), step));
  }
  named(recipe_fields(), name, "option").set(recipe, value);
}

/// The recipe as it holds for one view.
Recipe recipe_of_view(const Recipe& recipe, const std::string& view) {
  Recipe own = recipe;
  for (const std::string& entry : *recipe.view_steps) {
    const std::vector<std::string> steps = split(entry, ':');
    for (std::size_t s = 1; s < steps.size() && steps[0] == view; ++s) set_view_step(own, steps[s]);
  }
  own.base.reset();  // It may be "custom", which only the run's options can vouch for.
  check_values(own);
  // Unless every view is reduced, the scale is applied to what the views give, and not to this one's features.
  if (!recipe.components) own.scale.reset();
  return own;
}

/// The value of an enumeration whose names are `names`.
template <class Kind>
std::optional<Kind> kind_named(const std::vector<std::string>& names, const std::optional<std::string>& name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Kind>(found - names.begin()));
}

Normalization row_normalization_of(const Recipe& recipe) {
  return kind_named<Normalization>(normalization_names(), recipe.normalize).value_or(Normalization::none);
}

ChainBranch branch_of(const Recipe& recipe, const std::string& view) {
  ChainBranch branch{.view = view};
  std::vector<Transform>& steps = branch.steps;
  const Normalization by_row = row_normalization_of(recipe);
  const bool are_cells = by_row == Normalization::counts && recipe.log != true && !takes_as_is(recipe);
  // A blank among counts is no low count, since that would be a 0.
  if (!takes_as_is(recipe) && recipe.normalize.value_or("none") == "none") steps.emplace_back(LowBlanks());
  if (const auto kind = kind_named<SizeFactors::Kind>(size_factor_names(), recipe.normalize))
    steps.emplace_back(SizeFactors{.kind = *kind});
  if (recipe.log == true) steps.emplace_back(Logarithm());
  if (by_row != Normalization::none) steps.emplace_back(RowNormalization{.kind = by_row});
  if (recipe.adjust) {
    std::vector<std::string> names;
    for (const std::string& name : *recipe.adjust) add_once(names, name);
    auto& adjustment = std::get<Adjustment>(steps.emplace_back(
        Adjustment{.finds_batches = !takes_as_is(recipe),
                   .is_by_type = are_cells || (is_latent_semantic(by_row) && !takes_as_is(recipe))}));
    for (const std::string& name : names) adjustment.covariates.push_back({.column = {.name = name}});
  }
  if (recipe.top_features || !recipe.components)
    steps.emplace_back(FeatureSelection{
        .top = recipe.top_features.value_or(0), .by_variance = by_row != Normalization::none, .by_excess = are_cells});
  if (recipe.components) {
    steps.emplace_back(
        Components{.count = *recipe.components,
                   .scale = requested_scale(recipe),
                   .is_centred = !is_latent_semantic(by_row) || recipe.center == true,
                   .is_latent = is_latent_semantic(by_row),
                   .skips_empty_rows = !view.empty() || (by_row != Normalization::none && recipe.as_is != true),
                   .removes_depth = are_cells});
  } else if (recipe.center == true) {
    steps.emplace_back(Centring());
  }
  if (by_row != Normalization::none) branch.adjust_last();
  return branch;
}

Normalization normalization_for(const Table& features, bool log) {
  const std::vector<Index> rows = rows_to_fit_components(features);
  Table sample = std::ssize(rows) < features.rows() ? features.select(rows) : features;
  if (log) Logarithm().apply(sample);
  make_sparse(sample);
  return usual_normalization(sample.sparse->matrix);
}

void complete_for_raw_counts(Recipe& recipe, const Table& features, Remarks& remarks) {
  constexpr double kNotableDepthRatio = 1.5;
  const bool has_size_factors = kind_named<SizeFactors::Kind>(size_factor_names(), recipe.normalize).has_value();
  if (recipe.as_is == true || (recipe.normalize && (!has_size_factors || recipe.log))) return;
  const std::optional<RawCounts> counts = as_raw_counts(features);
  if (!counts) return;
  const std::string kind = counts->has_many_zeros ? "total" : "median-ratio";
  // Leaving out the rare features would take away some of those that were given weights.
  if (takes_as_is(recipe) || recipe.feature_weights) {
    if (recipe.normalize || counts->depth_ratio < kNotableDepthRatio) return;
    remarks.warn("raw_counts",
                 message("The features look like raw counts, and the objects' totals differ {:.1f}-fold between the "
                         "lowest and the highest tenth. If that is sequencing depth, use {} and {}; {} says that it is "
                         "not.",
                         counts->depth_ratio, option("normalize", kind), option("log"), option("normalize", "none")));
    return;
  }
  Message steps = recipe.normalize ? Message() : message("{}", option("normalize", kind));
  if (!recipe.log) steps += message("{}{}", steps.empty() ? "" : " and ", option("log"));
  remarks.note(
      "taken_as_counts",
      message("The features look like raw counts, so they were given {}. {} leaves that out.", steps, option("as_is")));
  set_default(recipe.normalize, kind);
  set_default(recipe.log, true);
}

void complete_for_features(Recipe& recipe, Table features, Remarks& remarks) {
  if (recipe.adjust)
    std::erase_if(features.columns, [&](const Column& c) { return std::ranges::count(*recipe.adjust, c.name) > 0; });
  if (features.sparse && kind_named<SizeFactors::Kind>(size_factor_names(), recipe.normalize)) {
    throw InputError("needs_features", message("{} needs a dense table; for sparse counts, use {}",
                                               option("normalize", *recipe.normalize), option("normalize", "counts")));
  }
  if (features.sparse) set_default(recipe.normalize, "auto");
  if (!features.sparse) complete_for_raw_counts(recipe, features, remarks);
  const bool is_chosen = recipe.normalize == "auto";
  if (is_chosen)
    recipe.normalize = normalization_names()[static_cast<int>(normalization_for(features, recipe.log == true))];
  const Normalization by_row = row_normalization_of(recipe);
  if (by_row == Normalization::counts && !takes_as_is(recipe) && features.features() > kVariableGenes)
    set_default(recipe.top_features, kVariableGenes);
  if (features.sparse || is_chosen || by_row != Normalization::none)
    set_default(recipe.components, is_latent_semantic(by_row) ? kLatentComponents : kPrincipalComponents);
}

/// The steps that `own` has and `asked` has not, as they follow a view's name in `view_steps`.
std::string added_steps(const Recipe& asked, const Recipe& own) {
  std::string steps;
  for (const std::string_view name : kViewSteps) {
    const RecipeField& field = named(recipe_fields(), name, "option");
    if (field.is_set(own) && (!field.is_set(asked) || field.get(asked) != field.get(own)))
      steps += format_text(":{}={}", name, field.get(own));
  }
  return steps;
}

}  // namespace

std::vector<std::string> size_factor_names() { return {"total", "median-ratio"}; }

std::vector<std::string> view_names(const Recipe& recipe) {
  std::vector<std::string> names;
  for (const std::string& entry : recipe.view_steps.value_or(std::vector<std::string>()))
    add_once(names, view_of(entry));
  return names;
}

void add_views(Recipe& recipe, const std::vector<std::string>& names) {
  const std::vector<std::string> known = view_names(recipe);
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) == 0)
      (recipe.view_steps ? *recipe.view_steps : recipe.view_steps.emplace()).push_back(name);
  }
}

void complete_transforms(Recipe& request, const Table& table, Remarks& remarks) {
  if (table.features() == 0) {
    for (const std::string_view name : kViewSteps) {
      if (const RecipeField& field = named(recipe_fields(), name, "option");
          field.is_set(request) && field.get(request) != "false" && field.get(request) != "none") {
        throw InputError("no_features", message("{} needs features, and the table has none", option(name)));
      }
    }
  }
  if (!request.view_steps) complete_for_features(request, features_of_view(table, {}), remarks);
  for (const std::string& view : view_names(request)) {
    const Recipe asked = recipe_of_view(request, view);
    Recipe own = asked;
    Remarks of_view;
    complete_for_features(own, features_of_view(table, view), of_view);
    add_remarks_of_view(remarks, view, of_view);
    if (const std::string steps = added_steps(asked, own); !steps.empty()) request.view_steps->push_back(view + steps);
  }
  if (request.components) set_default_scale(request, "none");
}

Chain chain_of(const Recipe& recipe) {
  Chain chain;
  if (!recipe.view_steps) chain.branches.push_back(branch_of(recipe, {}));
  for (const std::string& view : view_names(recipe))
    chain.branches.push_back(branch_of(recipe_of_view(recipe, view), view));
  return chain;
}

std::vector<std::string> covariate_names(const Recipe& recipe) { return chain_of(recipe).covariates(); }

}  // namespace coterie
