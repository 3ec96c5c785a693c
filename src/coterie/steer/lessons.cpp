// A clustering is likely if each of its clusters holds known rows of one class. Each cluster of a likely clustering
// then votes for the classes of its known rows, so a class may take several natural groups. docs/reference/known.md has
// the formulas. The constants were set on the tables that experiments/corpus.py does not set aside, and bench/known.py
// measures the outcome.

#include "coterie/steer/lessons.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/data/weights.h"
#include "coterie/ensemble/membership.h"
#include "coterie/numeric/softmax.h"

namespace coterie {
namespace {

constexpr double kConcentration = 2;  ///< Of the Dirichlet prior on the classes in a cluster.
constexpr double kTempering = 0.4;    ///< Known rows are not independent: the likelihood counts 1 / (this √rows).
constexpr double kCoarseness = 6;     ///< The prior of a clustering is its k to the power of -this / rows per class.
constexpr double kBrokenPair = -2.3;  ///< The log likelihood of a pair that a clustering breaks.
constexpr double kAbstention = 0.5;   ///< A cluster's vote is shared with so many rows of no class.
constexpr Index kCommittee = 4;       ///< The clusterings behind a guess.
constexpr double kBeyondDoubt = 0.9;

/// Up to a constant, by Stirling's series. `std::lgamma` writes a global, so threads cannot share it.
double log_gamma(double x) {
  double factors = 1;
  while (x < 8) factors *= x++;
  return ((x - 0.5) * std::log(x)) - x + (1 / (12 * x)) - std::log(factors);
}

/// The rows that stand for each class. Those of a new group together weigh as much as the known rows of a class.
class Examples {
 public:
  Examples(const Constraints& constraints, const RowSets& groups) : totals_(constraints.classes() + groups.size()) {
    for (const Index row : constraints.told()) {
      if (constraints.class_of(row) != kNoLabel) add({row, constraints.class_of(row), 1});
    }
    const double each = std::max(2.0, total() / std::max(1, constraints.classes()));
    for (Label g = 0; g < std::ssize(groups); ++g) {
      for (const Index row : groups[g])
        add({row, constraints.classes() + g, each / static_cast<double>(groups[g].size())});
    }
  }

  [[nodiscard]] int classes() const { return static_cast<int>(totals_.size()); }
  [[nodiscard]] double total() const { return std::accumulate(totals_.begin(), totals_.end(), 0.0); }

  /// The member's clusters by the classes.
  [[nodiscard]] Matrix<double> counts_in(const Labeling& member) const {
    Matrix<double> counts(member.k(), classes());
    for (const auto& [row, label, weight] : examples_) {
      if (member[row] != kNoLabel) counts(member[row], label) += weight;
    }
    return counts;
  }

  /// Of the classes within the member's clusters, under a Dirichlet-multinomial model, over that without clusters of
  /// the rows that it labels.
  [[nodiscard]] double log_likelihood(const Labeling& member) const {
    const Matrix<double> counts = counts_in(member);
    const double all = total();
    double sum = 0;
    for (Index a = 0; a < counts.rows(); ++a) {
      double size = 0;
      for (Index c = 0; c < counts.columns(); ++c) {
        if (counts(a, c) == 0) continue;
        const double share = totals_[c] / all;
        sum += log_gamma(counts(a, c) + (kConcentration * share)) - log_gamma(kConcentration * share) -
               (counts(a, c) * std::log(share));
        size += counts(a, c);
      }
      sum -= log_gamma(size + kConcentration) - log_gamma(kConcentration);
    }
    return sum;
  }

 private:
  struct Example {
    Index row;
    Label label;
    double weight;
  };

  void add(const Example& example) { totals_[example.label] += examples_.emplace_back(example).weight; }

