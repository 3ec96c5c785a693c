#include "coterie/transform/batch_mixture.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "coterie/base/parallel.h"
#include "coterie/base/random.h"
#include "coterie/numeric/vectors.h"

namespace coterie {
namespace {

/// A row's share in a cluster falls by e with every so much of squared distance. It is Harmony's sigma.
constexpr float kSoftness = 0.1F;
constexpr int kCorrections = 10;

/// A shift from fewer rows would be noise, and would give those rows away. The whole batch's stands in for it.
constexpr float kMinRowsForShift = 3;

Matrix<float> rows_at(const Matrix<float>& rows, std::span<const Index> chosen) {
  Matrix<float> some(std::ssize(chosen), rows.columns());
  for (Index i = 0; i < some.rows(); ++i) std::ranges::copy(rows.row(chosen[i]), some.row(i).begin());
  return some;
}

std::vector<Index> at_most(std::vector<Index> rows, Index count) {
  std::vector<Index> chosen = Random(0).sample(std::ssize(rows), count);
  for (Index& position : chosen) position = rows[position];
  return chosen;
}

/// Turns logarithms of weights into shares.
void to_shares(std::span<float> values) {
  const float largest = std::ranges::max(values);
  float sum = 0;
  for (float& value : values) sum += value = std::exp(value - largest);
  for (float& value : values) value /= sum;
}

/// Rows by centres: minus the squared distance between their directions, over the softness and up to a constant.
Matrix<float> closeness_to(Matrix<float> centres, const Matrix<float>& unit_rows, float softness = kSoftness) {
  for (Index c = 0; c < centres.rows(); ++c) normalise(centres.row(c), 2 / softness);
  return row_products(unit_rows, centres);
}

Matrix<float> shares_in(const Matrix<float>& centres, const Matrix<float>& unit_rows, float softness = kSoftness) {
  Matrix<float> shares = closeness_to(centres, unit_rows, softness);
  parallel_for(shares.rows(), [&](Index i) { to_shares(shares.row(i)); });
  return shares;
}

/// For each batch and then cluster, the sum of the rows by their shares.
Matrix<float> sums_by_batch(const Matrix<float>& rows, const Matrix<float>& shares, std::span<const Index> batch_of,
                            Index batches) {
  Matrix<float> sums(batches * shares.columns(), rows.columns());
  parallel_for(shares.columns(), [&](Index c) {
    for (Index i = 0; i < rows.rows(); ++i)
      add_multiple(sums.row((batch_of[i] * shares.columns()) + c), shares(i, c), rows.row(i));
  });
  return sums;
}

Matrix<float> sizes_by_batch(const Matrix<float>& shares, std::span<const Index> batch_of, Index batches) {
  Matrix<float> sizes(batches, shares.columns());
  for (Index i = 0; i < shares.rows(); ++i) add_multiple(sizes.row(batch_of[i]), 1, shares.row(i));
  return sizes;
}

/// The mean step to a row from its nearest target, over the quarter of the rows that are nearest to theirs. Those are
/// of the types that both have.
std::vector<float> shift_from(const Matrix<float>& targets, const Matrix<float>& rows) {
  const Matrix<float> products = row_products(rows, targets);
  std::vector<float> squares;
  for (Index t = 0; t < targets.rows(); ++t) squares.push_back(dot(targets.row(t), targets.row(t)));
  std::vector<std::tuple<float, Index, Index>> pairs(rows.rows(), {HUGE_VALF, 0, 0});
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Index t = 0; t < targets.rows(); ++t) pairs[i] = std::min(pairs[i], {squares[t] - (2 * products(i, t)), i, t});
  }
  std::ranges::sort(pairs);
  pairs.resize((pairs.size() + 3) / 4);
  std::vector<float> shift(rows.columns());
  for (const auto& [distance, i, t] : pairs) {
    add_multiple(shift, 1 / static_cast<float>(pairs.size()), rows.row(i));
    add_multiple(shift, -1 / static_cast<float>(pairs.size()), targets.row(t));
  }
  return shift;
}

/// Batches by components: each batch's shift from the largest one, less the mean of those shifts over the rows.
Matrix<float> whole_shifts(const Matrix<float>& rows, std::span<const Index> batch_of, Index batches) {
  constexpr Index kRowsCompared = 1000;
  std::vector<std::vector<Index>> members(batches);
  for (Index i = 0; i < rows.rows(); ++i) members[batch_of[i]].push_back(i);
  const auto largest = std::ranges::max_element(members, {}, [](const auto& own) { return own.size(); });
  const Matrix<float> targets = rows_at(rows, at_most(*largest, kRowsCompared));
  Matrix<float> shifts(batches, rows.columns());
  std::vector<float> mean(rows.columns());
  for (Index b = 0; b < batches; ++b) {
    if (&members[b] == &*largest || std::ssize(members[b]) < kMinRowsForShift) continue;
    std::ranges::copy(shift_from(targets, rows_at(rows, at_most(members[b], kRowsCompared))), shifts.row(b).begin());
    add_multiple(mean, static_cast<float>(members[b].size()) / static_cast<float>(rows.rows()), shifts.row(b));
  }
  for (Index b = 0; b < batches; ++b) add_multiple(shifts.row(b), -1, mean);
  return shifts;
}

