// The opening: how many clusters, how sure, and any warning.

#include <algorithm>

#include "coterie/base/text.h"
#include "coterie/base/version.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"
#include "coterie/validate/certainty.h"

namespace coterie {
namespace {

constexpr Label kMaxClustersListed = 40;

std::string on_structure(const Result& result) {
  const Structure& structure = result.structure;
  const KRange k = *result.recipe.k;
  if (k.is_single()) return "The number of clusters was set in advance, and whether there are any was not tested.";
  const std::string choice = format_text("The number of clusters was chosen from {} to {}.", k.least, k.most);
  if (!structure.found) return format_text("{} Whether there are any was not tested: {}.", choice, structure.reason);
  return format_text("{} The data are more clustered than reference tables that have no clusters (p = {:.2g}).", choice,
                     *structure.p_value);
}

std::string on_confidence(const Findings& findings, const std::vector<Certainty>& clusters) {
  if (clusters.size() == 1 || findings.result.ensemble.size() == 1) return {};
  Index doubtful = 0;
  for (const Certainty& cluster : clusters) doubtful += cluster.doubtful;
  if (doubtful == 0) return "The ensemble places every object firmly.";
  const Index firm = findings.labelled() - doubtful;
  const double share = static_cast<double>(firm) / static_cast<double>(findings.labelled());
  return format_text("The ensemble places {}{} ({}) firmly; {} {} doubtful.", share < 0.7 ? "only " : "",
                     counted(firm, "object"), percent(share), grouped(doubtful), doubtful == 1 ? "is" : "are");
}

std::string on_features(const Findings& findings) {
  constexpr double kWorthNaming = 0.1;
  std::vector<std::string> names;
  for (const Profile& profile : findings.profiles) {
    if (names.size() < 3 && profile.separation >= std::max(kWorthNaming, findings.profiles.front().separation / 3)) {
      names.push_back(shortened(profile.column->name, 40));
    }
  }
  return names.empty() || findings.profiles.size() < 3 ? ""
                                                       : format_text("The clusters differ most in {}.", listed(names));
}

void add_cluster_table(Page& page, const Findings& findings, const std::vector<Certainty>& clusters) {
  const Partition& partition = findings.partition();
  Grid grid{{"Cluster", "Objects", "Share", "Mean confidence", "Doubtful"}};
  for (Label c = 0; c < std::min(partition.k(), kMaxClustersListed); ++c) {
    const Index size = partition.cluster_sizes()[c];
    grid.rows.push_back({Entry::cluster(c, std::to_string(c + 1)), grouped(size),
                         percent(static_cast<double>(size) / static_cast<double>(findings.labelled())),
                         Entry::gauge(clusters[c].mean), grouped(clusters[c].doubtful)});
  }
  page.table(
      partition.k() > kMaxClustersListed ? format_text("The {} largest clusters", kMaxClustersListed) : "The clusters",
      format_text("Confidence, from 0 to 1, is how much more often the ensemble’s clusterings put an object with its "
                  "own cluster than with the others. Below {} an object counts as doubtful. It measures agreement, and "
                  "is not the probability of being right.",
                  kDoubtful),
      grid);
}

}  // namespace

void add_answer(Page& page, const Findings& findings) {
  const Result& result = findings.result;
  const std::vector<Certainty> clusters = certainty_by_cluster(result.partition, result.confidence);
  const std::string objects = counted(findings.labelled(), "object");
  std::vector<std::string> about{format_text("coterie {}", version())};
  if (findings.table.features() > 0) about.push_back(counted(findings.table.features(), "feature"));
  if (result.recipe.preset) about.push_back("preset " + *result.recipe.preset);
  about.push_back(format_text("seed {}", *result.recipe.seed));
  page.paragraph(join(about, " · "), "kicker");

  if (result.structure.found == false) {
    page.title("No evidence of clusters among " + objects);
    page.paragraph(
        format_text(
            "This page shows the best split, into {}. It may be arbitrary, however firmly the ensemble agrees on it.",
            counted(result.partition.k(), "group")),
        "lead");
  } else {
    page.title(format_text("{} among {}", counted(result.partition.k(), "cluster"), objects));
    std::vector<std::string> sentences{on_confidence(findings, clusters), on_structure(result), on_features(findings)};
    std::erase(sentences, "");
    page.paragraph(join(sentences, " "), "lead");
  }
  page.list(result.remarks.warnings, "warnings");
  add_cluster_table(page, findings, clusters);
}

}  // namespace coterie
