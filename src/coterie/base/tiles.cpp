#include "coterie/base/tiles.h"

#include <algorithm>
#include <array>

#include "coterie/base/huge_pages.h"

namespace coterie {

Tiles Tiles::uninitialised(Index objects, Index features) {
  Tiles tiles;
  tiles.objects_ = objects;
  tiles.features_ = features;
  tiles.values_ = aligned_array<float>(tiles.lanes() * features);
  advise_huge_pages(tiles.values_.get(), tiles.lanes() * features * sizeof(float));
  return tiles;
}

Tiles::Tiles(Index objects, Index features) : Tiles(uninitialised(objects, features)) {
  std::fill(tile(0), tile(tiles()), 0.0F);
}

Tiles::Tiles(const Matrix<float>& rows) : Tiles(rows.rows(), rows.columns()) {
  for (Index i = 0; i < objects_; ++i) {
    for (Index j = 0; j < features_; ++j) (*this)(i, j) = rows(i, j);
  }
}

Tiles Tiles::select(std::span<const Index> objects, std::span<const Index> features) const {
  Tiles chosen = uninitialised(std::ssize(objects), features.empty() ? features_ : std::ssize(features));
  if (!objects.empty()) std::fill(chosen.tile(chosen.tiles() - 1), chosen.tile(chosen.tiles()), 0.0F);
  std::array<const float*, kWidth> sources;
  for (Index first = 0; first < chosen.objects_; first += kWidth) {
    const Index filled = std::min(kWidth, chosen.objects_ - first);
    for (Index lane = 0; lane < filled; ++lane) sources[lane] = values_.get() + offset(objects[first + lane], 0);
    float* to = chosen.tile(first / kWidth);
    for (Index f = 0; f < chosen.features_; ++f, to += kWidth) {
      const Index at = kWidth * (features.empty() ? f : features[f]);
      for (Index lane = 0; lane < filled; ++lane) to[lane] = sources[lane][at];
    }
  }
  return chosen;
}

Matrix<float> Tiles::rows(std::span<const Index> objects) const {
  Matrix<float> chosen(std::ssize(objects), features_);
  for (Index i = 0; i < chosen.rows(); ++i) {
    for (Index j = 0; j < features_; ++j) chosen(i, j) = (*this)(objects[i], j);
  }
  return chosen;
}

}  // namespace coterie