/// Shares that favour the clusters in which a row's batch is rarer than among all rows. The rows are updated a
/// twentieth at a time, or all would move at once to the same clusters.
void mix_batches(Matrix<float>& shares, const Matrix<float>& closeness, std::span<const Index> batch_of,
                 Index batches) {
  constexpr Index kBlocks = 20;
  Matrix<float> sizes = sizes_by_batch(shares, batch_of, batches);
  std::vector<float> parts(batches);
  for (const Index b : batch_of) parts[b] += 1 / static_cast<float>(batch_of.size());
  for (Index block = 0; block < kBlocks; ++block) {
    for (Index i = block; i < shares.rows(); i += kBlocks) add_multiple(sizes.row(batch_of[i]), -1, shares.row(i));
    std::vector<float> totals(shares.columns());
    for (Index b = 0; b < batches; ++b) add_multiple(totals, 1, sizes.row(b));
    Matrix<float> favour(batches, shares.columns());
    for (Index b = 0; b < batches; ++b) {
      for (Index c = 0; c < shares.columns(); ++c)
        favour(b, c) = std::log((1 + (parts[b] * totals[c])) / (1 + sizes(b, c)));
    }
    for (Index i = block; i < shares.rows(); i += kBlocks) {
      std::ranges::transform(closeness.row(i), favour.row(batch_of[i]), shares.row(i).begin(), std::plus());
      to_shares(shares.row(i));
      add_multiple(sizes.row(batch_of[i]), 1, shares.row(i));
    }
  }
}

/// The weight of a batch's own mean in a cluster against that of the whole batch's shift, as in ridge regression.
float trust_in(float size) { return size < kMinRowsForShift ? 0 : size / (size + 1); }

/// Sets the mixture's shifts from its centres and sizes.
void fit_shifts(BatchMixture& mixture, const Matrix<float>& sums, const Matrix<float>& whole) {
  const Index clusters = mixture.centres.rows();
  mixture.shifts = Matrix<float>(sums.rows(), sums.columns());
  for (Index at = 0; at < sums.rows(); ++at) {
    const float size = mixture.sizes(at / clusters, at % clusters);
    add_multiple(mixture.shifts.row(at), 1 - trust_in(size), whole.row(at / clusters));
    if (trust_in(size) == 0) continue;
    add_multiple(mixture.shifts.row(at), trust_in(size) / size, sums.row(at));
    add_multiple(mixture.shifts.row(at), -trust_in(size), mixture.centres.row(at % clusters));
  }
}

/// Each cluster's centre is the mean of its batches' means, once each has lost its whole shift.
void fit_centres(BatchMixture& mixture, const Matrix<float>& sums, const Matrix<float>& whole) {
  const Index clusters = mixture.sizes.columns();
  mixture.centres = Matrix<float>(clusters, sums.columns());
  for (Index c = 0; c < clusters; ++c) {
    float total = 1e-9F;
    for (Index b = 0; b < whole.rows(); ++b) total += mixture.sizes(b, c) / (mixture.sizes(b, c) + 1);
    for (Index b = 0; b < whole.rows(); ++b) {
      const float size = mixture.sizes(b, c);
      add_multiple(mixture.centres.row(c), 1 / (size + 1) / total, sums.row((b * clusters) + c));
      add_multiple(mixture.centres.row(c), -size / (size + 1) / total, whole.row(b));
    }
  }
}

void take_shifts_off(std::span<float> row, std::span<const float> shares, const Matrix<float>& shifts, Index batch) {
  for (Index c = 0; c < std::ssize(shares); ++c)
    add_multiple(row, -shares[c], shifts.row((batch * std::ssize(shares)) + c));
  normalise(row);
}

Matrix<float> shifted(Matrix<float> rows, const Matrix<float>& shares, const Matrix<float>& shifts,
                      std::span<const Index> batch_of) {
  parallel_for(rows.rows(), [&](Index i) { take_shifts_off(rows.row(i), shares.row(i), shifts, batch_of[i]); });
  return rows;
}

