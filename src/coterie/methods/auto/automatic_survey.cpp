#include "coterie/methods/auto/automatic_survey.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/data/noise.h"
#include "coterie/numeric/principal.h"
#include "coterie/numeric/vectors.h"

namespace coterie {
namespace {

bool has_units(const Column& column) {
  return column.type == ColumnType::numeric || column.type == ColumnType::interval ||
         column.type == ColumnType::histogram;
}

}  // namespace

Survey::Survey(const Plan& plan, const Objects& objects, bool sampled)
    : objects_(objects), scaling_is_free_(plan.members_choose_scale) {
  Random random = Random(plan.seed).branch("survey");
  if (const Index ample = std::max(5000, 50 * plan.k.most); sampled && objects.size() > ample) {
    sample_.emplace(objects.select(random.sample(objects.size(), ample)));
  }
  choose_variables();
  for (const Scaling scaling : {Scaling::soft, Scaling::range}) {
    const Tiles data = view(measures_, allowed(scaling), kMostDimensions, random).of_all(sample());
    graphs_.emplace_back(data);
    if (points_.empty()) points_ = data.rows(iota(data.objects()));
    if (!scaling_is_free_) break;
  }
  total_squares_ = std::inner_product(points_.values().begin(), points_.values().end(), points_.values().begin(), 1e-30,
                                      std::plus(), [](double a, double b) { return a * b; });
}

void Survey::choose_variables() {
  // With fewer rows the tests have no power, and among more features nearly every one depends on some other.
  constexpr Index kFewestRows = 40;
  constexpr Index kMostFeatures = 200;
  const std::vector<Encoding::Variable>& all = objects_.encoding.variables;
  const auto is_constant = [&](Index j) { return all[j].deviation == 0; };
  variables_ = iota(std::ssize(all));
  if (!std::all_of(variables_.begin(), variables_.end(), is_constant)) std::erase_if(variables_, is_constant);
  if (variables_.size() > 2 && sample().size() >= kFewestRows && objects_.features.features() <= kMostFeatures) {
    noise_ = noise_variables(View().of_all(sample()), objects_.encoding);
    std::erase_if(noise_, is_constant);
    if (noise_.size() + 2 > variables_.size()) noise_.clear();
    std::erase_if(variables_, [&](Index j) { return std::binary_search(noise_.begin(), noise_.end(), j); });
  }
  measures_ = variables_;
  std::erase_if(measures_, [&](Index j) { return !all[j].levels.empty(); });
  if (measures_.size() < 2 || 3 * measures_.size() < variables_.size()) measures_ = variables_;
  std::vector<double> deviations;
  for (const Index j : variables_) {
    if (has_units(objects_.table.columns[j])) deviations.push_back(all[j].deviation);
  }
  if (deviations.empty()) return;
  std::sort(deviations.begin(), deviations.end());
  median_deviation_ = std::sqrt(deviations[deviations.size() / 2]) * std::sqrt(deviations[(deviations.size() - 1) / 2]);
}

double Survey::factor(Index variable, Scaling scaling) const {
  // Where the scaling is free, the features come standardised.
  constexpr double kTypicalRangeShare = 0.2;  // A measure's deviation over its range.
  const Encoding::Variable& spread = objects_.encoding.variables[variable];
  if (spread.deviation == 0) return 1;
  if (has_soft_categories() && !spread.levels.empty()) return scaling == Scaling::range ? kTypicalRangeShare / 2 : 0.5;
  if (scaling == Scaling::standard) return 1;
  if (scaling == Scaling::range) return spread.deviation / spread.range;
  return has_units(objects_.table.columns[variable]) ? std::clamp(spread.deviation / median_deviation_, 0.5, 2.0) : 1;
}

View Survey::view(std::span<const Index> variables, Scaling scaling, Index dimensions, Random& random) const {
  View view;
  view.keep_variables(objects_, variables);
  view.draw_donors(sample(), random);
  if (scaling != Scaling::given) {
    for (const Index j : variables) {
      view.scales.insert(view.scales.end(), objects_.encoding.variables[j].features(),
                         static_cast<float>(factor(j, scaling)));
    }
  }
  if (std::ssize(view.features) > dimensions) reduce_dimensions(view, sample(), dimensions, random);
  return view;
}

double Survey::log_cut(std::span<const Label> labels, int k) const {
  double sum = 0;
  for (const NeighbourGraph& graph : graphs_) sum += std::log(graph.cut(labels, k));
  return sum / static_cast<double>(graphs_.size());
}

double Survey::log_densest_border(std::span<const Label> labels, int k) const {
  double sum = 0;
  for (const NeighbourGraph& graph : graphs_) sum += std::log(graph.densest_border(labels, k));
  return sum / static_cast<double>(graphs_.size());
}

double Survey::scatter(std::span<const Label> labels, int k) const {
  Matrix<double> sums(k, points_.columns());
  std::vector<double> sizes(k);
  for (Index i = 0; i < points_.rows(); ++i) {
    ++sizes[labels[i]];
    for (Index f = 0; f < points_.columns(); ++f) sums(labels[i], f) += points_(i, f);
  }
  double between = 0;
  for (Label c = 0; c < k; ++c) {
    for (const double sum : sums.row(c)) between += sum * sum / std::max(1.0, sizes[c]);
  }
  return std::max(1e-6, 1 - (between / total_squares_));
}

void reduce_dimensions(View& view, const Objects& objects, Index dimensions, Random& random) {
  // The cost is quadratic in the lesser of the rows and the features.
  const Index ample = view.features.size() > 200 ? 400 : 1000;
  const Tiles data =
      objects.size() <= ample ? view.of_all(objects) : view.of_rows(objects, random.sample(objects.size(), ample));
  view.projection = principal_directions(data.rows(iota(data.objects())), dimensions);
}

}  // namespace coterie
