#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "coterie/base/partition.h"

namespace coterie {

/// How to cluster. A field left empty is taken from the preset, and a result records the recipe with every field
/// that applied filled in. The fields are also the options of the command line, the keys in JSON and the parameters in
/// Python. An unknown name throws an InputError that lists the known ones.
///
///     cluster(table, {.preset = "hadjitodorov", .k = 3, .members = 500});
struct Recipe {
  /// The method: "auto" (the default), "hadjitodorov", "pelka", "monti", "de-carvalho", "single-method" or "segments".
  std::optional<std::string> preset;
  std::optional<KRange> k;            ///< The number of clusters, or a range to choose from.
  std::optional<std::uint64_t> seed;  ///< The same seed gives the same answer on any number of threads.

  // Preprocessing. The steps run in the order normalize, log, adjust, center, top_features, scale, components.
  std::optional<bool> log;           ///< Take log2(1 + x) of every number.
  std::optional<bool> center;        ///< Subtract each feature's median.
  std::optional<int> top_features;   ///< Keep this many features, those of largest median absolute deviation.
  std::optional<std::string> scale;  ///< "none", "standard", "range", or "auto" to leave it to the preset.

  /// How rows are made comparable. "total" and "median-ratio" divide counts by size factors. "counts", "tf-idf", "unit"
  /// and "auto" are for sparse tables, and also reduce the table to its `components`. "none" leaves the rows alone.
  std::optional<std::string> normalize;

  /// Annotations or features whose effect is removed by a linear model, such as a batch.
  std::optional<std::vector<std::string>> adjust;

  /// An entry for each view of a table from `join_views`: its name, and then any preprocessing of its own, as in
  /// "rna:normalize=total:log".
  std::optional<std::vector<std::string>> view_steps;

  /// Cluster this many leading components in place of the features. A sparse table gets 50 or 100 by default.
  std::optional<int> components;

  // The members, which are the single clusterings of the ensemble.
  std::optional<int> members;                          ///< How many there are. More are steadier, and slower.
  std::optional<std::vector<std::string>> base;        ///< Each member draws its algorithm from these.
  std::optional<std::vector<std::string>> heuristics;  ///< What makes the members differ.
  std::optional<int> member_k;                         ///< A member's number of clusters, without `random-k`.
  std::optional<KRange> random_k;                      ///< `random-k` draws that number from this range.
  std::optional<int> max_rounds;          ///< The most iterations of a member. Fewer are faster and rougher.
  std::optional<int> weak_rounds;         ///< The heuristic `weak` stops a member after this many iterations.
  std::optional<int> projection_size;     ///< The number of directions that `projection` keeps.
  std::optional<double> item_share;       ///< The share of the rows in a subsample; if empty, each draws its size.
  std::optional<std::string> unsampled;   ///< Rows outside a subsample are labelled by the "nearest", or "missing".
  std::optional<double> feature_share;    ///< The chance that `features` keeps a feature.
  std::optional<double> noise_share;      ///< The chance that `noise` redraws a label.
  std::optional<double> hybrid_share;     ///< The chance that `hybrid` lets a member keep another heuristic.
  std::optional<std::string> resampling;  ///< Members are fitted to "bootstrap" or "adaptive" draws of the rows.
  std::optional<std::vector<double>> item_chances;     ///< How likely `monti` is to draw each row, relatively.
  std::optional<std::vector<double>> feature_chances;  ///< The same for each feature.

  // The consensus, and the choice of k.
  std::optional<std::string> consensus;  ///< The function that combines the members, such as "average" or "hbgf".
  std::optional<int> restarts;           ///< Starts of the consensus function, of which the best is kept.
  std::optional<int> min_cluster_size;   ///< Smaller clusters are dissolved into the others.
  std::optional<std::string> k_rule;     ///< How k is chosen from a range, such as "silhouette".
  std::optional<int> null_tables;        ///< Reference tables for the test for structure; 0 skips it.
  std::optional<std::string> index_on;   ///< What an index for k is taken on: "data", "consensus" or "rows".
  std::optional<int> stability;          ///< Repeat the whole run on this many subsamples, to test its stability.

  // The distance, for members that need one.
  std::optional<std::vector<std::string>> distance;    ///< Its name. The preset `de-carvalho` takes several.
  std::optional<double> gamma;                         ///< Ichino and Yaguchi's γ, from 0 to 0.5.
  std::optional<double> order;                         ///< The power q of the variables' terms.
  std::optional<std::string> similarity;               ///< How two of De Carvalho's distances compare values.
  std::optional<std::vector<double>> feature_weights;  ///< One for each feature; only their ratios count.

  // The preset `de-carvalho`.
  std::optional<std::string> relevance;            ///< Weights for each cluster ("local"), "global" ones or "none".
  std::optional<std::vector<std::string>> groups;  ///< Features that share a matrix: "size=length+width".
  std::optional<int> prototype_size;               ///< The number of objects that stand for a cluster.

  std::optional<bool> outliers;  ///< Set aside the rows that belong to no cluster, and cluster the others.

  /// In place of `min_cluster_size`, a share of the objects or of their weights. Outside C++ the two are one option,
  /// whose value "5%" sets this field to 0.05.
  std::optional<double> min_cluster_share;
  /// If not empty, the feature that each of the `feature_weights` is for. The other features have a weight of 1.
  std::vector<std::string> weighted_features;

  /// Take the table as it stands, without the steps that its contents would call for. See `takes_as_is`.
  std::optional<bool> as_is;

  bool operator==(const Recipe&) const = default;
};

/// Whether nothing is done to the table unasked: the recipe's `as_is`, which the presets of the papers imply.
[[nodiscard]] bool takes_as_is(const Recipe& recipe);

/// A recipe that was read back. A complete one without `as_is` is from before 0.3, which took every table as it is.
[[nodiscard]] Recipe as_stored(Recipe recipe);

}  // namespace coterie
