#include "coterie/report/methods.h"

#include <algorithm>

#include "coterie/base/text.h"
#include "coterie/base/version.h"
#include "coterie/ensemble/heuristics.h"
#include "coterie/methods/auto/automatic.h"
#include "coterie/methods/distance_setup.h"
#include "coterie/report/phrases.h"
#include "coterie/report/words.h"

namespace coterie {
namespace {

using Parts = std::vector<std::string>;

std::string share_in_words(double share) { return format_text("{:.3g}%", 100 * share); }

Parts all_in_words(const Parts& names, std::string (*in_words)(std::string_view)) {
  Parts words(names.size());
  std::transform(names.begin(), names.end(), words.begin(), in_words);
  return words;
}

std::string on_data(const Result& result, const Table& table) {
  const std::string objects = counted(result.partition.size(), "object");
  const std::string tool = format_text("coterie {} (random seed {})", version(), *result.recipe.seed);
  if (!result.recipe.preset) {
    return format_text("We combined {} of {} with {}.", counted(result.ensemble.size(), "clustering"), objects, tool);
  }
  if (table.columns.empty()) {
    const Index count = std::ssize(table.dissimilarities);
    // Shards are joined without their table.
    if (count == 0) return format_text("We clustered {} with {}.", objects, tool);
    return format_text(
        "We clustered {} by {} with {}.", objects,
        count == 1 ? "a matrix of dissimilarities" : format_text("{} matrices of dissimilarities", count), tool);
  }
  Parts types;
  for (int type = 0; type <= static_cast<int>(ColumnType::histogram); ++type) {
    const Index count = std::ranges::count(table.columns, static_cast<ColumnType>(type), &Column::type);
    if (count > 0) types.push_back(format_text("{} {}", grouped(count), name_of(static_cast<ColumnType>(type))));
  }
  return format_text("We clustered {} on {} feature{} with {}.", objects, listed(types),
                     table.columns.size() == 1 ? "" : "s", tool);
}

std::string on_preprocessing(const Recipe& recipe, const Table& table) {
  Parts steps;
  if (recipe.log == true) steps.emplace_back("transformed to log2(1 + x)");
  if (recipe.center == true) steps.emplace_back("centred on their medians");
  if (recipe.top_features && (table.columns.empty() || *recipe.top_features < std::ssize(table.columns))) {
    steps.push_back(
        format_text("reduced to the {} with the largest median absolute deviation", grouped(*recipe.top_features)));
  }
  if (recipe.scale == "standard") steps.emplace_back("scaled to unit variance");
  if (recipe.scale == "range") steps.emplace_back("scaled to unit range");
  if (!table.dissimilarities.empty()) return {};
  if (steps.empty()) return recipe.scale == "none" ? "Features were not scaled." : "";
  return format_text("Features were {}.", listed(steps));
}

bool has_gaps(const Table& table) {
  return std::ranges::any_of(table.columns, [](const Column& column) {
    Index row = 0;
    while (row < column.size() && !column.is_missing(row)) ++row;
    return row < column.size();
  });
}

std::string on_gaps(const Recipe& recipe, const Table& table) {
  if (!has_gaps(table)) return {};
  if (recipe.preset == "de-carvalho") {
    return "Where two objects had no values to compare, a matrix held its mean distance.";
  }
  const Parts bases = recipe.base.value_or(Parts());
  const Index by_distance = std::ranges::count_if(bases, is_distance_base);
  Parts ways;
  if (by_distance > 0) ways.emplace_back("distances were taken over the features that both objects had");
  if (by_distance < std::ssize(bases)) {
    ways.emplace_back(
        "each clustering of features filled an object’s gaps from the most similar object in a random sample");
  }
  return format_text("Where values were missing, {}.", join(ways, ", and "));
}

std::string on_distance(const Recipe& recipe) {
  if (!recipe.distance) return {};
  Parts settings;
  if (recipe.gamma) settings.push_back(format_text("γ = {}", *recipe.gamma));
  if (recipe.order) settings.push_back(format_text("order {}", *recipe.order));
  if (recipe.similarity) settings.push_back(format_text("{} similarity", *recipe.similarity));
  if (recipe.feature_weights) settings.emplace_back("given feature weights");
  return format_text("Objects were compared by {}{}.", listed(all_in_words(*recipe.distance, distance_in_words)),
                     settings.empty() ? "" : ", with " + listed(settings));
}

std::string bases_of(const Recipe& recipe) {
  return listed(all_in_words(recipe.base.value_or(Parts()), base_in_words), "or");
}

/// How the members differ, each part following "Each was".
Parts differences(const Recipe& recipe) {
  const HeuristicSet uses = heuristics_named(*recipe.heuristics);
  Parts parts;
  if (recipe.resampling == "bootstrap") parts.emplace_back("fitted to a bootstrap sample (Minaei-Bidgoli et al. 2004)");
  if (recipe.resampling == "adaptive") {
    parts.emplace_back("fitted to a bootstrap sample that favoured the objects disputed so far (Topchy et al. 2004)");
  }
  if (uses[kSubsample]) {
    parts.push_back(recipe.item_share
                        ? format_text("fitted to a random {} of the objects", share_in_words(*recipe.item_share))
                        : "fitted to a subsample of random size");
  }
  if (uses[kFeatures]) {
    parts.push_back(format_text("given a random subset of the features (each with probability {})",
                                recipe.feature_share.value_or(0.5)));
  }
  if (uses[kProjection]) {
    parts.push_back(recipe.projection_size
                        ? format_text("run on a random projection to {}", counted(*recipe.projection_size, "dimension"))
                        : "run on a random projection");
  }
  if (uses[kWeak])
    parts.push_back(format_text("stopped after {}", counted(recipe.weak_rounds.value_or(2), "iteration")));
  if (recipe.random_k) {
    parts.push_back(format_text("asked for a random number of clusters from {} to {}", recipe.random_k->least,
                                recipe.random_k->most));
  } else if (recipe.member_k) {
    parts.push_back("asked for " + counted(*recipe.member_k, "cluster"));
  }
  if (uses[kNoise]) {
    parts.push_back(
        format_text("given random labels for {} of the objects", share_in_words(recipe.noise_share.value_or(0))));
  }
  return parts;
}

std::string on_members_by_heuristics(const Recipe& recipe) {
  const std::string source =
      recipe.preset == "pelka"          ? "Following the ensemble approach for symbolic data (Pełka 2012), we"
      : recipe.preset == "hadjitodorov" ? "Using diversifying heuristics (Hadjitodorov and Kuncheva 2007), we"
                                        : "We";
  Parts sentences{format_text("{} made {} by {}{}.", source, counted(*recipe.members, "clustering"), bases_of(recipe),
                              recipe.base->size() > 1 ? ", drawn at random" : "")};
  if (const Parts parts = differences(recipe); !parts.empty())
    sentences.push_back(format_text("Each was {}.", listed(parts)));
  if (recipe.hybrid_share) {
    sentences.push_back(format_text(
        "Each of these heuristics applied to a clustering only with probability {}{}.", *recipe.hybrid_share,
        recipe.random_k && recipe.member_k ? format_text(" (the number of clusters was otherwise {})", *recipe.member_k)
                                           : ""));
  }
  if (recipe.unsampled) {
    sentences.push_back(format_text("Objects outside a sample {}.", recipe.unsampled == "missing"
                                                                        ? "were left unlabelled"
                                                                        : "joined the nearest cluster"));
  }
  return join(sentences, " ");
}

std::string for_each_k(const Recipe& recipe) { return recipe.k->is_single() ? "" : " for each number of clusters"; }

std::string on_monti(const Recipe& recipe) {
  const double features = recipe.feature_share.value_or(1);
  return format_text(
      "In consensus clustering by resampling (Monti et al. 2003; Wilkerson and Hayes 2010), we drew {} of {} of "
      "the objects{}{}, and clustered them by {}{}.",
      counted(*recipe.members, "subsample"), share_in_words(recipe.item_share.value_or(1)),
      features < 1 ? format_text(" and {} of the features", share_in_words(features)) : "",
      recipe.item_chances || recipe.feature_chances ? ", with given weights" : "", bases_of(recipe),
      for_each_k(recipe));
}

std::string on_de_carvalho(const Recipe& recipe) {
  return format_text(
      "We partitioned the objects on several dissimilarity matrices at once (De Carvalho et al. 2012), with {} "
      "and {} as the prototype of each cluster, and kept the best of {}{}.{}",
      recipe.relevance == "local"    ? "a relevance weight learned for each matrix in each cluster"
      : recipe.relevance == "global" ? "one relevance weight learned for each matrix"
                                     : "equal weights for the matrices",
      counted(*recipe.prototype_size, "object"), counted(*recipe.members, "random start"), for_each_k(recipe),
      recipe.scale == "none" ? "" : " Each matrix was first divided by its mean.");
}

std::string on_trials(const Recipe& recipe) {
  return format_text(
      "We ran many trial clusterings by {}, on varied {}subsets of the features and principal components, "
      "leaving out any unimodal or categorical feature unrelated to all others. Each trial was judged without "
      "labels, chiefly by the links between nearest neighbours that it cut and by its agreement with the "
      "others, and the best formed an ensemble of {}{}.",
      listed(all_in_words(*recipe.base, base_in_words)), recipe.scale == "auto" ? "scalings, " : "",
      counted(*recipe.members, "clustering"), for_each_k(recipe));
}

std::string on_members(const Recipe& recipe) {
  if (!recipe.preset) return {};
  if (recipe.preset == "monti") return on_monti(recipe);
  if (recipe.preset == "de-carvalho") return on_de_carvalho(recipe);
  if (recipe.preset == "single-method") {
    return format_text("They were clustered once{}, by {}.", for_each_k(recipe), bases_of(recipe));
  }
  return holds_trials(recipe) ? on_trials(recipe) : on_members_by_heuristics(recipe);
}

std::string on_consensus(const Result& result) {
  const Recipe& recipe = result.recipe;
  if (!recipe.consensus) return {};
  const std::string function = consensus_in_words(*recipe.consensus);
  const auto mentions = [](std::string_view words) {
    return [words](const std::string& in) { return in.find(words) != std::string::npos; };
  };
  std::string sentences =
      format_text("The clusterings were combined by {}{}.", function,
                  mentions("consensus matrix")(function)
                      ? "; this matrix holds the share of the clusterings that put each pair of objects together"
                      : "");
  if (std::ranges::any_of(result.remarks.notes, mentions(" representatives"))) {
    sentences += " This ran on representative objects, and was then extended to all.";
  }
  if (recipe.min_cluster_size) {
    sentences += format_text(" Clusters of fewer than {} were dissolved into the others.",
                             counted(*recipe.min_cluster_size, "object"));
  }
  return sentences;
}

std::string on_choice(const Result& result) {
  const Recipe& recipe = result.recipe;
  const int found = result.partition.k();
  const std::string outcome = found == result.chosen_k ? "" : format_text(", and the result has {}", found);
  if (!recipe.k_rule || recipe.k->is_single()) {
    return format_text("The number of clusters was set to {}{}.", result.chosen_k, outcome);
  }
  std::string basis;
  if (recipe.index_on == "data") basis = ", on the distances between the objects";
  if (recipe.index_on == "consensus") basis = ", on one minus the consensus matrix";
  if (recipe.index_on == "rows") basis = ", on the distances between rows of the consensus matrix";
  const bool reads_subsamples = recipe.k_rule == "pac" || recipe.k_rule == "delta-area" || recipe.k_rule == "rcsi";
  if (reads_subsamples && recipe.preset != "monti") basis = ", in a separate run of consensus clustering on subsamples";
  const Index judged = result.candidates.front().partition.size();
  if (judged < result.partition.size() - std::ranges::count(result.partition.labels(), kNoLabel)) {
    basis += format_text(", in a random sample of {}", counted(judged, "object"));
  }
  return format_text("The number of clusters, {}, was chosen from {} to {} {}{}{}.", result.chosen_k, recipe.k->least,
                     recipe.k->most, k_rule_in_words(*recipe.k_rule), basis, outcome);
}

std::string on_structure(const Structure& structure) {
  if (!structure.found) return {};
  return format_text(
      "In a Monte Carlo test of compactness and gaps, the data were {}; the references kept the features’ "
      "correlations and gave each feature one mode. The test gave {}evidence of clusters (p = {:.2g}).",
      structure.reason, *structure.found ? "" : "no ", *structure.p_value);
}

std::string on_search(const SearchResult& search) {
  const SearchOptions& options = search.options;
  const std::string how = format_text(
      "a genetic algorithm (Hadjitodorov and Kuncheva 2007) with {} chromosomes, {} and a mutation rate of {}. A "
      "design’s fitness was the mean {} of {} against",
      options.population, counted(options.generations, "generation"), options.mutation_rate,
      index_in_words(*options.fitness), counted(options.runs, "ensemble"));
  const std::string fresh =
      format_text("the winner scored {:.3f} on {}", search.fresh, counted(options.fresh_runs, "new ensemble"));
  return format_text("The heuristics and the ensemble’s size had been chosen by {} {}, and {}.", how,
                     search.used_truth ? "the known classes" : "the pooled consensus of all designs", fresh);
}

std::string on_scores(const Result& result) {
  std::string sentences;
  if (result.ensemble.size() > 1) {
    sentences =
        "An object’s confidence is its mean consensus with its own cluster, divided by the sum of its means with all "
        "clusters.";
  }
  if (result.scores.empty()) return sentences;
  return sentences + (sentences.empty() ? "" : " ") +
         "Agreement with the known classes was measured by the adjusted Rand index (Hubert and Arabie 1985).";
}

}  // namespace

std::string describe_methods(const Result& result, const Table& table, const SearchResult* search) {
  const Recipe& recipe = result.recipe;
  Parts sentences{on_data(result, table), on_preprocessing(recipe, table), on_distance(recipe),
                  on_members(recipe),     on_gaps(recipe, table),          on_consensus(result),
                  on_choice(result),      on_structure(result.structure),  search == nullptr ? "" : on_search(*search),
                  on_scores(result)};
  std::erase(sentences, "");
  return join(sentences, " ");
}

}  // namespace coterie
