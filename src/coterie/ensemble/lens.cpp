#include "coterie/ensemble/lens.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "coterie/kernels/linear.h"

namespace coterie {
namespace {

constexpr Index kDonors = 24;
constexpr Index kWidth = Tiles::kWidth;

Index kept_count(const Lens& lens, const Objects& objects) {
  return lens.features.empty() ? objects.features.features() : std::ssize(lens.features);
}

Index kept_feature(const Lens& lens, Index position) {
  return lens.features.empty() ? position : lens.features[position];
}

void impute_from_donors(Tiles& data, const Matrix<float>& donors) {
  for (Index t = 0; t < data.tiles(); ++t) {
    float* tile = data.tile(t);
    float least[kWidth];
    Label nearest[kWidth] = {};
    std::fill_n(least, kWidth, std::numeric_limits<float>::infinity());
    if (std::none_of(tile, data.tile(t + 1), [](float x) { return std::isnan(x); })) continue;
    for (Label donor = 0; donor < donors.rows(); ++donor) {
      float distances[kWidth] = {};
      for (Index f = 0; f < data.features(); ++f) {
        for (Index lane = 0; lane < kWidth; ++lane) {
          const float difference = tile[(f * kWidth) + lane] - donors(donor, f);
          const float square = difference * difference;
          distances[lane] += std::isnan(square) ? 0 : square;
        }
      }
      for (Index lane = 0; lane < kWidth; ++lane) {
        nearest[lane] = distances[lane] < least[lane] ? donor : nearest[lane];
        least[lane] = std::min(least[lane], distances[lane]);
      }
    }
    for (Index at = 0; at < data.features() * kWidth; ++at) {
      if (std::isnan(tile[at])) tile[at] = donors.empty() ? 0 : donors(nearest[at % kWidth], at / kWidth);
    }
  }
}

/// The steps after the choice of features.
Tiles finish(Tiles data, const Lens& lens, const Objects& objects) {
  if (!objects.incomplete.empty()) impute_from_donors(data, lens.donors);
  for (Index f = 0; f < std::ssize(lens.log_rates); ++f) {
    for (Index t = 0; t < data.tiles() && lens.log_rates[f] > 0; ++t)
      kernels::signed_log(data.tile(t) + (f * kWidth), lens.log_origins[f], lens.log_rates[f]);
  }
  const auto or_null = [](const std::vector<float>& values) { return values.empty() ? nullptr : values.data(); };
  if (!lens.scales.empty() || !lens.log_rates.empty())
    kernels::rescale(data, or_null(lens.scales), or_null(lens.offsets));
  const Matrix<float> drawn = lens.redrawn ? lens.redrawn->draw() : Matrix<float>();
  if (const Matrix<float>& projection = lens.redrawn ? drawn : lens.projection; !projection.empty()) {
    Tiles projected = Tiles::uninitialised(data.objects(), projection.rows());
    kernels::project(data, projection, projected);
    data = std::move(projected);
  }
  if (lens.unit_length) scale_to_unit_length(data);
  return data;
}

}  // namespace

bool Lens::is_plain(const Objects& objects) const {
  return features.empty() && log_rates.empty() && scales.empty() && projection.empty() && !redrawn && !unit_length &&
         objects.incomplete.empty();
}

void Lens::keep_variables(const Objects& objects, std::span<const Index> variables) {
  features.clear();
  features.reserve(variables.size());
  for (const Index j : variables) {
    const Encoding::Variable& variable = objects.encoding.variables[j];
    for (Index f = 0; f < variable.features(); ++f) features.push_back(variable.first_feature + f);
  }
}

void Lens::draw_donors(const Objects& objects, Random& random) {
  if (objects.incomplete.empty()) return;
  donors = Matrix<float>(kDonors, kept_count(*this, objects));
  for (Index donor = 0; donor < kDonors; ++donor) {
    // A donor's own missing values are imputed from the first few other objects, or else by the mean.
    const Random rows = random.branch("donor", static_cast<Index>(random.bits() >> 1U));
    for (Index f = 0; f < donors.columns(); ++f) {
      Random same_rows = rows;
      for (int attempt = 0; attempt < 8; ++attempt) {
        const float value = objects.features(same_rows.below(objects.size()), kept_feature(*this, f));
        if (std::isnan(value)) continue;
        donors(donor, f) = value;
        break;
      }
    }
  }
}

Tiles Lens::of_rows(const Objects& objects, std::span<const Index> rows) const {
  return finish(objects.features.select(rows, features), *this, objects);
}

Tiles Lens::of_tiles(const Objects& objects, Index begin, Index end) const {
  const Index count = std::min(objects.size(), end * kWidth) - (begin * kWidth);
  Tiles kept = Tiles::uninitialised(count, kept_count(*this, objects));
  for (Index t = 0; t < kept.tiles(); ++t) {
    for (Index f = 0; f < kept.features(); ++f) {
      const float* lanes = objects.features.tile(begin + t) + (kept_feature(*this, f) * kWidth);
      std::copy_n(lanes, kWidth, kept.tile(t) + (f * kWidth));
    }
  }
  return finish(std::move(kept), *this, objects);
}

void scale_to_unit_length(Tiles& data) { kernels::to_unit_length(data); }

Tiles first_features(const Tiles& data, Index count) {
  count = std::min(count, data.features());
  Tiles kept = Tiles::uninitialised(data.objects(), count);
  for (Index t = 0; t < data.tiles(); ++t) std::copy_n(data.tile(t), count * kWidth, kept.tile(t));
  return kept;
}

}  // namespace coterie
