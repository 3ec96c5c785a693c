#pragma once

#include <span>

#include "coterie/base/matrix.h"
#include "coterie/base/panel.h"

namespace coterie {

/// Objects by features in float32, laid out for vector loops: 64 objects make a tile, and within a tile each
/// feature's 64 values are adjacent. A lane thus holds an object, and no loop needs a horizontal sum.
/// The lanes past the last object are 0.
class Tiles {
 public:
  static constexpr Index kWidth = 64;

  Tiles() = default;
  Tiles(Index objects, Index features);  ///< All zero.
  explicit Tiles(const Matrix<float>& rows);

  /// For a caller that writes every lane, those past the last object included.
  [[nodiscard]] static Tiles uninitialised(Index objects, Index features);

  [[nodiscard]] Index objects() const { return objects_; }
  [[nodiscard]] Index features() const { return features_; }
  [[nodiscard]] Index tiles() const { return (objects_ + kWidth - 1) / kWidth; }

  /// The objects rounded up to whole tiles.
  [[nodiscard]] Index lanes() const { return tiles() * kWidth; }

  /// `features() * kWidth` values, aligned to 64 bytes.
  [[nodiscard]] float* tile(Index number) { return values_.get() + (number * features_ * kWidth); }
  [[nodiscard]] const float* tile(Index number) const { return values_.get() + (number * features_ * kWidth); }

  float& operator()(Index object, Index feature) { return values_[offset(object, feature)]; }
  float operator()(Index object, Index feature) const { return values_[offset(object, feature)]; }

  /// A copy of these objects and features, in this order. No features stand for all.
  [[nodiscard]] Tiles select(std::span<const Index> objects, std::span<const Index> features = {}) const;

  /// A copy of these objects, one to a row.
  [[nodiscard]] Matrix<float> rows(std::span<const Index> objects) const;

 private:
  [[nodiscard]] std::size_t offset(std::size_t object, std::size_t feature) const {
    return ((((object / kWidth) * features_) + feature) * kWidth) + (object % kWidth);
  }

  Index objects_ = 0;
  Index features_ = 0;
  AlignedArray<float> values_;
};

}  // namespace coterie
