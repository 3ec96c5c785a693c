#include "coterie/cluster/shortlists.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "coterie/kernels/centres.h"
#include "coterie/kernels/linear.h"

namespace coterie {
namespace {

double squared_length(std::span<const float> a, std::span<const float> b) {
  double sum = 0;
  for (std::size_t f = 0; f < a.size(); ++f) sum += (double{a[f]} - b[f]) * (double{a[f]} - b[f]);
  return sum;
}

}  // namespace

Shortlists::Shortlists(const Tiles& data, std::span<const Label> labels, const Matrix<float>& centres,
                       std::span<const float> half_norms)
    : data_(data), first_centres_(centres), groups_(centres.rows()) {
  for (Index i = 0; i < data.objects(); ++i) groups_[labels[i]].rows.push_back(i);
  double reach = 0;
  for (Label c = 0; c < centres.rows(); ++c) {
    Group& group = groups_[c];
    group.cluster = c;
    if (!group.rows.empty()) measure(group, half_norms);
    reach = std::max(reach, std::sqrt(2.0 * half_norms[c]) + group.radius);
  }
  std::erase_if(groups_, [](const Group& group) { return group.rows.empty(); });
  rounding_ = 8 * static_cast<double>(data.features() + 2) * std::numeric_limits<float>::epsilon() * reach * reach;
}

void Shortlists::measure(Group& group, std::span<const float> half_norms) const {
  constexpr Index kWidth = Tiles::kWidth;
  // Copies of one object fill the last tile, so that every lane counts.
  std::vector<Index> rows = group.rows;
  rows.resize((rows.size() + kWidth - 1) / kWidth * kWidth, rows.back());
  group.objects = data_.select(rows);
  const std::span<const float> own = first_centres_.row(group.cluster);
  std::vector<float> squares(rows.size());
  kernels::squared_distances(group.objects, own.data(), squares.data());
  group.radius = 1.001 * std::sqrt(std::ranges::max(squares));

  Tiles products = Tiles::uninitialised(std::ssize(rows), first_centres_.rows());
  kernels::project(group.objects, first_centres_, products);
  for (Index c = 0; c < first_centres_.rows(); ++c) {
    float least[kWidth];
    std::ranges::fill(least, std::numeric_limits<float>::infinity());
    for (Index t = 0; t < products.tiles(); ++t) {
      const float* with_own = products.tile(t) + (group.cluster * kWidth);
      const float* with_other = products.tile(t) + (c * kWidth);
      for (Index lane = 0; lane < kWidth; ++lane)
        least[lane] = std::min(least[lane], with_own[lane] - with_other[lane]);
    }
    group.margins.push_back(double{half_norms[c]} - half_norms[group.cluster] + std::ranges::min(least) -
                            (squared_length(own, first_centres_.row(c)) / 2));
  }
}

std::vector<Label> Shortlists::shortlist_of(const Group& group, const Matrix<float>& centres,
                                            const std::vector<double>& drifts) const {
  const std::span<const float> origin = first_centres_.row(group.cluster);
  const double own_drift = drifts[group.cluster];
  std::vector<Label> shortlist;
  shortlist.reserve(centres.rows());
  for (Label c = 0; c < centres.rows(); ++c) {
    const double at_origin = (squared_length(origin, centres.row(c)) - (own_drift * own_drift)) / 2;
    const bool is_ruled_out = group.margins[c] + at_origin - (group.radius * (drifts[c] + own_drift)) > rounding_;
    if (c == group.cluster || !is_ruled_out) shortlist.push_back(c);
  }
  return shortlist;
}

Index Shortlists::reassign(const Matrix<float>& centres, std::span<const float> half_norms, std::span<Label> labels,
                           Matrix<double>& sums, std::span<Index> sizes) {
  std::vector<double> drifts(centres.rows());
  for (Index c = 0; c < centres.rows(); ++c)
    drifts[c] = std::sqrt(squared_length(centres.row(c), first_centres_.row(c)));
  std::vector<std::pair<Index, Label>> moves;
  std::vector<Label> nearest;
  std::vector<float> listed_norms;
  Index compared = 0;
  for (Group& group : groups_) {
    std::vector<Label> shortlist = shortlist_of(group, centres, drifts);
    Matrix<float> listed(std::ssize(shortlist), centres.columns());
    listed_norms.clear();
    for (Index s = 0; s < listed.rows(); ++s) {
      std::ranges::copy(centres.row(shortlist[s]), listed.row(s).begin());
      listed_norms.push_back(half_norms[shortlist[s]]);
    }
    nearest.resize(group.objects.lanes());
    kernels::nearest_centres(group.objects, 0, group.objects.tiles(), listed, listed_norms.data(), nearest.data());
    compared += std::ssize(group.rows) * listed.rows();

    // Runs of objects that keep their places in the same shortlist are passed over at once.
    constexpr Index kRun = 16;
    const bool is_same_list = shortlist == group.shortlist;
    for (Index first = 0; first < std::ssize(group.rows); first += kRun) {
      Label differences = is_same_list ? 0 : 1;
      for (Index i = first; is_same_list && i < first + kRun; ++i) differences |= nearest[i] ^ group.nearest[i];
      for (Index i = first; differences != 0 && i < std::min(first + kRun, std::ssize(group.rows)); ++i) {
        if (is_same_list ? nearest[i] == group.nearest[i] : shortlist[nearest[i]] == labels[group.rows[i]]) continue;
        moves.emplace_back(group.rows[i], shortlist[nearest[i]]);
      }
    }
    group.shortlist = std::move(shortlist);
    std::swap(group.nearest, nearest);
  }
  share_compared_ = static_cast<double>(compared) / static_cast<double>(data_.objects() * centres.rows());

  // In the objects' order, the sums are rounded as in the plain step.
  std::ranges::sort(moves);
  for (const auto& [object, cluster] : moves) {
    const Label former = std::exchange(labels[object], cluster);
    ++sizes[cluster];
    --sizes[former];
    const float* values = data_.tile(object / Tiles::kWidth) + (object % Tiles::kWidth);
    for (Index f = 0; f < centres.columns(); ++f) {
      sums(cluster, f) += values[f * Tiles::kWidth];
      sums(former, f) -= values[f * Tiles::kWidth];
    }
  }
  return std::ssize(moves);
}

}  // namespace coterie
