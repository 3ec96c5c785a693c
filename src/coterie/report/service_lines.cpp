#include "coterie/report/service_lines.h"

#include <algorithm>
#include <numeric>

#include "coterie/base/message.h"

namespace coterie {
namespace {

/// "cluster 2", "clusters 1, 3 and 4".
Message clusters_in_words(const std::vector<Label>& clusters) {
  Message words = clusters.size() == 1 ? "cluster " : "clusters ";
  for (std::size_t i = 0; i < clusters.size(); ++i)
    words += message("{}{}", i == 0 ? "" : i + 1 == clusters.size() ? " and " : ", ", ClusterRef{clusters[i]});
  return words;
}

}  // namespace

Message succession_in_words(const Succession& succession) {
  const Matrix<double>& moves = succession.moves;
  double stayed = 0;
  for (Index c = 0; c < std::min(moves.rows(), moves.columns()); ++c) stayed += moves(c, c);
  const double total = std::reduce(moves.values().begin(), moves.values().end());
  Message words = message("{:.1f}% of the objects that the earlier model can place have the number that it gives them.",
                          total > 0 ? 100 * stayed / total : 0);
  const Message unchanged = words;
  for (const auto& [heading, clusters] :
       {std::pair("New", &succession.added), std::pair("Gone", &succession.gone), std::pair("Split", &succession.split),
        std::pair("Merged", &succession.merged)}) {
    if (!clusters->empty()) words += message(" {}: {}.", heading, clusters_in_words(*clusters));
  }
  if (words == unchanged) words += " Every cluster continues.";
  return words;
}

std::string succession_lines(const Result& result, const Wording& wording) {
  constexpr Index kMaxClustersInTable = 12;
  if (!result.succession) return {};
  const Matrix<double>& moves = result.succession->moves;
  std::string lines = succession_in_words(*result.succession).text(wording) + '\n';
  if (std::max(moves.rows(), moves.columns()) > kMaxClustersInTable) return lines;
  lines += "  earlier";
  for (Index b = 0; b < moves.columns(); ++b)
    lines += format_text("{:>9}", format_text("now {}", b + wording.first_number));
  for (Index a = 0; a < moves.rows(); ++a) {
    lines += format_text("\n  {:>7}", a + wording.first_number);
    for (const double count : moves.row(a)) lines += format_text("{:>9.0f}", count);
  }
  return lines + '\n';
}

std::string drift_lines(const Drift& drift, const Wording& wording) {
  constexpr std::size_t kMaxShown = 5;
  if (!drift.found) return {};
  if (!*drift.found) return "No drift from the training table was found.\n";
  std::string lines = "Drift from the training table, the largest change first:\n";
  for (std::size_t i = 0; i < std::min(kMaxShown, drift.causes.size()); ++i)
    lines += format_text("  {}\n", drift.causes[i].description.text(wording));
  return lines;
}

Message validation_in_words(const Validation& validation) {
  std::vector<Label> reproduced;
  for (Label c = 0; c < std::ssize(validation.clusters); ++c) {
    if (validation.clusters[c].reproduced) reproduced.push_back(c);
  }
  if (reproduced.empty()) return "No cluster stands apart here more than it would in one cloud.";
  return message("This table reproduces {}, against a cloud without clusters.", clusters_in_words(reproduced));
}

}  // namespace coterie