/// Fits shifts to a new batch while the centres stay.
Matrix<float> new_batch_corrected(const Matrix<float>& centres, const Matrix<float>& rows) {
  const std::vector<Index> one_batch(rows.rows());
  const Matrix<float> whole(1, rows.columns(), shift_from(centres, rows));
  Matrix<float> corrected = shifted(rows, Matrix<float>(rows.rows(), 1, 1), whole, one_batch);
  BatchMixture own{centres};
  for (int round = 0; round < kCorrections; ++round) {
    const Matrix<float> shares = shares_in(centres, corrected);
    own.sizes = sizes_by_batch(shares, one_batch, 1);
    fit_shifts(own, sums_by_batch(rows, shares, one_batch, 1), whole);
    corrected = shifted(rows, shares, own.shifts, one_batch);
  }
  return corrected;
}

}  // namespace

BatchMixture BatchMixture::fit(const Matrix<float>& all_rows, std::span<const Index> all_batches, Index batches) {
  constexpr Index kMaxRows = 20'000;
  constexpr Index kRowsPerCluster = 30;
  constexpr Index kMaxClusters = 100;
  constexpr int kStartRounds = 10;
  constexpr int kMixingRounds = 3;
  std::vector<Index> chosen = iota(all_rows.rows());
  std::erase_if(chosen, [&](Index i) { return all_batches[i] < 0; });
  chosen = at_most(std::move(chosen), kMaxRows);
  const Matrix<float> rows = rows_at(all_rows, chosen);
  std::vector<Index> batch_of;
  for (const Index i : chosen) batch_of.push_back(all_batches[i]);
  const std::vector<Index> one_batch(rows.rows());

  const Matrix<float> whole = whole_shifts(rows, batch_of, batches);
  Matrix<float> corrected = shifted(rows, Matrix<float>(rows.rows(), 1, 1), whole, batch_of);
  const Index clusters = std::clamp<Index>(rows.rows() / kRowsPerCluster, 1, kMaxClusters);
  Matrix<float> directions = rows_at(corrected, at_most(iota(rows.rows()), clusters));
  for (int round = 0; round < kStartRounds; ++round)
    directions = sums_by_batch(corrected, shares_in(directions, corrected, kSoftness / 5), one_batch, 1);

  BatchMixture mixture;
  for (int round = 0; round < kCorrections; ++round) {
    report_progress("batches", round, kCorrections);
    Matrix<float> shares = shares_in(directions, corrected);
    for (int inner = 0; inner < kMixingRounds; ++inner) {
      directions = sums_by_batch(corrected, shares, one_batch, 1);
      mix_batches(shares, closeness_to(directions, corrected), batch_of, batches);
    }
    const Matrix<float> sums = sums_by_batch(rows, shares, batch_of, batches);
    mixture.sizes = sizes_by_batch(shares, batch_of, batches);
    fit_centres(mixture, sums, whole);
    fit_shifts(mixture, sums, whole);
    corrected = shifted(rows, shares, mixture.shifts, batch_of);
  }
  return mixture;
}

void BatchMixture::correct(Matrix<float>& rows, std::span<const Index> batch_of) const {
  constexpr Index kMinNewBatch = 20;
  const Index clusters = centres.rows();
  // A row's shares follow from where each cluster lies in the row's own batch.
  Matrix<float> places = shifts;
  for (Index at = 0; at < places.rows(); ++at) add_multiple(places.row(at), 1, centres.row(at % clusters));
  std::vector<float> offsets;
  for (Index at = 0; at < places.rows(); ++at)
    offsets.push_back(std::log(sizes.values()[at] + 1e-12F) - (dot(places.row(at), places.row(at)) / kSoftness));
  parallel_blocks(rows.rows(), 256, [&](Index begin, Index end) {
    std::vector<float> shares(clusters);
    for (Index i = begin; i < end; ++i) {
      if (batch_of[i] < 0) continue;
      const Index first = batch_of[i] * clusters;
      for (Index c = 0; c < clusters; ++c)
        shares[c] = offsets[first + c] + (2 * dot(rows.row(i), places.row(first + c)) / kSoftness);
      to_shares(shares);
      take_shifts_off(rows.row(i), shares, shifts, batch_of[i]);
    }
  });

  std::vector<Index> fresh = iota(rows.rows());
  std::erase_if(fresh, [&](Index i) { return batch_of[i] >= 0; });
  if (std::ssize(fresh) < kMinNewBatch) return;
  const Matrix<float> corrected = new_batch_corrected(centres, rows_at(rows, fresh));
  for (Index i = 0; i < corrected.rows(); ++i) std::ranges::copy(corrected.row(i), rows.row(fresh[i]).begin());
}

void BatchMixture::keep_batches(Index count) {
  shifts = rows_at(shifts, iota(count * centres.rows()));
  sizes = rows_at(sizes, iota(count));
}

bool BatchMixture::is_for(Index components, Index batches) const {
  return !centres.empty() && centres.columns() == components && shifts.columns() == components &&
         sizes.rows() == batches && sizes.columns() == centres.rows() && shifts.rows() == batches * centres.rows();
}

}  // namespace coterie