  std::vector<Example> examples_;
  std::vector<double> totals_;
};

std::vector<Labeling> draw_members(const Ensemble& pool, const Examples& examples, std::span<const RowPair> pairs,
                                   Index count, Random& random) {
  const double temperature = std::max(1.0, kTempering * std::sqrt(examples.total() + std::ssize(pairs)));
  const double coarseness = kCoarseness * examples.classes() / std::max(1.0, examples.total());
  std::vector<double> scores;
  for (const Labeling& member : pool) {
    const double likelihood =
        examples.log_likelihood(member) + (kBrokenPair * static_cast<double>(broken_pairs(member, pairs)));
    scores.push_back((likelihood / temperature) - (coarseness * std::log(std::max(member.k(), examples.classes()))));
  }
  std::vector<Index> drawn = rows_by_weight(softmax(std::move(scores)), count, random);
  random.shuffle(drawn);
  std::vector<Labeling> members;
  for (const Index m : drawn) members.push_back(pool[m]);
  return members;
}

/// Members with a vote of each of their clusters for each of k classes.
struct Ballot {
  Ensemble members;
  int k;
  SparseMatrix votes;

  /// A cluster votes for the classes of its examples.
  static Ballot by_examples(std::vector<Labeling> members, const Examples& examples) {
    Ballot ballot{Ensemble(std::move(members)), examples.classes()};
    for (const Labeling& member : ballot.members) {
      const Matrix<double> counts = examples.counts_in(member);
      for (Index a = 0; a < counts.rows(); ++a) {
        const double size = std::accumulate(counts.row(a).begin(), counts.row(a).end(), kAbstention);
        for (Index c = 0; c < counts.columns(); ++c) {
          if (counts(a, c) > 0) ballot.votes.add(c, counts(a, c) / size);
        }
        ballot.votes.end_row();
      }
    }
    return ballot;
  }

  /// For each object, the class that has the most votes and more than this share of them; or kNoLabel.
  [[nodiscard]] std::vector<Label> winners(double min_share = 0) const {
    std::vector<Label> labels(members.objects());
    Membership(members).for_each_product(votes, k, [&](Index i, std::span<double> sums) {
      const auto most = std::ranges::max_element(sums);
      const bool wins = *most > min_share * std::accumulate(sums.begin(), sums.end(), 0.0);
      labels[i] = wins ? static_cast<Label>(most - sums.begin()) : kNoLabel;
    });
    return labels;
  }

  /// One object's votes, as fractions of the members.
  [[nodiscard]] std::vector<double> shares_of(Index object) const {
    std::vector<double> shares(k);
    Index first_cluster = 0;
    for (const Labeling& member : members) {
      const Index a = first_cluster + member[object];
      first_cluster += member.k();
      if (member[object] == kNoLabel) continue;
      for (Index entry = votes.starts[a]; entry < votes.starts[a + 1]; ++entry)
        shares[votes.columns[entry]] += votes.values[entry] / static_cast<double>(members.size());
    }
    return shares;
  }

