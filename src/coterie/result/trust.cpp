#include "coterie/result/trust.h"

#include <array>
#include <cmath>

#include "coterie/base/prose.h"
#include "coterie/base/text.h"
#include "coterie/result/parts.h"

namespace coterie {

namespace {

std::string on_clusters(const Repeatability& repeatability, int first_number) {
  constexpr std::size_t kMaxNamed = 8;
  std::array<std::vector<std::string>, 2> numbers;  // Of those that do not repeat, and of those that do.
  for (Index c = 0; c < std::ssize(repeatability.clusters); ++c) {
    if (!std::isnan(repeatability.clusters[c]))
      numbers.at(repeatability.clusters[c] >= kStableJaccard ? 1 : 0).push_back(std::to_string(c + first_number));
  }
  const auto& [shaky, steady] = numbers;
  if (shaky.empty()) return {};
  if (steady.empty()) return " No cluster comes back reliably.";
  const auto named = [](const std::vector<std::string>& some) {
    return some.size() > kMaxNamed ? count_of(std::ssize(some), "cluster")
                                   : (some.size() == 1 ? "cluster " : "clusters ") + listed(some);
  };
  return format_text(" Expect {} to come back, but not {}.", named(steady), named(shaky));
}

}  // namespace

Repeatability rated(double overall, std::vector<double> clusters) {
  // From here on, nearly nine in ten answers come back in real reruns with an adjusted Rand index of 0.85 or more.
  constexpr double kHigh = 0.92;
  return {overall, std::move(clusters), overall >= kHigh};
}

Trust trust_in(const Result& result, int first_number) {
  if (result.structure.found == false) {
    return {"unsupported",
            "The answer is unsupported: random tables without any clusters look as clustered as this one."};
  }
  const Repeatability& repeatability = result.repeatability;
  const std::string_view rating = repeatability.is_high ? "solid" : "fragile";
  if (std::isnan(repeatability.overall))
    return {rating, format_text("The answer is {}; its repeatability is not known.", rating)};
  return {rating, format_text("The answer is {}: its repeatability is {:.2f}, where 1 means that a rerun on other rows "
                              "gives the same clusters.{}",
                              rating, repeatability.overall, on_clusters(repeatability, first_number))};
}

std::string score_in_words(const Result& result, int k) {
  const std::map<std::string, double>& scores = candidate_at(result.candidates, k).scores;
  if (result.recipe.k_rule != "auto") return format_text("{:.3g}", scores.at(result.recipe.k_rule.value()));
  const double support = scores.at("support");
  return support < 0.005 ? "under 1%" : format_text("{:.0f}%", 100 * support);
}

std::string runners_up(const Result& result) {
  constexpr std::size_t kMaxRunnersUp = 3;
  std::vector<std::string> others;
  for (const int k : result.k_ranking) {
    if (k == 1 || k == result.chosen_k || others.size() == kMaxRunnersUp) continue;
    others.push_back(format_text("{} ({})", k, score_in_words(result, k)));
  }
  return join(others);
}

}  // namespace coterie
