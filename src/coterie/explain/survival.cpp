#include "coterie/explain/survival.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/message.h"
#include "coterie/base/random.h"
#include "coterie/base/words.h"
#include "coterie/data/table_checks.h"
#include "coterie/explain/hazard_ratios.h"
#include "coterie/numeric/chi_squared.h"
#include "coterie/parse/cells/numbers.h"

namespace coterie {
namespace {

/// The usual bound below which a chi-squared approximation is doubted.
constexpr double kMinExpectedEvents = 5;

/// 0 for censored and 1 for the event, or 2.
int event_code(const Column& column, Index row) {
  const std::string cell = lowercase(column.cell(row));
  const std::string word = cell.substr(0, cell.find(':'));
  if (is_one_of(word, {"true", "t", "yes", "y", "dead", "deceased", "died", "event"})) return 1;
  if (is_one_of(word, {"false", "f", "no", "n", "alive", "living", "censored"})) return 0;
  const std::vector<double>& codes = column.notation.level_codes;
  const bool is_labelled_flag = codes == std::vector{0.0, 1.0};
  const double number = is_labelled_flag ? column.values[row] : read_number(word).value_or(-1);
  if (number == 0 || number == 1 || number == 2) return static_cast<int>(number);
  throw InputError("invalid_event",
                   message("{} needs 1 for an event and 0 for a censored time, but '{}' is {} in row {}",
                           option("survival"), column.name, in_quotes(column.cell(row)), RowRef{row}));
}

double follow_up_time(const Column& column, Index row) {
  const double time =
      column.type == ColumnType::numeric ? column.values[row] : read_number(column.cell(row)).value_or(-1);
  if (time >= 0 && std::isfinite(time)) return time;
  throw InputError("invalid_time", message("{} needs a time of 0 or more first, but '{}' is {} in row {}",
                                           option("survival"), column.name, in_quotes(column.cell(row)), RowRef{row}));
}

/// Times that differ only by rounding, as those made by subtraction do, are one time. The tolerance is that of R's
/// survival package: the root of the machine's precision, absolute or relative to the mean of the different times.
void merge_near_ties(std::vector<double>& times) {
  std::vector<double> distinct = times;
  std::erase_if(distinct, [](double time) { return std::isnan(time); });
  std::ranges::sort(distinct);
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  const double mean = std::accumulate(distinct.begin(), distinct.end(), 0.0) / static_cast<double>(distinct.size());
  const double tolerance = std::sqrt(std::numeric_limits<double>::epsilon()) * std::max(1.0, mean);
  std::vector<double> firsts;
  for (std::size_t i = 0; i < distinct.size(); ++i) {
    if (i == 0 || distinct[i] - distinct[i - 1] > tolerance) firsts.push_back(distinct[i]);
  }
  for (double& time : times) {
    if (!std::isnan(time)) time = std::ranges::upper_bound(firsts, time)[-1];
  }
}

/// Where a curve over these steps first falls to 1/2.
double median_time(const std::vector<SurvivalCurve::Step>& steps, const std::vector<double>& curve) {
  constexpr double kRounding = 1e-8;
  const auto half = std::ranges::find_if(curve, [](double s) { return s < 0.5 + kRounding; });
  if (half == curve.end()) return SurvivalCurve::kNotReached;
  const double time = steps[half - curve.begin()].time;
  const auto below = std::find_if(half, curve.end(), [&](double s) { return s < *half; });
  return *half < 0.5 - kRounding || below == curve.end() ? time
                                                         : std::midpoint(time, steps[below - curve.begin()].time);
}

void estimate_curve(SurvivalCurve& curve) {
  std::vector<double> middle;
  std::vector<double> lower;
  std::vector<double> upper;
  double survival = 1;
  double log_variance = 0;
  for (SurvivalCurve::Step& step : curve.steps) {
    const auto at_risk = static_cast<double>(step.at_risk);
    const auto events = static_cast<double>(step.events);
    survival *= 1 - (events / at_risk);
    step.survival = survival;
    middle.push_back(survival);
    if (step.events == step.at_risk) break;  // A curve at 0 has no confidence limits.
    log_variance += events / (at_risk * (at_risk - events));
    lower.push_back(survival * std::exp(-kNormalQuantile * std::sqrt(log_variance)));
    upper.push_back(survival * std::exp(kNormalQuantile * std::sqrt(log_variance)));
    step.lower = lower.back();
    step.upper = std::min(1.0, upper.back());
  }
  curve.median = median_time(curve.steps, middle);
  curve.median_lower = median_time(curve.steps, lower);
  curve.median_upper = median_time(curve.steps, upper);
}

/// Adds what the events at one time contribute to the expected events and to their hypergeometric covariance.
void add_event_time(Survival& survival, Matrix<double>& covariance, const std::vector<double>& at_risk, double events) {
  const double total = std::reduce(at_risk.begin(), at_risk.end());
  const double spread = total > 1 ? events * (total - events) / (total - 1) : 0;
  for (Index a = 0; a < covariance.rows(); ++a) {
    const double share = at_risk[a] / total;
    survival.clusters[a].expected_events += events * share;
    covariance(a, a) += spread * share;
    for (Index b = 0; b < covariance.columns(); ++b) covariance(a, b) -= spread * share * at_risk[b] / total;
  }
}

/// The statistic is (O - E)' V⁻ (O - E). V is singular, so elimination passes over the clusters that the earlier ones
/// determine, and the others are the degrees of freedom.
void log_rank_test(Survival& survival, Matrix<double> covariance) {
  constexpr double kNegligible = 1e-9;
  std::vector<double> excess;
  double largest = 0;
  for (Index a = 0; a < covariance.rows(); ++a) {
    excess.push_back(static_cast<double>(survival.clusters[a].events) - survival.clusters[a].expected_events);
    largest = std::max(largest, covariance(a, a));
  }
  for (Index a = 0; a < covariance.rows(); ++a) {
    if (covariance(a, a) <= kNegligible * std::max(1.0, largest)) continue;
    survival.chi_squared += excess[a] * excess[a] / covariance(a, a);
    ++survival.degrees_of_freedom;
    for (Index b = a + 1; b < covariance.rows(); ++b) {
      const double ratio = covariance(b, a) / covariance(a, a);
      excess[b] -= ratio * excess[a];
      for (Index c = a + 1; c < covariance.rows(); ++c) covariance(b, c) -= ratio * covariance(a, c);
    }
  }
  if (survival.degrees_of_freedom > 0)
    survival.p_value = chi_squared_tail(survival.chi_squared, survival.degrees_of_freedom);
}

void warn_of_weak_test(const Survival& survival, Remarks& remarks) {
  if (survival.degrees_of_freedom == 0) {
    remarks.warn("no_log_rank_test", "There is no log-rank test, as it needs events while two clusters are at risk.");
    return;
  }
  for (Label c = 0; c < std::ssize(survival.clusters); ++c) {
    const SurvivalCurve& curve = survival.clusters[c];
    if (curve.objects == 0 || curve.expected_events >= kMinExpectedEvents) continue;
    remarks.warn("few_events", message("Cluster {} has only {:.1f} expected events, so the log-rank p-value is rough.",
                                       ClusterRef{c}, curve.expected_events));
    return;
  }
}

}  // namespace

FollowUp FollowUp::of(const Column& time, const Column& event, Remarks& remarks) {
  check_column(time);
  check_column(event);
  if (time.size() != event.size()) {
    throw InputError("length_mismatch", message("there are {} times and {} events", time.size(), event.size()));
  }
  FollowUp follow_up{time.name, event.name, std::vector<double>(time.size(), NAN)};
  std::vector<int> codes(time.size(), -1);
  for (Index i = 0; i < time.size(); ++i) {
    if (time.is_missing(i) || event.is_missing(i)) continue;
    follow_up.times[i] = follow_up_time(time, i);
    codes[i] = event_code(event, i);
  }
  if (std::ranges::count(codes, -1) == time.size()) {
    throw InputError("no_follow_up",
                     message("{}: no object has both '{}' and '{}'", option("survival"), time.name, event.name));
  }
  merge_near_ties(follow_up.times);
  const int code_of_event = std::ranges::count(codes, 2) > 0 ? 2 : 1;
  if (code_of_event == 2 && std::ranges::count(codes, 0) > 0) {
    throw InputError("invalid_event", message("{} needs 1 for an event and 0 for a censored time, but '{}' also has 2",
                                              option("survival"), event.name));
  }
  if (code_of_event == 2)
    remarks.note("events_coded_2", message("In '{}', 2 is taken as the event and 1 as censored, as in R.", event.name));
  for (const int code : codes) follow_up.events.push_back(code == code_of_event);
  return follow_up;
}

Index SurvivalCurve::at_risk(double time) const {
  const auto next = std::ranges::lower_bound(steps, time, {}, &Step::time);
  return next == steps.end() ? 0 : next->at_risk;
}

Survival survival_by_cluster(const FollowUp& follow_up, std::span<const Label> labels, int k, Remarks& remarks) {
  if (follow_up.times.size() != labels.size() || follow_up.events.size() != labels.size()) {
    throw InputError("length_mismatch",
                     message("there are {} times for {} labels", follow_up.times.size(), labels.size()));
  }
  if (std::ranges::any_of(labels, [k](Label label) { return label >= k; }))
    throw InputError("out_of_range", message("the labels of {} must be below {}", count_of(k, "cluster"), k));
  std::vector<Index> rows = iota(std::ssize(labels));
  std::erase_if(rows, [&](Index i) { return labels[i] < 0; });
  if (const auto unknown = std::erase_if(rows, [&](Index i) { return std::isnan(follow_up.times[i]); }); unknown > 0) {
    remarks.note("follow_up_missing", message("The survival curves leave out {} without a time or an event.",
                                              count_of(static_cast<Index>(unknown), "object")));
  }
  std::ranges::sort(rows, {}, [&](Index i) { return follow_up.times[i]; });

  Survival survival{follow_up.time_name, follow_up.event_name, std::vector<SurvivalCurve>(k)};
  std::vector<double> at_risk(k);
  for (const Index i : rows) at_risk[labels[i]] = static_cast<double>(++survival.clusters[labels[i]].objects);
  Matrix<double> covariance(k, k);
  for (auto first = rows.begin(); first != rows.end();) {
    const double time = follow_up.times[*first];
    const auto last = std::find_if(first, rows.end(), [&](Index i) { return follow_up.times[i] != time; });
    const auto events = std::count_if(first, last, [&](Index i) { return follow_up.events[i]; });
    if (events > 0) add_event_time(survival, covariance, at_risk, static_cast<double>(events));
    for (; first != last; ++first) {
      SurvivalCurve& curve = survival.clusters[labels[*first]];
      if (curve.steps.empty() || curve.steps.back().time != time)
        curve.steps.push_back({time, static_cast<Index>(at_risk[labels[*first]])});
      ++(follow_up.events[*first] ? curve.steps.back().events : curve.steps.back().censored);
      curve.events += follow_up.events[*first] ? 1 : 0;
      --at_risk[labels[*first]];
    }
  }
  std::ranges::for_each(survival.clusters, estimate_curve);
  estimate_hazard_ratios(survival.clusters);
  log_rank_test(survival, std::move(covariance));
  warn_of_weak_test(survival, remarks);
  return survival;
}

}  // namespace coterie
