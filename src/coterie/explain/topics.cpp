#include "coterie/explain/topics.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "coterie/base/parse.h"
#include "coterie/base/text.h"
#include "coterie/base/words.h"
#include "coterie/data/free_text.h"
#include "coterie/explain/personal.h"
#include "coterie/explain/stratified_sample.h"
#include "coterie/explain/terms.h"

namespace coterie {
namespace {

constexpr std::string_view kTopicOpening = "Distinctive words: ";
constexpr std::size_t kTermsInTopic = 6;
constexpr Index kMinCoordinates = 8;

/// The terms in each text of a sample.
struct Occurrences {
  std::vector<std::string> terms;
  std::vector<Index> texts;  ///< For each term, how many different texts have it.
  std::vector<std::vector<Index>> by_row;
};

Occurrences occurrences_in(const Column& column, std::span<const Index> rows) {
  Occurrences found;
  std::unordered_map<std::string, Index> numbers;
  std::vector<bool> is_counted(column.levels.size());
  for (const Index row : rows) {
    std::vector<Index>& own = found.by_row.emplace_back();
    if (column.is_missing(row)) continue;
    const auto text = static_cast<Index>(column.values[row]);
    for (const std::string& term : terms_of(column.levels[text])) {
      const auto [entry, is_new] = numbers.try_emplace(term, std::ssize(found.terms));
      if (is_new) found.terms.push_back(term);
      found.texts.resize(found.terms.size());
      found.texts[entry->second] += is_counted[text] ? 0 : 1;
      own.push_back(entry->second);
    }
    is_counted[text] = true;
  }
  return found;
}

Occurrences occurrences_in(const SparseFeatures& words, std::span<const Index> rows) {
  const SparseRows& matrix = words.matrix;
  Occurrences found{.terms = words.names, .texts = std::vector<Index>(matrix.columns)};
  for (const Index row : rows) {
    std::vector<Index>& own = found.by_row.emplace_back();
    for (Index entry = matrix.starts[row]; entry < matrix.starts[row + 1]; ++entry) {
      if (matrix.values[entry] > 0) ++found.texts[own.emplace_back(matrix.indices[entry])];
    }
  }
  for (Index term = 0; term < matrix.columns; ++term) {
    if (is_stop_word(found.terms[term])) found.texts[term] = 0;
  }
  return found;
}

/// Words are in lower case and seldom have digits, unlike the names of genes.
bool are_words(const std::vector<std::string>& names) {
  const auto words = std::ranges::count_if(names, [](const std::string& name) {
    return std::ranges::none_of(name, [](char c) { return is_upper(c) || is_digit(c); });
  });
  return 4 * words > 3 * std::ssize(names);
}

/// G² / 2 for `own` of a cluster's `size` texts with a term, where `all` of the `total` texts have it.
double likelihood_ratio(double own, double size, double all, double total) {
  const auto part = [&](double count, double row, double column) {
    return count > 1e-9 * total ? count * std::log(count * total / (row * column)) : 0;
  };
  return part(own, size, all) + part(size - own, size, total - all) + part(all - own, total - size, all) +
         part(total - size - all + own, total - size, total - all);
}

struct RankedTerm {
  double score;
  std::string term;
  double count;
};

/// The best terms that each add a word. A word gives way to a pair in which it mostly stands.
std::vector<std::string> without_repeats(const std::vector<RankedTerm>& ranked) {
  constexpr double kMostly = 0.7;
  const auto singular = [](const std::string& word) {
    return word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
  };
  std::vector<std::string> chosen;
  std::vector<std::string> said;
  for (const RankedTerm& next : ranked) {
    const auto pair = std::ranges::find_if(ranked, [&](const RankedTerm& other) {
      return other.count >= kMostly * next.count &&
             (other.term.starts_with(next.term + " ") || other.term.ends_with(" " + next.term));
    });
    const std::string& term = pair == ranked.end() ? next.term : pair->term;
    const std::size_t before = said.size();
    for (const std::string& word : split(term, ' ')) {
      if (std::ranges::count(said, singular(word)) == 0) said.push_back(singular(word));
    }
    if (said.size() > before) chosen.push_back(term);
    if (chosen.size() == kTermsInTopic) break;
  }
  return chosen;
}

std::vector<std::string> topics_of(const Occurrences& found, const StratifiedSample& sample) {
  constexpr Index kMinTextsInCluster = 3;
  constexpr double kMinLift = 1.5;  // A term's share of the cluster over its share of the rest.
  constexpr std::size_t kMaxRanked = 60;
  const double total = std::accumulate(sample.weights.begin(), sample.weights.end(), 0.0);
  std::vector<double> totals(found.terms.size());
  for (std::size_t i = 0; i < found.by_row.size(); ++i) {
    for (const Index term : found.by_row[i]) totals[term] += sample.weights[i];
  }
  std::vector<std::string> sentences;
  for (const std::vector<Index>& cluster : sample.clusters) {
    std::unordered_map<Index, std::pair<Index, double>> counts;  // For each term its texts, and their weight.
    double size = 0;
    for (const Index i : cluster) {
      size += sample.weights[i];
      for (const Index term : found.by_row[i]) {
        ++counts[term].first;
        counts[term].second += sample.weights[i];
      }
    }
    std::vector<RankedTerm> ranked;
    for (const auto& [term, count] : counts) {
      const auto [texts, own] = count;
      const bool is_shared = found.texts[term] >= kMinObjectsShown && texts >= kMinTextsInCluster;
      if (is_shared && own / size > kMinLift * (totals[term] - own) / (total - size))
        ranked.push_back({likelihood_ratio(own, size, totals[term], total), found.terms[term], own});
    }
    std::ranges::sort(ranked, [](const RankedTerm& a, const RankedTerm& b) {
      return a.score != b.score ? a.score > b.score : a.term < b.term;
    });
    ranked.resize(std::min(ranked.size(), kMaxRanked));
    sentences.push_back(format_text("{}{}.", kTopicOpening, ranked.empty() ? "none" : join(without_repeats(ranked))));
  }
  return sentences;
}

}  // namespace

bool are_numbered(std::span<const Column> columns) {
  return std::ranges::all_of(columns, [](const Column& column) {
    const std::string stem = lowercase(column.name.substr(0, column.name.find_last_not_of("0123456789_. ") + 1));
    return is_one_of(stem, {"", "x", "v", "e", "d", "dim", "emb", "embed", "embedding", "vec", "vector"});
  });
}

std::vector<std::string> describe_topics(const Table& table, const Partition& partition) {
  constexpr Index kSampledTexts = 100'000;
  const auto text = std::ranges::find_if(
      table.annotations, [](const Column& column) { return is_free_text(column) && !names_people(column); });
  const bool is_anonymous = table.sparse ? table.sparse->names.empty() : are_numbered(table.columns);
  const bool has_text = text != table.annotations.end() && is_anonymous && table.features() >= kMinCoordinates;
  const bool has_words = table.sparse && are_words(table.sparse->names);
  if (partition.k() < 2 || (!has_text && !has_words)) return {};
  const StratifiedSample sample(partition, table.weights, std::clamp<Index>(kSampledTexts / partition.k(), 200, 5000));
  return topics_of(has_text ? occurrences_in(*text, sample.rows) : occurrences_in(*table.sparse, sample.rows), sample);
}

bool is_topic(std::string_view description) { return description.starts_with(kTopicOpening); }

std::string words_of_topic(const std::string& description) {
  if (!is_topic(description)) return description;
  return description.substr(kTopicOpening.size(), description.size() - kTopicOpening.size() - 1);
}

}  // namespace coterie
