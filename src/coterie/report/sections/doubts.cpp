// The objects of least confidence, and the other cluster that each is closest to.

#include <algorithm>
#include <cmath>
#include <map>

#include "coterie/base/text.h"
#include "coterie/report/numbering.h"
#include "coterie/report/sections/sections.h"
#include "coterie/report/words.h"
#include "coterie/validate/certainty.h"
#include "coterie/validate/confidence.h"

namespace coterie {
namespace {

constexpr Index kMaxListed = 15;

struct Rival {
  Label cluster = kNoLabel;
  double share = 0;  ///< On the scale of confidence.
};

std::map<Index, Rival> rivals_of(const Result& result, std::span<const Index> objects) {
  std::map<Index, Rival> rivals;
  for (const Index object : objects) rivals[object];
  for_each_item_consensus(result.ensemble, result.partition, [&](Index object, std::span<const double> means) {
    const auto found = rivals.find(object);
    if (found == rivals.end()) return;
    Rival& rival = found->second;
    double sum = 0;
    for (Label c = 0; c < std::ssize(means); ++c) {
      sum += std::fmax(means[c], 0.0);
      if (c != result.partition[object] && means[c] > rival.share) rival = {c, means[c]};
    }
    rival.share /= sum;
  });
  return rivals;
}

}  // namespace

void add_doubts(Page& page, const Findings& findings) {
  if (!findings.with_rows) return;
  const Result& result = findings.result;
  std::vector<Index> doubtful;
  for (Index i = 0; i < result.partition.size(); ++i) {
    if (result.confidence[i] < kDoubtful) doubtful.push_back(i);
  }
  if (doubtful.empty()) return;
  const Index count = std::min(std::ssize(doubtful), kMaxListed);
  std::partial_sort(doubtful.begin(), doubtful.begin() + count, doubtful.end(), [&](Index a, Index b) {
    return std::pair(result.confidence[a], a) < std::pair(result.confidence[b], b);
  });
  const std::span<const Index> listed_rows = std::span(doubtful).first(count);
  const std::map<Index, Rival> rivals = rivals_of(result, listed_rows);

  const auto key = [](Label c) {
    return c == kNoLabel ? Entry("–") : Entry::cluster(c, std::to_string(page_number(c)));
  };
  Grid grid{{"Object", "Cluster", "Confidence", "Rival cluster", "Confidence in the rival"}};
  for (const Index i : listed_rows) {
    grid.rows.push_back({findings.table.id(i), key(result.partition[i]), Entry::gauge(result.confidence[i]),
                         key(rivals.at(i).cluster), Entry::gauge(rivals.at(i).share)});
  }
  page.heading("Doubtful objects");
  page.table(count < std::ssize(doubtful)
                 ? format_text("The {} least certain of {} doubtful objects", count, grouped(std::ssize(doubtful)))
                 : format_text("The objects with a confidence below {}", kDoubtful),
             "The rival is the other cluster that an object is most often put with.", grid);
}

}  // namespace coterie
