#include "coterie/store/serialize.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "coterie/base/message.h"
#include "coterie/base/named.h"
#include "coterie/config/recipe_fields.h"

namespace coterie {

// These small parts are found by argument-dependent lookup, so they cannot hide in an unnamed namespace.
static void serialize(Archive& archive, Share& share) { archive(share.level, share.weight); }
static void serialize(Archive& archive, Bin& bin) { archive(bin.lower, bin.upper, bin.weight); }
static void serialize(Archive& archive, Band& band) { archive(band.lower, band.upper, band.name); }
static void serialize(Archive& archive, Rule::Values& values) {
  archive(values.column, values.levels, values.lower, values.upper);
}
static void serialize(Archive& archive, Rule& rule) { archive(rule.premise, rule.conclusion, rule.hierarchical); }
static void serialize(Archive& archive, Encoding::Variable& variable) {
  archive(variable.first_feature, variable.means, variable.levels, variable.deviation, variable.range, variable.factor);
  archive.added();
}

static void serialize(Archive& archive, OptionRef& option) { archive(option.name, option.value); }
static void serialize(Archive& archive, RowRef& row) { archive(row.row); }
static void serialize(Archive& archive, ClusterRef& cluster) { archive(cluster.cluster); }

static void serialize(Archive& archive, Diagnostic& diagnostic) {
  archive(diagnostic.code, diagnostic.severity, diagnostic.message.parts);
  archive.require(diagnostic.severity <= Severity::error);
}

static void serialize(Archive& archive, Numbers& numbers) {
  std::vector<double> values(numbers.size());
  for (Index i = 0; i < numbers.size(); ++i) values[i] = numbers[i];
  archive(values);
  if (archive.is_reading()) numbers = std::move(values);
}

static void serialize(Archive& archive, NamedMatrix& matrix) {
  archive(matrix.name, matrix.square);
  archive.require(matrix.square != nullptr);
}

static void serialize(Archive& archive, Metric::Variable& variable) {
  archive(variable.column, variable.lowest, variable.range, variable.weight);
}

static void serialize(Archive& archive, Metric& metric) {
  archive(metric.name, metric.gamma, metric.order, metric.similarity, metric.variables);
  archive.added();
}

static void serialize(Archive& archive, Proximity& proximity) {
  archive(proximity.name, proximity.metric, proximity.ready_made, proximity.factor);
  archive.added();
}

namespace {

bool is_a_tree(const Taxonomy& taxonomy, Index leaves) {
  const Index nodes = std::ssize(taxonomy.parents);
  if (nodes == 0) return true;
  if (nodes != leaves + std::ssize(taxonomy.inner_names)) return false;
  for (Index node = 0; node < nodes; ++node) {
    Index steps = 0;
    for (int above = taxonomy.parents[node]; above != -1; above = taxonomy.parents[above]) {
      if (above < leaves || above >= nodes || ++steps > nodes) return false;
    }
  }
  return true;
}

bool is_sound(const Column& column) {
  const ColumnType type = column.type;
  const Index n = column.size();
  const Index levels = std::ssize(column.levels);
  const bool is_set = type == ColumnType::set || type == ColumnType::weighted_set;
  const bool is_histogram = type == ColumnType::histogram;
  bool sound = type <= ColumnType::histogram && is_a_tree(column.taxonomy, levels) &&
               column.values.size() == (is_set || is_histogram ? 0 : n) &&
               column.upper.size() == (type == ColumnType::interval ? n : 0) &&
               std::ssize(column.sets) == (is_set ? n : 0) && std::ssize(column.histograms) == (is_histogram ? n : 0);
  for (Index i = 0; sound && i < n && (type == ColumnType::categorical || type == ColumnType::ordinal); ++i) {
    sound = std::isnan(column.values[i]) || (column.values[i] >= 0 && column.values[i] < levels);
  }
  for (const std::vector<Share>& set : column.sets) {
    for (const Share& share : set) sound = sound && share.level >= 0 && share.level < levels;
  }
  for (const std::vector<Bin>& bins : column.histograms) {
    for (const Bin& bin : bins) sound = sound && std::isfinite(bin.lower + bin.upper + bin.weight) && bin.weight >= 0;
  }
  const Notation& notation = column.notation;
  sound = sound && (notation.level_codes.empty() || std::ssize(notation.level_codes) == levels) &&
          (!notation.blank_is_unticked || (type == ColumnType::categorical && levels == 2));
  return sound && std::ranges::all_of(column.not_applicable, [&](Index row) { return row >= 0 && row < n; });
}

/// A byte a label, or two, in the member's own numbering; the greatest value is missing.
template <class Stored>
void serialize_labels(Archive& archive, std::vector<Label>& labels) {
  std::vector<Stored> stored(labels.begin(), labels.end());
  archive(stored);
  labels.resize(stored.size());
  std::ranges::transform(stored, labels.begin(),
                         [](Stored label) { return Labeling::is_missing(label) ? kNoLabel : label; });
}

}  // namespace

/// By name, as on the command line, so that a new field changes no format.
void serialize(Archive& archive, Recipe& recipe) {
  std::vector<std::string> words;
  for (const RecipeField& field : recipe_fields()) {
    if (field.is_set(recipe)) words.insert(words.end(), {std::string(field.name), field.get(recipe)});
  }
  archive(words);
  for (std::size_t i = 0; archive.is_reading() && i + 1 < words.size(); i += 2) {
    const RecipeField* field = find_named(recipe_fields(), words[i]);
    if (field == nullptr) {
      throw InputError(
          "newer_format",
          message("its recipe has the option '{}', which only a newer coterie knows; upgrade coterie", words[i]));
    }
    field->set(recipe, words[i + 1]);
  }
  if (archive.version() < 3 && archive.is_reading()) recipe = as_stored(recipe);
  // In format 2, a recipe of segments names a distance that it does not use.
  if (archive.version() == 2 && archive.is_reading()) drop_unused(recipe, {});
}

void serialize(Archive& archive, Remarks& remarks) {
  archive(remarks.notes, remarks.warnings);
  archive.added(remarks.diagnostics);
  if (!archive.is_reading() || archive.version() > 1) return;
  // Format 1 has only the sentences.
  const Remarks sentences = std::exchange(remarks, {});
  for (const std::string& note : sentences.notes) remarks.note("unclassified", note);
  for (const std::string& warning : sentences.warnings) remarks.warn("unclassified", warning);
}

static void serialize(Archive& archive, Notation& notation) {
  archive(notation.missing_codes, notation.level_codes, notation.unit_seconds, notation.day_start, notation.is_circle,
          notation.blank_is_unticked);
  archive.added();
}

void serialize(Archive& archive, Column& column) {
  archive(column.name, column.type, column.values, column.upper, column.sets, column.histograms, column.levels,
          column.taxonomy.inner_names, column.taxonomy.parents, column.not_applicable);
  archive.added(column.bands, column.notation);
  archive.require(!archive.is_reading() || is_sound(column));
}

void serialize(Archive& archive, Table& table) {
  archive(table.columns, table.dissimilarities, table.rules, table.ids, table.truth, table.annotations, table.remarks);
  archive.added(table.weights, table.weights_name, table.chances);
  archive.require(
      std::ranges::all_of(table.columns, [&](const Column& column) { return column.size() == table.rows(); }));
}

/// The chain and its steps list their own fields.
template <class Part>
  requires requires(Part part) { part.fields(); }
static void serialize(Archive& archive, Part& part) {
  std::apply([&](auto&... fields) { archive.added(fields...); }, part.fields());
}

void serialize(Archive& archive, Chain& chain) { archive.added(chain.branches, chain.inputs); }

void serialize(Archive& archive, Encoding& encoding) {
  archive(encoding.scale, encoding.variables);
  archive.added();
}

void serialize(Archive& archive, Lens& lens) {
  // A file has the matrix itself, so that it does not depend on how random numbers are drawn.
  Matrix<float> drawn = lens.redrawn ? lens.redrawn->draw() : Matrix<float>();
  archive(lens.features, lens.donors, lens.scales, lens.redrawn ? drawn : lens.projection);
  archive.added(lens.log_origins, lens.log_rates, lens.offsets, lens.unit_length);
}

void serialize(Archive& archive, Member& member) {
  archive(member.base, member.k, member.evidence, member.lens, member.parameters, member.proximities, member.exemplars,
          member.exemplar_labels, member.relevance);
  archive.added(member.modality, member.sums_exemplars);
}

void serialize(Archive& archive, std::vector<Labeling>& labelings) {
  const std::size_t count = archive.length(labelings.size(), 1);
  for (std::size_t l = 0; l < count; ++l) {
    std::shared_ptr<const Member> member;
    std::vector<Label> labels;
    if (!archive.is_reading()) {
      member = labelings[l].member();
      labels.resize(labelings[l].size());
      for (Index i = 0; i < std::ssize(labels); ++i) labels[i] = labelings[l].given_label(i);
    }
    bool wide = std::ranges::any_of(labels, [](Label label) { return label >= UINT8_MAX; });
    archive(member, wide);
    if (wide) {
      serialize_labels<std::uint16_t>(archive, labels);
    } else {
      serialize_labels<std::uint8_t>(archive, labels);
    }
    if (archive.is_reading()) labelings.emplace_back(labels, std::move(member));
  }
}

}  // namespace coterie
