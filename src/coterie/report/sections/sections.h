#pragma once

#include <string>
#include <vector>

#include "coterie/explain/profiles.h"
#include "coterie/report/ordered_consensus.h"
#include "coterie/report/page.h"
#include "coterie/report/plot.h"

namespace coterie {

/// More clusters than this get one compact table in place of a card each.
inline constexpr Label kMaxCards = 12;

/// An annotation differs between the clusters if its adjusted p-value is below this.
inline constexpr double kFalseDiscoveryRate = 0.05;

/// What the parts of the page are made from.
struct Findings {
  const Result& result;
  const Table& table;      ///< As the page may show it: without individuals, unless `with_rows`.
  const Table& clustered;  ///< As it was, for figures and tests that name no object and no category.
  bool with_rows;
  const SearchResult* search;  ///< Null unless there was one.
  OrderedConsensus ordered;
  std::vector<Profile> profiles;      ///< Ratings and bands are ordinal columns here. Anonymous features have none.
  std::vector<std::string> captions;  ///< A sentence on each cluster, which may be empty.
  std::vector<Association>
      associations;  ///< Of the table's annotations, since a report can be given others than the fit had.
  Wording wording;

  [[nodiscard]] const Partition& partition() const { return result.partition; }

  /// "2", or "2. Bargain hunters" if the clusters have names.
  [[nodiscard]] std::string name(Label c) const;

  /// The objects that have a cluster.
  [[nodiscard]] Index labelled() const;

  /// For a caption, if a figure shows only so many of them: " A sample of ... is shown."
  [[nodiscard]] std::string sample_note(Index shown) const;
};

// Each adds its part of the page, or nothing where it does not apply.
void add_answer(Page& page, const Findings& findings);
void add_clusters(Page& page, const Findings& findings);
void add_succession(Page& page, const Findings& findings);
void add_examples(Page& page, const Findings& findings);
void add_typing_rule(Page& page, const Findings& findings);
void add_certainty(Page& page, const Findings& findings);
void add_consensus(Page& page, const Findings& findings);
void add_choice(Page& page, const Findings& findings);
void add_levels(Page& page, const Findings& findings);
void add_alternatives(Page& page, const Findings& findings);
void add_reruns(Page& page, const Findings& findings);
void add_stability(Page& page, const Findings& findings);
void add_map(Page& page, const Findings& findings);
void add_profiles(Page& page, const Findings& findings);
void add_profile_plots(Page& page, const Findings& findings);
void add_relevance(Page& page, const Findings& findings);
void add_doubts(Page& page, const Findings& findings);
void add_outliers(Page& page, const Findings& findings);
void add_associations(Page& page, const Findings& findings);
void add_truth(Page& page, const Findings& findings);
void add_survival(Page& page, const Findings& findings);
void add_view_support(Page& page, const Findings& findings);
void add_search(Page& page, const Findings& findings);

/// A heat map of each cluster's markers or, for counts that are mostly 0, a dot plot. Returns whether it is that.
bool add_markers(Page& page, const Findings& findings);

/// One row of a figure of markers.
struct MarkerRow {
  Label cluster;
  const Column* feature;
};

void add_dot_plot(Page& page, const Findings& findings, const std::vector<MarkerRow>& given);

/// The clusters of objects in a row, numbered where there is room.
void draw_cluster_bar(Svg& svg, const Box& box, const std::vector<Label>& labels);

/// The levels that most objects have, in the column's order if it has one.
[[nodiscard]] std::vector<Index> main_levels(const Profile& profile, Index max_levels);

}  // namespace coterie
