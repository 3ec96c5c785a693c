#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "coterie/base/partition.h"

namespace coterie {

/// How to cluster. A field left empty is taken from the preset, and a result records the recipe with every field
/// that applied filled in. Each field is also an option of the command line, a key in JSON and an argument in Python.
/// An unknown name throws an InputError that lists the known ones.
///
///   cluster(table, {.preset = "hadjitodorov", .k = 3, .members = 500});
struct Recipe {
  /// "auto" (the default), "hadjitodorov", "pelka", "monti", "de-carvalho", "single-method" or "segments".
  std::optional<std::string> preset;
  std::optional<KRange> k;            ///< The number of clusters, or a range to choose from.
  std::optional<std::uint64_t> seed;  ///< The same seed gives the same answer on any number of threads.

  // Preprocessing, in the order in which it runs.
  std::optional<bool> log;           ///< Take log2(1 + x).
  std::optional<bool> center;        ///< Subtract each feature's median.
  std::optional<int> top_features;   ///< Keep those of largest median absolute deviation.
  std::optional<std::string> scale;  ///< "none", "standard", "range", or "auto" to leave it to the preset.

  /// Counts are first divided by size factors: "total" or "median-ratio". The others are for `components`: "auto",
  /// "counts", "tf-idf" and "unit". "none" leaves the rows alone.
  std::optional<std::string> normalize;

  /// Annotations or features whose effect is removed by a linear model, after the logarithm and before centring.
  std::optional<std::vector<std::string>> adjust;

  /// The views of a table from `join_views`, each with any preprocessing of its own: "rna:normalize=total:log".
  std::optional<std::vector<std::string>> views;

  std::optional<int>
      components;  ///< Cluster so many leading components. A sparse table always is, by default 50 or 100.

  // The members.
  std::optional<int> members;                          ///< More give a steadier answer, at a proportional cost.
  std::optional<std::vector<std::string>> base;        ///< Each member draws its clusterer from these.
  std::optional<std::vector<std::string>> heuristics;  ///< What makes the members differ.
  std::optional<int> member_k;                         ///< A member's clusters, without `random-k`.
  std::optional<KRange> random_k;                      ///< `random-k` draws a member's clusters from this range.
  std::optional<int> max_rounds;          ///< The most iterations of a member. Fewer are faster and rougher.
  std::optional<int> weak_rounds;         ///< `weak` stops a member after these.
  std::optional<int> projection_size;     ///< The directions that `projection` keeps.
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
  std::optional<int> restarts;           ///< Starts of the consensus function.
  std::optional<int> min_cluster_size;   ///< Smaller clusters are dissolved into the others.
  std::optional<std::string> k_rule;     ///< How k is chosen from a range, such as "silhouette".
  std::optional<int> null_tables;        ///< Reference tables for the test for structure; 0 skips it.
  std::optional<std::string> index_on;   ///< The distances that an index for k judges by.
  std::optional<int> stability;          ///< Repeat the whole run on so many subsamples, to see what comes back.

  // The distance, for members that need one.
  std::optional<std::vector<std::string>> distance;    ///< One; the preset `de-carvalho` takes several.
  std::optional<double> gamma;                         ///< Ichino and Yaguchi's γ, from 0 to 0.5.
  std::optional<double> order;                         ///< The power q of the variables' terms.
  std::optional<std::string> similarity;               ///< How two of De Carvalho's distances compare values.
  std::optional<std::vector<double>> feature_weights;  ///< One for each feature; only their ratios count.

  // The preset `de-carvalho`.
  std::optional<std::string> relevance;            ///< Weights for each cluster ("local"), "global" ones or "none".
  std::optional<std::vector<std::string>> groups;  ///< Features that share a matrix: "size=length+width".
  std::optional<int> prototype_size;               ///< The objects that stand for a cluster.

  std::optional<bool> outliers;  ///< Set aside the rows that belong to no cluster, and cluster the others.

  /// As `min_cluster_size`, but a share of the objects, or of their weights. The text "5%" for that field sets this.
  std::optional<double> min_cluster_share;
  /// If not empty, the feature that each of the `feature_weights` is for. The other features have a weight of 1.
  std::vector<std::string> weighted_features;

  bool operator==(const Recipe&) const = default;
};

}  // namespace coterie
