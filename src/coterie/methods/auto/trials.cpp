#include "coterie/methods/auto/trials.h"

#include <algorithm>
#include <cmath>

#include "coterie/data/weights.h"
#include "coterie/ensemble/bases/cuts.h"
#include "coterie/ensemble/bases/landmarks.h"

namespace coterie {
namespace {

constexpr Index kMinVariablesToSubset = 4;
constexpr Index kClustersPerComponent = 2;

/// Stored evidence starts with its format. In format 2 it started with a logarithm, which was below this.
constexpr double kEvidenceFormat = 3;

Index fraction_of(Index count, double fraction) {
  return static_cast<Index>(std::ceil(fraction * static_cast<double>(count)));
}

/// The base clusterers in the order in which trials take them, each as often as it has turns.
TrialSettings with_turns(TrialSettings settings) {
  for (const BaseClusterer* base : std::vector(settings.bases))
    settings.bases.insert(settings.bases.end(), base->trials.turns - 1, base);
  return settings;
}

std::vector<FeatureSpan> draw_subset(const std::vector<FeatureSpan>& variables, Random& random) {
  const Index count =
      fraction_of(std::ssize(variables), random.uniform(kTuning.min_variable_fraction, kTuning.max_variable_fraction));
  std::vector<FeatureSpan> subset;
  for (const Index v : random.sample(std::ssize(variables), count)) subset.push_back(variables[v]);
  return subset;
}

Index draw_components(Index available, Scaling scaling, int min_k, Random& random) {
  if (!random.chance(kTuning.truncation_chance)) return available;
  const Index fewest = std::max<Index>(has_unit_rows(scaling) ? 3 : 2, 1 + (min_k / kClustersPerComponent));
  if (fewest >= available) return available;
  return static_cast<Index>(log_uniform(static_cast<double>(fewest), static_cast<double>(available + 1), random));
}

bool is_finite(const Matrix<float>& parameters) {
  return std::ranges::all_of(parameters.values(), [](float x) { return std::isfinite(x); });
}

}  // namespace

std::optional<TrialEvidence> TrialEvidence::of(const Labeling& labeling) {
  if (!labeling.member()) return std::nullopt;
  const std::vector<double>& x = labeling.member()->evidence;
  constexpr Index kFirstLabel = 12;
  const auto is_label = [](double number) { return number >= 0 && number < Ensemble::kMostMembers; };
  if (std::ssize(x) <= kFirstLabel || x.front() != kEvidenceFormat || !is_label(x[6]) ||
      !std::ranges::all_of(x, [](double number) { return std::isfinite(number); }) ||
      !std::all_of(x.begin() + kFirstLabel, x.end(), is_label)) {
    return std::nullopt;
  }
  return TrialEvidence{.criteria = {.log_mean_cut = x[1],
                                    .log_shape_cut = x[8],
                                    .latent_class = x[2],
                                    .buried = x[9],
                                    .modularity = x[10]},
                       .kind = {.rows = x[3], .few_variables = x[4], .discrete = x[5], .many_measurements = x[11]},
                       .number = static_cast<Index>(x[6]),
                       .clusters = labeling.k(),
                       .smallest_cluster = x[7],
                       .compared = Partition({x.begin() + kFirstLabel, x.end()})};
}

std::vector<double> TrialEvidence::as_numbers() const {
  std::vector numbers{
      kEvidenceFormat,        criteria.log_mean_cut, criteria.latent_class,       kind.rows,
      kind.few_variables,     kind.discrete,         static_cast<double>(number), smallest_cluster,
      criteria.log_shape_cut, criteria.buried,       criteria.modularity,         kind.many_measurements};
  numbers.insert(numbers.end(), compared.labels().begin(), compared.labels().end());
  return numbers;
}

Index trial_count(const TrialSettings& settings, Index rows, int members, double fraction) {
  constexpr Index kEnoughForFewMembers = 72;
  constexpr Index kMaxTrials = 500;  // Every pair of them is compared.
  const Index count = std::clamp(fraction_of(members, kTuning.trials_per_member(rows)),
                                 std::min(Index{3} * members, kEnoughForFewMembers), kMaxTrials);
  const Index round = std::ssize(with_turns(settings).bases);
  return (fraction_of(count, fraction) + round - 1) / round * round;
}

Index early_trial_count(const TrialSettings& settings) {
  constexpr Index kMinTrials = 20;
  return std::max(kMinTrials, 2 * std::ssize(with_turns(settings).bases));
}

TrialRunner::TrialRunner(const Plan& plan, TrialSettings settings, const Objects& objects, Remarks& remarks)
    : settings_(with_turns(std::move(settings))),
      random_(Random(plan.seed).branch("trials")),
      sample_(plan, objects, remarks),
      lenses_(principal_lenses(sample_, random_)),
      meter_(sample_, lenses_,
             plan.k.is_single() ? CriteriaMeter::Purpose::trials : CriteriaMeter::Purpose::choice_of_k, random_) {}

/// A clusterer that is too slow for so many clusters leaves its turn to the next.
const BaseClusterer& TrialRunner::base_of(Index number, KRange k) const {
  const std::vector<const BaseClusterer*>& bases = settings_.bases;
  for (std::size_t next = number; next < number + bases.size(); ++next) {
    if (k.least <= bases[next % bases.size()]->trials.max_k) return *bases[next % bases.size()];
  }
  return *bases[number % bases.size()];
}

Index TrialRunner::quickest_trial() const {
  const auto reach = [](const BaseClusterer* base) { return base->trials.max_k_to_choose; };
  return std::ranges::max_element(settings_.bases, {}, reach) - settings_.bases.begin();
}

Trial TrialRunner::prepare(Index number, KRange k) const {
  // Every seed has the same plan of lenses, so that the balance among them adds nothing to the answer's variance. The
  // subsamples, the starts and the clusterers' settings follow the seed.
  Random design = Random(0).branch("design", number);
  Random random = random_.branch("trial", number);
  Trial trial{.number = number, .base = &base_of(number, k), .max_k = k.most};
  const Index round = std::ssize(settings_.bases);
  const auto& shared = lenses_[((number / round) + (3 * (number % round) / 2)) % std::ssize(lenses_)];
  const Scaling scaling = shared->scaling();

  std::vector<FeatureSpan> variables =
      scaling == Scaling::measurements ? sample_.judged_variables() : sample_.variables();
  const bool is_subset = std::ssize(variables) >= kMinVariablesToSubset && std::ssize(variables) < kTuning.wide &&
                         design.chance(kTuning.subset_chance);
  if (is_subset) variables = draw_subset(variables, design);
  const Index rows = sample_.rows().size();
  const std::vector<Index> subsample = draw_rows(
      sample_.rows().table,
      std::max<Index>(k.most, fraction_of(rows, design.uniform(kTuning.min_row_fraction, kTuning.max_row_fraction))),
      random);

  TrialData data{.max_rounds = settings_.max_rounds};
  // Each k needs some trials. So the first round keeps all the components, and its quickest clusterers serve every k.
  const bool is_first_round = number < round;
  int reach = trial.base->trials.max_k_to_choose;
  const auto is_quicker = [&](const BaseClusterer* base) { return base->trials.max_k_to_choose > reach; };
  if (is_first_round && std::ranges::none_of(settings_.bases, is_quicker)) reach = k.most;
  if (trial.base->trials.models_variables && std::ssize(variables) <= kTuning.very_wide) {
    trial.lens = lens_of_variables(sample_, variables, random);
    data.training = std::make_shared<Tiles>(trial.lens.of_rows(sample_.jittered(), subsample));
    data.all = std::make_shared<Tiles>(trial.lens.of_all(sample_.rows()));
  } else {
    const auto lens =
        is_subset ? std::make_shared<const PrincipalLens>(sample_, scaling, variables, random.branch("view")) : shared;
    const Index components =
        is_first_round ? lens->components() : draw_components(lens->components(), scaling, k.least, design);
    if (components < lens->components()) reach = std::min(reach, static_cast<int>(kClustersPerComponent * components));
    trial.lens = lens->lens(components);
    data.training = std::make_shared<Tiles>(lens->jittered(components).select(subsample));
    data.all = std::make_shared<Tiles>(lens->rows(components));
    data.are_components = true;
  }
  data.max_k = trial.max_k = std::clamp(reach, k.least, k.most);
  trial.rows = data.all;
  trial.fitter = prepare_trial(*trial.base, data, random.branch("fit"));
  return trial;
}

std::optional<Labeling> TrialRunner::fit(const Trial& trial, int k) const {
  FeatureFit fit = trial.fitter(k);
  if (trial.base->label == label_by_landmarks && sample_.rows().size() >= kTuning.many_rows)
    thin_landmarks(fit, *trial.rows, random_.branch("landmarks", trial.number));
  if (!std::ranges::all_of(fit.parameters, is_finite)) return std::nullopt;
  TrialEvidence measured = evidence(trial, fit.labels, kTuning.compared_rows(k));
  // In a choice of k it would favour every k that adds slivers to the real groups.
  if (meter_.kind().many_measurements > 0) measured.criteria.modularity = meter_.modularity(Partition(fit.labels));
  Member member{.base = std::string(trial.base->name),
                .k = k,
                .evidence = measured.as_numbers(),
                .lens = trial.lens,
                .parameters = std::move(fit.parameters)};
  return for_objects(std::move(member), fit.labels);
}

Labeling TrialRunner::teach(const Pupils& pupils, Index number, int k) const {
  const PrincipalLens& lens = *lenses_[number / 2 % std::ssize(lenses_)];
  auto [base, fit] = pupils.teach(number, lens.rows(lens.components()), random_.branch("pupil", number));
  return for_objects({.base = std::string(base),
                      .k = k,
                      .lens = lens.lens(lens.components()),
                      .parameters = std::move(fit.parameters)},
                     fit.labels);
}

Labeling TrialRunner::for_objects(Member member, std::span<const Label> labels) const {
  for (Index& feature : member.lens.features) feature = sample_.origins().features[feature];
  return Labeling(for_objects(labels), std::make_shared<const Member>(std::move(member)));
}

TrialEvidence TrialRunner::evidence(const Trial& trial, const std::vector<Label>& labels, Index compared) const {
  const Partition partition(labels);
  return {meter_.measure(partition, CriteriaMeter::Purpose::trials),
          meter_.kind(),
          trial.number,
          partition.k(),
          static_cast<double>(partition.cluster_sizes().back()) / meter_.kind().rows,
          Partition(evenly_spaced(labels, compared))};
}

std::vector<Label> TrialRunner::for_objects(std::span<const Label> labels) const {
  const std::vector<Index>& places = sample_.origins().places;
  std::vector<Label> own(places.size());
  std::ranges::transform(places, own.begin(), [&](Index place) { return labels[place]; });
  return own;
}

}  // namespace coterie
