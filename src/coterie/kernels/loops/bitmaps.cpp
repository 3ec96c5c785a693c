// The counts of a vector of objects are kept as 16 planes, plane p holding bit p of every count, and sets are added
// to them by carry-save adders (the method of Harley and Seal): about five bitwise steps a set.

#include "coterie/kernels/bitmaps.h"

#include "coterie/kernels/loops/vectors.h"

namespace coterie::kernels::COTERIE_INSTRUCTIONS {
namespace {

using Bits = Vector<std::uint16_t>;

constexpr int kPlanes = 16;
constexpr int kLowPlanes = 4;
static_assert(1 << kLowPlanes == kSetsAtOnce);

/// Adds 2^Planes sets, from number `first` on, to so many planes, and returns the carry out of the last.
template <int Planes, class Fetch>
Bits add_sets(Fetch fetch, Index first, Bits* planes) {
  if constexpr (Planes == 0) {
    return fetch(first);
  } else {
    const Bits a = add_sets<Planes - 1>(fetch, first, planes);
    const Bits b = add_sets<Planes - 1>(fetch, first + (1 << (Planes - 1)), planes);
    Bits& plane = planes[Planes - 1];
    const Bits carry = (a & b) | ((a ^ b) & plane);
    plane ^= a ^ b;
    return carry;
  }
}

/// One of the four steps that transpose the 16 x 16 bits in each lane.
template <int Distance, std::uint16_t Mask>
void swap_blocks(Bits* planes) {
#pragma GCC unroll 16
  for (int p = 0; p < kPlanes; ++p) {
    if ((p & Distance) != 0) continue;
    const Bits differing = ((planes[p] >> Distance) ^ planes[p + Distance]) & Mask;
    planes[p + Distance] ^= differing;
    planes[p] ^= differing << Distance;
  }
}

/// Counts one vector of words; `fetch(s)` gives them for set s.
template <class Fetch>
void count_words(Fetch fetch, Index sets, std::uint16_t* counts) {
  Bits low[kLowPlanes] = {};
  Bits planes[kPlanes];
  // Cleared one by one, since a memset of this size is slow to start.
#pragma GCC unroll 16
  for (Bits& plane : planes) plane = low[0];
  for (Index first = 0; first < sets; first += kSetsAtOnce) {
    Bits carry = add_sets<kLowPlanes>(fetch, first, low);
    for (int p = kLowPlanes; p < kPlanes && sets >> p > 0; ++p) {
      planes[p] ^= carry;
      carry &= ~planes[p];
    }
  }
  for (int p = 0; p < kLowPlanes; ++p) planes[p] = low[p];
  swap_blocks<8, 0x00ff>(planes);
  swap_blocks<4, 0x0f0f>(planes);
  swap_blocks<2, 0x3333>(planes);
  swap_blocks<1, 0x5555>(planes);
  for (int bit = 0; bit < kPlanes; ++bit) store(counts + (bit * Bitmap::kWords), planes[bit]);
}

}  // namespace

void count_sets(std::span<const Bitmap> bitmaps, Index stride, std::span<const BitmapOffset> sets,
                const BitmapOffset* masks, std::uint16_t* counts) {
  for (Index first = 0; first < std::ssize(bitmaps); first += stride, counts += Bitmap::kObjects) {
    // The sets lie far apart, so the processor cannot foresee those of the next run.
    if (first + stride < std::ssize(bitmaps)) {
      const auto* next = reinterpret_cast<const std::uint16_t*>(&bitmaps[first + stride]);
      for (const BitmapOffset set : sets) __builtin_prefetch(next + set);
    }
    for (Index word = 0; word < Bitmap::kWords; word += kLanes<std::uint16_t>) {
      const std::uint16_t* run = reinterpret_cast<const std::uint16_t*>(&bitmaps[first]) + word;
      const auto plain = [&](Index s) { return load(run + sets[s]); };
      const auto masked = [&](Index s) { return plain(s) & load(run + masks[s]); };
      masks == nullptr ? count_words(plain, std::ssize(sets), counts + word)
                       : count_words(masked, std::ssize(sets), counts + word);
    }
  }
}

}  // namespace coterie::kernels::COTERIE_INSTRUCTIONS