  [[nodiscard]] std::vector<Label> winners_under(const Constraints& constraints) const {
    std::vector<Label> labels = winners();
    constraints.enforce(labels, k, [&](Index row) { return shares_of(row); });
    return labels;
  }
};

/// The known rows that mostly share a cluster with several known rows of one other class, and with none of their own.
std::vector<Index> contradicted_rows(const Ensemble& members, const Examples& examples,
                                     const Constraints& constraints) {
  constexpr double kMinOthers = 1.5;
  constexpr double kMinShareOfMembers = 0.75;
  std::map<Index, double> against;
  for (const Labeling& member : members) {
    const Matrix<double> counts = examples.counts_in(member);
    for (const Index row : constraints.told()) {
      if (constraints.class_of(row) == kNoLabel || member[row] == kNoLabel) continue;
      const std::span<const double> around = counts.row(member[row]);
      // Among many known rows, a few of its own class may be as wrong as it is.
      const double own = around[constraints.class_of(row)] - 1;
      if (std::ranges::max(around) > std::max(kMinOthers, 1 + (8 * own))) ++against[row];
    }
  }
  std::vector<Index> rows;
  for (const auto& [row, count] : against) {
    if (count >= kMinShareOfMembers * static_cast<double>(members.size())) rows.push_back(row);
  }
  return rows;
}

}  // namespace

std::vector<Labeling> likely_members(const Ensemble& pool, const Constraints& constraints, Index count,
                                     Random& random) {
  return draw_members(pool, Examples(constraints, {}), constraints.pairs(), count, random);
}

NewGroups new_groups(const Partition& partition, const Ensemble& members, const Constraints& constraints) {
  constexpr double kClear = 0.6;
  const auto reached_clusters = [&](const auto& labels) {
    std::vector<bool> reached(labels.k());
    for (const Index row : constraints.told()) {
      if (constraints.class_of(row) != kNoLabel && labels[row] != kNoLabel) reached[labels[row]] = true;
    }
    return reached;
  };
  RowSets rows(partition.k());
  const std::vector<bool> is_known = reached_clusters(partition);
  for (Index i = 0; i < partition.size(); ++i) {
    if (partition[i] != kNoLabel && !is_known[partition[i]]) rows[partition[i]].push_back(i);
  }
  // For each group, how many of its rows the average member puts with no known row.
  std::vector<double> apart(rows.size());
  for (const Labeling& member : members) {
    const std::vector<bool> reached = reached_clusters(member);
    for (std::size_t g = 0; g < rows.size(); ++g) {
      const auto count =
          std::ranges::count_if(rows[g], [&](Index i) { return member[i] == kNoLabel || !reached[member[i]]; });
      apart[g] += static_cast<double>(count) / static_cast<double>(members.size());
    }
  }
  const auto is_clear = [&](Index g) { return apart[g] > kClear * static_cast<double>(rows[g].size()); };
  std::vector<Index> order = iota(partition.k());
  std::erase_if(order, [&](Index g) { return rows[g].empty(); });
  std::ranges::stable_sort(order, std::greater(), [&](Index g) { return std::pair(is_clear(g), apart[g]); });
  NewGroups groups{.clear = std::ranges::count_if(order, is_clear)};
  for (const Index g : order) groups.rows.push_back(std::move(rows[g]));
  return groups;
}

Lessons draw_lessons(const Ensemble& pool, const Constraints& constraints, const RowSets& groups, Index count,
                     Random& random) {
  const Examples examples(constraints, groups);
  const Ballot all =
      Ballot::by_examples(draw_members(pool, examples, constraints.pairs(), count * kCommittee, random), examples);
  const std::vector<Label> usual = all.winners_under(constraints);
  Lessons lessons{.k = examples.classes(),
                  .beyond_doubt = all.winners(kBeyondDoubt),
                  .told = constraints.told(),
                  .contradicted = contradicted_rows(all.members, examples, constraints)};
  for (auto first = all.members.begin(); first != all.members.end(); first += kCommittee) {
    check_cancelled();
    std::vector<Label> guess = Ballot::by_examples({first, first + kCommittee}, examples).winners();
    for (std::size_t i = 0; i < guess.size(); ++i) guess[i] = guess[i] == kNoLabel ? usual[i] : guess[i];
    for (const Index row : constraints.told()) guess[row] = usual[row];
    lessons.guesses.emplace_back(guess);
  }
  return lessons;
}

std::vector<Label> vote_for_classes(const Ensemble& members, int k, const Constraints& constraints,
                                    std::vector<Index>& contradicted) {
  Ballot ballot{members, k};
  // The first member breaks a tie.
  double vote = 1.001;
  for (const Labeling& member : members) {
    for (const Label label : member.given_labels()) {
      ballot.votes.add(label, vote);
      ballot.votes.end_row();
    }
    vote = 1;
  }
  for (const Index row : constraints.told()) {
    const auto agrees = [&](const Labeling& member) {
      return member[row] != kNoLabel && member.given_label(row) == constraints.class_of(row);
    };
    if (constraints.class_of(row) != kNoLabel && std::none_of(members.begin(), members.end(), agrees))
      contradicted.push_back(row);
  }
  return ballot.winners_under(constraints);
}

}  // namespace coterie
